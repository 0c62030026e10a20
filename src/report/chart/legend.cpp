#include "report/chart/legend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ways::report {

std::string series_colour(std::size_t index, std::size_t count) {
    // The first eight are the workbench's (web/src/results/colours.ts), so that an export looks like its
    // chart.
    constexpr std::array colours{"#0f6b5c", "#c8570b", "#3563cf", "#b8337f", "#8a7400",
                                 "#7444c0", "#4d8a1c", "#5d6670", "#22a9d1", "#8a5a3c"};
    return count <= colours.size() ? colours[index] : ramp_colour(index, count);
}

std::string ramp_colour(std::size_t index, std::size_t count) {
    // Violet, blue, teal, green, ochre, orange, crimson.
    constexpr std::array<unsigned, 7> stops{0x4b2e9e, 0x2a6fdb, 0x0e97a8, 0x3a9d4b,
                                            0xb59410, 0xe06a1b, 0xb81d4b};
    const double along =
        count > 1 ? static_cast<double>(index * (stops.size() - 1)) / static_cast<double>(count - 1) : 1;
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    constexpr std::string_view hex = "0123456789abcdef";
    std::string colour = "#";
    for (const int shift : {16, 8, 0}) {
        const long level =
            std::lround(std::lerp(stops[below] >> shift & 0xFF, stops[below + 1] >> shift & 0xFF,
                                  along - static_cast<double>(below)));
        colour += {hex[level / 16], hex[level % 16]};
    }
    return colour;
}

double draw_legend(Canvas& canvas, std::span<const LegendEntry> entries, double top) {
    constexpr double room = chart_width - 2 * chart_margin;
    constexpr double size = 12.5;
    constexpr double row_height = 22;
    constexpr double swatch = 18;
    constexpr double gutter = 16;

    double name_width = 0;
    double note_width = 0;
    for (const LegendEntry& entry : entries) {
        name_width = std::max(name_width, text_width(entry.name, size));
        if (!entry.note.empty()) note_width = std::max(note_width, text_width(entry.note, size) + gutter / 2);
    }
    name_width = std::min(name_width, room - swatch - note_width - gutter);
    const double column_width = swatch + name_width + note_width + gutter;
    const auto columns = std::max<std::size_t>(static_cast<std::size_t>(room / column_width), 1);
    const std::size_t rows = (entries.size() + columns - 1) / columns;

    for (std::size_t index = 0; index < entries.size(); ++index) {
        const LegendEntry& entry = entries[index];
        const std::size_t column = index / rows;
        const Point at{chart_margin + static_cast<double>(column) * column_width,
                       top + (static_cast<double>(index % rows) + 0.5) * row_height};
        canvas.dot({at.x + 6, at.y}, 6, entry.colour);
        canvas.text({at.x + swatch, at.y}, fitted(entry.name, size, name_width),
                    {.size = size, .colour = ink});
        if (!entry.note.empty())
            canvas.text({at.x + swatch + name_width + gutter / 2, at.y}, entry.note, {.size = size});
    }
    return top + static_cast<double>(rows) * row_height;
}

}  // namespace ways::report
