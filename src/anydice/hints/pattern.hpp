// Search and replace over the pieces of a line.
//
// A pattern is a list of these, parted by spaces; a closing `?` makes one optional:
//
//   kh|k       any of those pieces, in either case
//   <n>        a number, or 1 if it is optional and missing
//   <variable> <word> <text> <operand> <dice> <value>
//   <list>     values parted by commas, two or more
//   <words>    a word and all after it, up to where a statement's value may stop
//   <rest>     all to the end of the line
//   <start>    nothing, where a statement starts
//   <end>      nothing, where a statement's value may stop
//   <bare>     nothing, anywhere but straight after `[`
//
// In a replacement, `$1` is the first thing in angle brackets that is not nothing, `$2` the second, and `$-`
// the first less the last, which must come to more than zero.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "anydice/hints/line.hpp"

namespace ways::anydice::hints {

/// The line's text with the replacement made, once for each place where the pattern fits.
std::vector<std::string> replace_pattern(const Line& line, std::string_view pattern,
                                         std::string_view replacement);

/// Takes what comes before the first `separator` off `text`.
std::string_view take_until(std::string_view& text, char separator);

}  // namespace ways::anydice::hints
