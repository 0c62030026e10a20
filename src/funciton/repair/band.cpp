#include "funciton/repair/band.hpp"

#include "support/text.hpp"

namespace ways::funciton::lining {
namespace {

using drawing::Cell;
using drawing::Grid;
using drawing::Line;
using drawing::Point;
using drawing::Side;

bool reaches(const Grid& grid, int y, Side side) {
    for (int x = 0; y < grid.height() && x < grid.width(y); ++x) {
        if (grid[{x, y}].has(side)) return true;
    }
    return false;
}

// A corner belongs to a box if it has a double line, or if the corner at the other end of its edge has.
bool is_box_corner(const Grid& grid, Point at, Side side) {
    const Cell cell = grid[at];
    if (cell.has(drawing::opposite(side)) || cell.has(drawing::left) == cell.has(drawing::right))
        return false;
    if (cell.has_twin()) return true;
    const Side along = cell.has(drawing::right) ? drawing::right : drawing::left;
    do {
        at = at.toward(along);
    } while (grid[at].has(along) && grid[at].has(drawing::opposite(along)));
    return grid[at].arm(side) == Line::twin && !grid[at].has(drawing::opposite(side));
}

// Returns the connectors that point down from the row, and puts those that point up into the last seam.
std::vector<std::uint32_t> add_row(const Grid& grid, int y, Band& band) {
    std::vector<std::uint32_t> downward;
    for (int x = 0; x < grid.width(y); ++x) {
        const Cell cell = grid[{x, y}];
        if (cell.code == ' ') continue;
        if (grid[{x - 1, y}].code == ' ') band.pieces.push_back({{x, y}});
        Piece& piece = band.pieces.back();
        for (const Side side : {drawing::top, drawing::bottom}) {
            if (!cell.has(side) || (side == drawing::top && band.seams.empty())) continue;
            const auto id = static_cast<std::uint32_t>(band.connectors.size());
            band.connectors.push_back({static_cast<std::uint32_t>(band.pieces.size() - 1), piece.length,
                                       cell.arm(side),
                                       cell.arm(side) == Line::single && !is_box_corner(grid, {x, y}, side)});
            piece.connectors.push_back(id);
            (side == drawing::top ? band.seams.back().below : downward).push_back(id);
        }
        ++piece.length;
    }
    if (!band.pieces.empty()) band.pieces.back().ends_row = true;
    return downward;
}

}  // namespace

Band band_at(const Grid& grid, int first_row, support::Budget& budget) {
    Band band;
    band.first_row = first_row;
    for (int y = first_row;; ++y) {
        budget.spend(50 * static_cast<std::uint64_t>(grid.width(y)) + 50);
        std::vector<std::uint32_t> downward = add_row(grid, y, band);
        budget.require_memory(128 * static_cast<double>(band.pieces.size() + band.connectors.size()));
        ++band.rows;
        if (downward.empty() || !reaches(grid, y + 1, drawing::top)) return band;
        band.seams.push_back({std::move(downward), {}});
    }
}

std::string draw(const Grid& grid, const Band& band, const std::vector<int>& columns,
                 support::Budget& budget) {
    std::string text;
    int column = 0;
    for (std::size_t index = 0; index < band.pieces.size(); ++index) {
        const Piece& piece = band.pieces[index];
        const auto gap = static_cast<std::size_t>(columns[index] - column);
        budget.spend(gap + 10 * static_cast<std::uint64_t>(piece.length));
        budget.require_memory(2 * static_cast<double>(text.size() + gap));
        text.append(gap, ' ');
        for (int x = 0; x < piece.length; ++x)
            support::append_utf8(text, grid[{piece.at.x + x, piece.at.y}].code);
        column = piece.ends_row ? 0 : columns[index] + piece.length;
        if (piece.ends_row) text += '\n';
    }
    return text.empty() ? "\n" : text;
}

}  // namespace ways::funciton::lining
