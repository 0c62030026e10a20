#include "report/escaping.hpp"

#include <cstddef>

namespace ways::report {
namespace {

constexpr std::string_view replacement = "\uFFFD";

/// The bytes in the control character that `text` starts with; 0 if it starts with none. The last of them is
/// its code point.
std::size_t control_length(std::string_view text) {
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    if (byte(0) < 0x20 || byte(0) == 0x7F) return 1;
    return byte(0) == 0xC2 && text.size() > 1 && byte(1) < 0xA0 ? 2 : 0;
}

/// `text` with a space for each tab or line end, and U+FFFD for other controls and for U+FFFE and U+FFFF.
std::string without_controls(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const bool not_a_character = text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF");
        const std::size_t length = not_a_character ? 3 : control_length(text);
        if (length == 0) {
            clean += text[0];
        } else {
            clean += text[0] == '\t' || text[0] == '\n' || text[0] == '\r' ? " " : replacement;
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return clean;
}

}  // namespace

std::string json_string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string quoted = "\"";
    for (std::size_t index = 0; index < text.size(); ++index) {
        const std::string_view rest = text.substr(index);
        if (rest[0] == '"' || rest[0] == '\\') {
            quoted += {'\\', rest[0]};
        } else if (rest[0] == '\n') {
            quoted += "\\n";
        } else if (rest.starts_with("</") || rest.starts_with("<!")) {
            quoted += "\\u003c";
        } else if (const std::size_t length = control_length(rest)) {
            const auto code = static_cast<unsigned char>(rest[length - 1]);
            quoted += {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]};
            index += length - 1;
        } else {
            quoted += rest[0];
        }
    }
    return quoted += '"';
}

std::string csv_field(std::string_view text) {
    std::string field = without_controls(text);
    const std::size_t first = field.find_first_not_of(' ');
    if (first != std::string::npos && field.find_first_of("=+-@") == first) field.insert(0, "'");
    // Where the comma is the decimal mark, spreadsheets part fields at semicolons.
    if (field.find_first_of("\",;") == std::string::npos) return field;
    std::string quoted = "\"";
    for (const char character : field) quoted.append(character == '"' ? 2 : 1, character);
    return quoted += '"';
}

std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char character : without_controls(text)) {
        switch (character) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += character;
        }
    }
    return escaped;
}

}  // namespace ways::report
