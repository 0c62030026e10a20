#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "report/report.hpp"

namespace ways::report {

/// Appends the text for one outcome. `shown` is its ways in the style's view.
using RowMaker = std::function<void(std::string& text, std::size_t index, exact::Limbs shown)>;

/// Writes a row for each outcome of `die`, in order. The rows of a large die are made on several threads.
void write_rows(Stream& out, const exact::Distribution& die, const Style& style, const RowMaker& make_row);

}  // namespace ways::report
