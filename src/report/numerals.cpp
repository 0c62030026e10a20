#include "report/numerals.hpp"

#include <array>
#include <charconv>
#include <cstring>

namespace ways::report {
namespace {

using exact::Count;

template <class Number>
void append_number(std::string& text, Number value) {
    std::array<char, 32> digits;  // NOLINT(*-member-init): only what to_chars writes is read
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

/// The nearest whole number to a ratio that is not negative; halves round up.
Count rounded(const Count& numerator, const Count& denominator) {
    return (2 * numerator + denominator) / (2 * denominator);
}

std::string from_hundredths(const Count& hundredths) {
    std::string text;
    append_count(text, exact::limbs_of(hundredths));
    if (text.size() < 3) text.insert(0, 3 - text.size(), '0');
    text.insert(text.size() - 2, 1, '.');
    return hundredths < 0 ? "-" + text : text;
}

/// A ratio between 0 and 0.01, to two significant digits.
std::string two_digits(const Count& numerator, const Count& denominator) {
    // GMP may count one digit too many in each, so start low and look for the first digit.
    const auto digits_in = [](const Count& count) { return mpz_sizeinbase(count.get_mpz_t(), 10); };
    std::size_t places = digits_in(denominator) - digits_in(numerator);
    Count scaled = numerator * exact::power(10, places);
    for (const Count enough = 10 * denominator; scaled < enough; ++places) scaled *= 10;
    unsigned long digits = rounded(scaled, denominator).get_ui();
    if (digits == 100) {
        digits = 10;
        --places;
    }
    std::string text = std::to_string(digits);
    if (places == 3) return "0.01";
    if (places == 4) return "0.00" + text;
    return text.insert(1, ".") + "e-" + std::to_string(places - 1);
}

}  // namespace

void append_integer(std::string& text, std::int64_t value) {
    append_number(text, value);
}

void append_count(std::string& text, exact::Limbs count) {
    count = exact::trimmed(count);
    if (count.size() <= 1) return append_number(text, count.empty() ? 0 : count[0]);
    const exact::CountView view(count);
    const std::size_t start = text.size();
    text.resize(start + mpz_sizeinbase(view, 10) + 2);
    mpz_get_str(text.data() + start, 10, view);
    text.resize(start + std::strlen(text.data() + start));
}

void append_double(std::string& text, double value) {
    append_number(text, value);
}

std::string fraction(const Count& numerator, const Count& denominator) {
    exact::Ratio ratio(numerator, denominator);
    ratio.canonicalize();
    return ratio.get_num().get_str() + "/" + ratio.get_den().get_str();
}

std::string two_places(const Count& numerator, const Count& denominator) {
    return from_hundredths(sgn(numerator) * rounded(100 * abs(numerator), denominator));
}

std::string root_to_two_places(const Count& numerator, const Count& denominator) {
    const Count two_hundredths = sqrt(200 * 200 * numerator / denominator);
    return from_hundredths((two_hundredths + 1) / 2);
}

std::string percentage(exact::Limbs ways, exact::Limbs total) {
    const Count percent = 100 * exact::to_count(ways);
    const Count all = exact::to_count(total);
    if (percent != 0 && 100 * percent < all) return two_digits(percent, all) + "%";
    const Count hundredths = rounded(100 * percent, all);
    if (hundredths == 100 * 100 && percent != 100 * all) return ">99.99%";
    return from_hundredths(hundredths) + "%";
}

std::string short_percentage(const Count& ways, const Count& total) {
    std::string text = percentage(exact::limbs_of(ways), exact::limbs_of(total));
    if (text.find('e') != std::string::npos) return text;
    text.erase(text.find_last_not_of("0%") + 1);
    if (text.back() == '.') text.pop_back();
    return text + "%";
}

}  // namespace ways::report
