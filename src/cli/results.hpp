// Results on their way to stdout.
#pragma once

#include "report/report.hpp"

namespace ways::cli {

/// With the colour and the width that stdout calls for.
report::Style for_stdout(report::Style style);

/// Writes the report. What its format has no place for goes to stderr.
void show_report(report::Outputs outputs, const report::Style& style);

}  // namespace ways::cli
