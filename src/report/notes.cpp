#include "report/notes.hpp"

#include <cmath>

#include "report/numerals.hpp"

namespace ways::report {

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
    const int exponent = static_cast<int>(std::ceil(std::log10(*output.error_bound)));
    return "Approximate: no chance is off by more than 1e" + std::to_string(exponent) + ".";
}

std::vector<std::string> notes_on(const Output& output, const Style& style) {
    std::vector<std::string> notes = output.readings;
    if (std::string caveat = caveat_on(output, style.exact); !caveat.empty())
        notes.push_back(std::move(caveat));
    return notes;
}

}  // namespace ways::report
