#include "funciton/drawing/grid.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace ways::funciton::drawing {
namespace {

constexpr char32_t first_line_character = 0x2500;

constexpr auto arms_table = [] {
    // Each character is followed by its lines to the top, right, bottom and left.
    constexpr std::u32string_view listed =
        U"─0101│1010┌0110┐0011└1100┘1001├1110┤1011┬0111┴1101┼1111"
        U"═0202║2020╔0220╗0022╚2200╝2002╠2220╣2022╦0222╩2202╬2222"
        U"╒0210╕0012╘1200╛1002╞1210╡1012╤0212╧1202╪1212"
        U"╓0120╖0021╙2100╜2001╟2120╢2021╥0121╨2101╫2121";
    std::array<std::uint8_t, 0x80> table{};
    for (std::size_t at = 0; at < listed.size(); at += 5) {
        for (Side side = 0; side < 4; ++side)
            table[listed[at] - first_line_character] |= (listed[at + 1 + side] - U'0') << 2 * side;
    }
    return table;
}();

struct Crossing {
    int x = 0;
    bool after_gap = false;
};

std::vector<Crossing> crossings(const Grid& grid, int y, Side side, Line line) {
    std::vector<Crossing> found;
    bool gap = true;
    for (int x = 0; x < grid.width(y); ++x) {
        const Cell cell = grid[{x, y}];
        gap |= cell.code == ' ';
        if (cell.arm(side) != line) continue;
        found.push_back({x, gap});
        gap = false;
    }
    return found;
}

bool wider_gap_would_join(const Grid& grid, int y, Line line) {
    const auto above = crossings(grid, y, bottom, line);
    const auto below = crossings(grid, y + 1, top, line);
    if (above.size() != below.size()) return false;
    for (std::size_t index = 0; index < above.size(); ++index) {
        if (above[index].x != below[index].x)
            return (above[index].x < below[index].x ? above : below)[index].after_gap;
    }
    return false;
}

}  // namespace

std::uint8_t arms_of(char32_t code) {
    return code - first_line_character < arms_table.size() ? arms_table[code - first_line_character] : 0;
}

bool is_blank(char32_t code) {
    if (code < 0x80) return code == ' ' || code == '\t';
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x205F ||
           code == 0x3000;
}

Grid::Grid(std::string_view text, std::uint32_t file, Spacing spacing, support::Budget& budget)
    : file_(file) {
    std::size_t most = 0;
    std::size_t lines = 2;
    for (const char byte : text) {
        most += byte == '\t' ? spacing.tab_stop : !support::continues_character(byte);
        most += (byte & 0xF0) == 0xF0;
        lines += byte == '\n';
    }
    lease_ = budget.lease(static_cast<double>(most * sizeof(Cell) + lines * sizeof(std::size_t)));
    cells_.reserve(most);
    starts_.reserve(lines);
    starts_.push_back(0);

    std::uint32_t column = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto byte = static_cast<unsigned char>(text[offset]);
        const auto [code, bytes] =
            byte < 0x80 ? support::Character{byte} : support::character_at(text, offset);
        offset += bytes;
        ++column;
        budget.spend(10);
        if (code == '\n') {
            starts_.push_back(cells_.size());
            column = 0;
        } else if (is_blank(code)) {
            do {
                cells_.push_back({.column = column});
            } while (code == '\t' && (cells_.size() - starts_.back()) % spacing.tab_stop != 0);
        } else if (!is_invisible(code)) {
            const char32_t kept = code == 0 ? support::replacement_character : code;
            cells_.push_back({.code = kept, .arms = arms_of(code), .column = column});
            if (spacing.wide_astral && code > 0xFFFF) cells_.push_back({.code = 0, .column = column});
        }
    }
    starts_.push_back(cells_.size());
}

Place Grid::place(Point at) const {
    const int y = std::clamp(at.y, 0, height() - 1);
    const int last = std::min(at.x, width(y) - 1);
    const std::uint32_t column = last < 0 ? 0 : cells_[index({last, y})].column;
    return {file_, static_cast<std::uint32_t>(y + 1), column + static_cast<std::uint32_t>(at.x - last)};
}

bool looks_collapsed(const Grid& grid) {
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 1; x < grid.width(y); ++x) {
            if (grid[{x - 1, y}].code == ' ' && grid[{x, y}].code == ' ') return false;
        }
    }
    for (int y = 0; y + 1 < grid.height(); ++y) {
        if (wider_gap_would_join(grid, y, Line::twin) || wider_gap_would_join(grid, y, Line::single))
            return true;
    }
    return false;
}

}  // namespace ways::funciton::drawing
