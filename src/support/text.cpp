#include "support/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace ways::support {
namespace {

bool is_plain(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

char32_t harmless(char32_t code) {
    if (code == '\t' || code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029) return ' ';
    const bool controls = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool reorders = code == 0x061C || code == 0x200E || code == 0x200F ||
                          (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return controls || reorders ? replacement_character : code;
}

}  // namespace

Character character_at(std::string_view text, std::size_t offset) {
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset);
    if (*start < 0x80) return {*start, 1};
    utf8proc_int32_t code = 0;
    const auto bytes = utf8proc_iterate(start, static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
    if (bytes <= 0) return {replacement_character, 1};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

void append_utf8(std::string& text, char32_t code) {
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) code = replacement_character;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
}

bool is_ascii(std::string_view text) {
    // With no early exit, the loop is vectorised.
    unsigned char bits = 0;
    for (const char byte : text) bits |= static_cast<unsigned char>(byte);
    return bits < 0x80;
}

bool is_utf8(std::string_view text) {
    if (is_ascii(text)) return true;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto [code, bytes] = character_at(text, offset);
        if (code == replacement_character && bytes == 1) return false;
        offset += bytes;
    }
    return true;
}

std::optional<int> digit_value(char32_t code) {
    const auto is_digit = [](char32_t other) {
        return utf8proc_category(static_cast<utf8proc_int32_t>(other)) == UTF8PROC_CATEGORY_ND;
    };
    if (code > 0x10FFFF || !is_digit(code)) return std::nullopt;
    // Unicode keeps each set of digits in a row from its zero, and some sets stand side by side.
    char32_t first = code;
    while (is_digit(first - 1)) --first;
    return static_cast<int>((code - first) % 10);
}

std::string code_point_name(char32_t code) {
    std::string digits;
    for (; code != 0 || digits.size() < 4; code /= 16) digits.insert(0, 1, "0123456789ABCDEF"[code % 16]);
    return "U+" + digits;
}

std::string printable(std::string_view text) {
    if (is_plain(text)) return std::string(text);
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto [code, bytes] = character_at(text, offset);
        append_utf8(result, harmless(code));
        offset += bytes;
    }
    return result;
}

std::size_t display_width(std::string_view text) {
    if (is_plain(text)) return text.size();
    std::size_t width = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto [code, bytes] = character_at(text, offset);
        width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(harmless(code))));
        offset += bytes;
    }
    return width;
}

}  // namespace ways::support
