#include "report/notes.hpp"

#include "report/numerals.hpp"

namespace ways::report {

std::string truncation_note(const Output& output, bool exact) {
    const exact::Count& ways = output.truncated.get_num();
    const exact::Count& total = output.truncated.get_den();
    return "These odds cut an explosion short in " + short_percentage(ways, total) +
           (exact ? " (" + fraction(ways, total) + ")" : "") + " of rolls; see --depth.";
}

std::vector<std::string> notes_on(const Output& output, const Style& style) {
    std::vector<std::string> notes = output.readings;
    if (output.truncated != 0) notes.push_back(truncation_note(output, style.exact));
    return notes;
}

}  // namespace ways::report
