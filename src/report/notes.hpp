// What a reader must know about an output besides its numbers.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace ways::report {

/// A sentence with the chance of reaching the bound on explosions, and its fraction too if `exact`.
std::string truncation_note(const Output& output, bool exact = false);

/// The output's readings, and that sentence if it applies.
std::vector<std::string> notes_on(const Output& output, const Style& style);

}  // namespace ways::report
