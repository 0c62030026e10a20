// UTF-8 text: its characters, and how it looks on a terminal.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ways::support {

constexpr char32_t replacement_character = 0xFFFD;

struct Character {
    char32_t code = 0;
    std::size_t bytes = 1;
};

/// The character that starts at `offset`, which must be inside `text`. A byte that starts none reads as a
/// `replacement_character` of one byte.
Character character_at(std::string_view text, std::size_t offset);

/// Whether a byte is the second or a later one of its character.
constexpr bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

void append_utf8(std::string& text, char32_t code);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// From 0 to 9, for a decimal digit of any script.
std::optional<int> digit_value(char32_t code);

/// "U+00A0".
std::string code_point_name(char32_t code);

/// One line that cannot steer a terminal: tabs and line breaks become spaces; other control characters, those
/// that reorder text, and bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

/// The columns that `printable(text)` takes on a terminal.
std::size_t display_width(std::string_view text);

}  // namespace ways::support
