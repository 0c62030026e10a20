#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "report/chart/canvas.hpp"

namespace ways::report {

/// For one of `count` things that have no order. More than can be told apart are taken to have one.
std::string series_colour(std::size_t index, std::size_t count);

/// For one of `count` things in order. White text can be read on each.
std::string ramp_colour(std::size_t index, std::size_t count);

struct LegendEntry {
    std::string colour;
    std::string name;
    std::string note = {};
};

/// Draws the entries in as many columns as fit, from `top` down. Returns where they end.
double draw_legend(Canvas& canvas, std::span<const LegendEntry> entries, double top);

}  // namespace ways::report
