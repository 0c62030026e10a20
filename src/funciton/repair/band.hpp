// A collapsed drawing as rigid pieces that may slide along their rows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "funciton/drawing/grid.hpp"
#include "support/budget.hpp"

namespace ways::funciton::lining {

/// A run of characters between spaces.
struct Piece {
    drawing::Point at;  ///< In the collapsed drawing.
    int length = 0;
    bool ends_row = false;
    std::vector<std::uint32_t> connectors = {};
};

/// A line that leaves a piece for the row above or below.
struct Connector {
    std::uint32_t piece = 0;
    int offset = 0;
    drawing::Line line = drawing::Line::single;
    bool may_be_loose = true;  ///< The wall of a box may not.
};

/// The connectors that face each other between two rows, from left to right.
struct Seam {
    std::vector<std::uint32_t> above;
    std::vector<std::uint32_t> below;
};

/// Rows that no line joins to any others, so that they can be laid out alone.
struct Band {
    int first_row = 0;
    int rows = 0;
    std::vector<Piece> pieces;  ///< In reading order.
    std::vector<Connector> connectors;
    std::vector<Seam> seams;
};

/// The band that starts at `first_row`.
Band band_at(const drawing::Grid& grid, int first_row, support::Budget& budget);

/// The band's rows, with each piece in the column that `columns` gives it, from 0.
std::string draw(const drawing::Grid& grid, const Band& band, const std::vector<int>& columns,
                 support::Budget& budget);

}  // namespace ways::funciton::lining
