#include <algorithm>
#include <vector>

#include "report/chances.hpp"
#include "report/chart/axes.hpp"
#include "report/chart/charts.hpp"
#include "report/chart/legend.hpp"
#include "report/numerals.hpp"
#include "report/rounding.hpp"

namespace ways::report {
namespace {

constexpr std::size_t most_bands = 13;

/// A band for each outcome if they are few, or else round ranges that hold them all.
std::vector<Window> bands_of(Outputs outputs) {
    std::vector<Window> bands;
    for (SideBySide outcomes(outputs); bands.size() <= most_bands && outcomes.advance();) {
        bands.push_back({outcomes.outcome(), outcomes.outcome()});
    }
    if (bands.size() <= most_bands) return bands;

    bands.clear();
    const Window likely = likely_window(outputs);
    const WideOutcome step =
        round_step(static_cast<double>(WideOutcome{likely.highest} - likely.lowest) / (most_bands - 1));
    const Window whole = whole_window(outputs).value();
    exact::Outcome start = whole.lowest;
    for (WideOutcome next = multiple_below(likely.lowest, step) + step; next <= likely.highest;
         next += step) {
        bands.push_back({start, static_cast<exact::Outcome>(next - 1)});
        start = static_cast<exact::Outcome>(next);
    }
    bands.push_back({start, whole.highest});
    return bands;
}

void draw_shares(Canvas& canvas, const exact::Distribution& die, const std::vector<Window>& bands,
                 Point start) {
    const double width = chart_width - chart_margin - start.x;
    const Type label{11, Anchor::middle, paper};
    std::size_t index = 0;
    for (std::size_t band = 0; band < bands.size(); ++band) {
        exact::Count ways;
        for (; index < die.size() && die.outcome(index) <= bands[band].highest; ++index)
            ways += die.ways_at(index);
        if (ways == 0) continue;
        const double length = width * nearest_double(ways, die.total());
        canvas.box({start.x, start.y - 13}, {start.x + length, start.y + 13},
                   ramp_colour(band, bands.size()));
        const std::string share = percentage(exact::limbs_of(ways), die.total_limbs());
        if (length > text_width(share, label.size) + 2)
            canvas.text({start.x + length / 2, start.y}, share, label);
        start.x += length;
    }
}

}  // namespace

void write_shares_chart(Stream& out, Outputs outputs) {
    const std::vector<Window> bands = bands_of(outputs);
    const double names_width = name_column_width(outputs);
    Canvas canvas("Share of each outcome",
                  "Each bar is 100% of one output, with its lowest outcomes on the left");
    double y = Canvas::below_heading + name_row_height / 3;
    for (const Output& output : outputs) {
        canvas.text({chart_margin, y}, fitted(output.name, name_size, names_width),
                    {name_size, Anchor::start, ink});
        draw_shares(canvas, output.distribution, bands, {chart_margin + names_width + name_gutter, y});
        y += name_row_height;
    }

    std::vector<LegendEntry> legend;
    for (const auto& [lowest, highest] : bands) {
        const std::string name =
            std::to_string(lowest) + (lowest < highest ? " to " + std::to_string(highest) : "");
        legend.push_back({ramp_colour(legend.size(), bands.size()), name});
    }
    finish_chart(out, canvas, outputs, draw_legend(canvas, legend, y) + chart_margin / 2);
}

}  // namespace ways::report
