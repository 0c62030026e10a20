#pragma once

#include "report/report.hpp"

namespace ways::report {

/// One header line, then rows that all have its number of fields.
void write_csv(Stream& out, Outputs outputs, const Style& style);

}  // namespace ways::report
