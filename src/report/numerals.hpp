// Numbers in decimal. All but `append_double` start from exact values, so every digit shown is right.
#pragma once

#include <cstdint>
#include <string>

#include "exact/count.hpp"

namespace ways::report {

void append_integer(std::string& text, std::int64_t value);
void append_count(std::string& text, exact::Limbs count);

/// The fewest digits that read back as `value`.
void append_double(std::string& text, double value);

/// "num/den" in lowest terms. Here and below, `denominator` must be positive.
std::string fraction(const exact::Count& numerator, const exact::Count& denominator);
void append_fraction(std::string& text, exact::Limbs numerator, exact::Limbs denominator);

/// "10.50"; halves round away from zero.
std::string two_places(const exact::Count& numerator, const exact::Count& denominator);

/// The same for the square root of a ratio.
std::string root_to_two_places(const exact::Count& numerator, const exact::Count& denominator);

/// "12.50%", "0.0046%", "1.7e-6%" or ">99.99%": only the impossible is 0.00% and only the certain 100.00%.
std::string percentage(exact::Limbs ways, exact::Limbs total);

/// The same without zeros at the end of its decimals, for running text: "12.5%", "5%".
std::string short_percentage(const exact::Count& ways, const exact::Count& total);

}  // namespace ways::report
