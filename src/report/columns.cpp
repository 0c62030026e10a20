#include "report/columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.hpp"

namespace ways::report {
namespace {

using support::display_width;

/// The bytes in the longest start of `text` that fits.
std::size_t fitting_start(std::string_view text, std::size_t columns) {
    std::size_t end = 0;
    for (std::size_t used = 0; end < text.size();) {
        const std::size_t bytes = support::character_at(text, end).bytes;
        used += display_width(text.substr(end, bytes));
        if (used > columns) break;
        end += bytes;
    }
    return end;
}

std::size_t padding(std::string_view text, std::size_t columns) {
    return columns - std::min(columns, display_width(text));
}

}  // namespace

std::string aligned_left(std::string text, std::size_t columns) {
    text.append(padding(text, columns), ' ');
    return text;
}

std::string aligned_right(std::string text, std::size_t columns) {
    text.insert(0, padding(text, columns), ' ');
    return text;
}

std::string shortened(std::string_view text, std::size_t columns) {
    std::string whole = support::printable(text);
    const std::size_t width = display_width(whole);
    if (width <= columns) return whole;
    const std::size_t head = fitting_start(whole, columns / 2);
    std::size_t tail = fitting_start(whole, width - (columns - 1) / 2);
    // The cut may have fallen inside a wide character.
    while (tail < whole.size() && display_width(whole.substr(tail)) > (columns - 1) / 2) {
        tail += support::character_at(whole, tail).bytes;
    }
    return whole.substr(0, head) + "…" + whole.substr(tail);
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
    const std::string whole = support::printable(text);
    std::string_view rest = whole;
    std::vector<std::string> lines;
    do {
        std::size_t end = fitting_start(rest, std::max<std::size_t>(columns, 2));
        const std::size_t space = end < rest.size() ? rest.rfind(' ', end) : std::string_view::npos;
        const bool at_space = space != std::string_view::npos && space > 0;
        if (at_space) end = space;
        if (end == 0 && !rest.empty()) end = support::character_at(rest, 0).bytes;
        lines.emplace_back(rest.substr(0, end));
        rest.remove_prefix(at_space ? end + 1 : end);
    } while (!rest.empty());
    return lines;
}

std::string painted(const std::string& text, std::string_view code, const Style& style) {
    return style.colour && !code.empty() ? "\x1b[" + std::string(code) + "m" + text + "\x1b[0m" : text;
}

void write_wrapped(Stream& out, std::string_view text, const Style& style, std::string_view code) {
    for (const std::string& line : wrapped(text, style.columns)) out << painted(line, code, style) << '\n';
}

std::string bar(double share, std::size_t columns) {
    constexpr std::array parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    auto eighths = static_cast<std::size_t>(std::lround(share * 8 * static_cast<double>(columns)));
    std::string text;
    for (; eighths >= 8; eighths -= 8) text += "█";
    return text += parts[eighths];
}

}  // namespace ways::report
