#pragma once

#include <string>
#include <string_view>

namespace ways::reels::files {

/// A space of any width, a tab or a line end.
bool is_spacing(char32_t code);

/// Without the spacing at either end.
std::string_view trimmed(std::string_view text);

/// Undoes what a word processor does to TOML, leaving every byte at its offset. Refuses nesting so deep that
/// parsing it could overflow the stack.
std::string plain_toml(std::string_view text);

}  // namespace ways::reels::files
