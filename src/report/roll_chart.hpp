#pragma once

#include "report/report.hpp"

namespace ways::report {

/// A few lines of upright bars for a terminal, with a caret under `total`. `odds` must have an outcome.
void write_roll_chart(Stream& out, const Output& odds, exact::Outcome total, const Style& style);

}  // namespace ways::report
