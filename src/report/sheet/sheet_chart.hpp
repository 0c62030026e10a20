#pragma once

#include "report/sheet/sheet.hpp"

namespace ways::report {

/// One SVG picture.
void write_sheet_chart(Stream& out, const SheetTable& table, const SheetChart& chart);

}  // namespace ways::report
