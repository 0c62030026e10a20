#include "support/source.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "support/text.hpp"

namespace ways::support {
namespace {

using namespace std::string_view_literals;

/// UTF-16 or UTF-32.
struct WideEncoding {
    std::size_t unit_bytes;
    bool big_endian;
    std::string_view mark;
};

// The little-endian mark of UTF-32 begins with that of UTF-16, so it goes first.
constexpr std::array<WideEncoding, 4> wide_encodings{{
    {4, false, "\xFF\xFE\0\0"sv},
    {4, true, "\0\0\xFE\xFF"sv},
    {2, false, "\xFF\xFE"sv},
    {2, true, "\xFE\xFF"sv},
}};

char32_t unit_at(std::string_view bytes, std::size_t offset, const WideEncoding& encoding) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < encoding.unit_bytes; ++i) {
        const std::size_t place = encoding.big_endian ? i : encoding.unit_bytes - 1 - i;
        unit = unit << 8 | static_cast<unsigned char>(bytes[offset + place]);
    }
    return unit;
}

/// Without a mark, the encoding is the one in which the most of the text, and at least a third, is ASCII.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
    for (const WideEncoding& encoding : wide_encodings) {
        if (bytes.starts_with(encoding.mark)) return encoding;
    }
    if (bytes.find('\0') == std::string_view::npos) return std::nullopt;
    std::optional<WideEncoding> best;
    std::size_t most = bytes.size() / 3;
    for (const WideEncoding& encoding : wide_encodings) {
        if (bytes.size() % encoding.unit_bytes != 0) continue;
        std::size_t ascii = 0;
        for (std::size_t offset = 0; offset < bytes.size(); offset += encoding.unit_bytes) {
            const char32_t unit = unit_at(bytes, offset, encoding);
            if (unit > 0 && unit < 0x80) ascii += encoding.unit_bytes;
        }
        if (ascii > most) {
            most = ascii;
            best = encoding;
        }
    }
    return best;
}

std::string from_wide(std::string_view bytes, const WideEncoding& encoding) {
    std::string text;
    std::size_t offset = bytes.starts_with(encoding.mark) ? encoding.mark.size() : 0;
    for (; offset + encoding.unit_bytes <= bytes.size(); offset += encoding.unit_bytes) {
        char32_t code = unit_at(bytes, offset, encoding);
        if (encoding.unit_bytes == 2 && code >= 0xD800 && code < 0xDC00 && offset + 4 <= bytes.size()) {
            const char32_t low = unit_at(bytes, offset + 2, encoding);
            if (low >= 0xDC00 && low < 0xE000) {
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                offset += 2;
            }
        }
        append_utf8(text, code);
    }
    if (offset < bytes.size()) append_utf8(text, replacement_character);
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    // Bytes 0x80 to 0x9F; the others are their own code points.
    constexpr std::u32string_view extras = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(extras.size() == 32);
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        append_utf8(text, code >= 0x80 && code < 0xA0 ? extras[code - 0x80] : code);
    }
    return text;
}

std::string from_damaged_utf8(std::string_view bytes) {
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size();) {
        const Character character = character_at(bytes, offset);
        append_utf8(text, character.code);
        offset += character.bytes;
    }
    return text;
}

std::string to_utf8(std::string_view bytes) {
    if (const auto encoding = wide_encoding_of(bytes)) return from_wide(bytes, *encoding);
    if (bytes.starts_with("\xEF\xBB\xBF")) return from_damaged_utf8(bytes.substr(3));
    return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t offset = kept; offset < text.size(); ++offset) {
        if (text[offset] == '\r' && text[offset + 1] == '\n') continue;
        text[kept++] = text[offset] == '\r' ? '\n' : text[offset];
    }
    text.resize(kept);
}

}  // namespace

Source decode_source(std::string name, std::string_view bytes) {
    Source source{std::move(name), to_utf8(bytes)};
    unify_line_ends(source.text);
    return source;
}

Position position_in(const Source& source, std::size_t offset) {
    Position position;
    for (const char byte : std::string_view(source.text).substr(0, offset)) {
        if (byte == '\n') {
            position = {position.line + 1, 1};
        } else if (!continues_character(byte)) {
            ++position.column;
        }
    }
    return position;
}

Span span_at(const Source& source, Position position) {
    const std::string_view text = source.text;
    std::size_t begin = 0;
    for (std::size_t line = 1; line < position.line && begin < text.size(); ++line) {
        begin = std::min(text.find('\n', begin), text.size() - 1) + 1;
    }
    const auto after = [&](std::size_t offset) {
        return offset == text.size() || text[offset] == '\n' ? offset
                                                             : offset + character_at(text, offset).bytes;
    };
    for (std::size_t column = 1; column < position.column; ++column) begin = after(begin);
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(after(begin))};
}

}  // namespace ways::support
