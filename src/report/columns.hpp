// Text fitted to a number of terminal columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace ways::report {

std::string aligned_left(std::string text, std::size_t columns);
std::string aligned_right(std::string text, std::size_t columns);

/// A user's text, made printable, with an ellipsis for its middle if it is too wide. Names that a loop makes
/// tend to differ at one end.
std::string shortened(std::string_view text, std::size_t columns);

/// A user's text, made printable and broken into lines, at spaces where possible. At least one line.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

constexpr std::string_view bold = "1";

/// In the terminal's colour or weight `code`, if the style has colour and there is a code.
std::string painted(const std::string& text, std::string_view code, const Style& style);

/// Writes the lines of `wrapped`.
void write_wrapped(Stream& out, std::string_view text, const Style& style, std::string_view code = {});

/// A bar that fills `share` (0 to 1) of the columns, to the nearest eighth of one.
std::string bar(double share, std::size_t columns);

}  // namespace ways::report
