// The rooms' values as public ones.
#pragma once

#include "report/report.hpp"
#include "ways/ways.hpp"

namespace ways::library {

/// `denominator` must be positive. The terms are reduced only when they are asked for.
Fraction public_fraction(exact::Count numerator, exact::Count denominator);
Fraction public_fraction(const exact::Ratio& ratio);

Distribution public_distribution(report::Output output);

}  // namespace ways::library
