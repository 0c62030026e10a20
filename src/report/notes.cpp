#include "report/notes.hpp"

#include <cmath>

#include "report/numerals.hpp"
#include "report/rounding.hpp"

namespace ways::report {
namespace {

int exponent_above(double bound) {
    return static_cast<int>(std::ceil(std::log10(bound)));
}

}  // namespace

std::string truncation_note(const Output& output, bool exact) {
    const exact::Count& ways = output.truncated.get_num();
    const exact::Count& total = output.truncated.get_den();
    return "These odds cut an explosion short in " + short_percentage(ways, total) +
           (exact ? " (" + fraction(ways, total) + ")" : "") + " of rolls; see --depth.";
}

std::string caveat_on(const Output& output, bool exact) {
    if (!output.error_bound) return output.truncated != 0 ? truncation_note(output, exact) : "";
    if (*output.error_bound == 0) return "Approximate mode, but nothing had to be rounded.";
    if (*output.error_bound > 0.1) return "Approximate, and no useful bound on the error is known.";
    const int exponent = exponent_above(*output.error_bound);
    return "Approximate: no chance is off by more than 1e" + std::to_string(exponent) + ".";
}

std::string shown_chance(const Output& output, exact::Limbs ways) {
    const exact::Limbs total = output.distribution.total_limbs();
    // A wider bound blurs ordinary chances too, and only the caveat can say that.
    constexpr double widest_bound = 1e-7;
    const double bound = output.error_bound.value_or(0);
    if (bound > 0 && bound <= widest_bound) {
        const int exponent = exponent_above(bound) + 2;
        if (nearest_double(ways, total) + bound < std::pow(10.0, exponent))
            return "<1e" + std::to_string(exponent + 2) + "%";
    }
    return percentage(ways, total);
}

std::vector<std::string> notes_on(const Output& output, const Style& style) {
    std::vector<std::string> notes = output.readings;
    if (std::string caveat = caveat_on(output, style.exact); !caveat.empty())
        notes.push_back(std::move(caveat));
    return notes;
}

}  // namespace ways::report
