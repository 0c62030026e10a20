#include <algorithm>
#include <cmath>
#include <vector>

#include "report/chances.hpp"
#include "report/chart/axes.hpp"
#include "report/chart/charts.hpp"
#include "report/chart/legend.hpp"
#include "report/numerals.hpp"
#include "report/rounding.hpp"

namespace ways::report {
namespace {

using exact::Distribution;
using exact::Outcome;

constexpr double plot_top = Canvas::below_heading + 8;
constexpr double plot_base = plot_top + 340;
constexpr double plot_right = chart_width - chart_margin;
constexpr double below_labels = plot_base + 36;

constexpr double widest_bar = 90;
constexpr std::size_t most_bars = 130;
// A line through so few outcomes, such as no and yes, would have no shape to show.
constexpr int most_groups = 4;
constexpr std::size_t most_dots = 60;
constexpr std::size_t most_shaded = 4;
constexpr std::size_t most_thick = 10;

struct Plot {
    Canvas& canvas;
    View view;
    Window window;
    OutcomeAxis across;
    ChanceAxis up;
};

std::span<const Outcome> outcomes_within(const Distribution& die, Window window) {
    const auto all = die.outcomes();
    return {std::lower_bound(all.begin(), all.end(), window.lowest),
            std::upper_bound(all.begin(), all.end(), window.highest)};
}

/// Calls `visit(outcome, ways, chance)` for each outcome in the window.
template <class Visit>
void for_each_chance(const Distribution& die, View view, Window window, Visit visit) {
    Chances chances(die, view);
    for (const Outcome outcome : die.outcomes()) {
        if (outcome > window.highest) break;
        const exact::Limbs ways = chances.next();
        if (outcome >= window.lowest) visit(outcome, ways, nearest_double(ways, die.total_limbs()));
    }
}

/// Adds a point to a curve, keeping only the first, the extremes and the last in each column of pixels.
void extend(std::vector<Point>& curve, Point point) {
    curve.push_back(point);
    constexpr std::size_t kept = 4;
    if (curve.size() <= kept) return;
    const auto first = curve.end() - kept - 1;
    if (std::floor(first->x) != std::floor(point.x)) return;
    const auto [top, bottom] =
        std::minmax_element(first, curve.end(), [](Point a, Point b) { return a.y < b.y; });
    auto spare = first + 1;
    while (spare == top || spare == bottom) ++spare;
    curve.erase(spare);
}

/// The bars of one of `outputs` dice, which stand side by side over each outcome.
void draw_bars(const Plot& plot, const Distribution& die, std::size_t place, std::size_t outputs) {
    const auto shown = outcomes_within(die, plot.window);
    double room = outputs > 1 ? plot.across.spacing() : plot_right;
    for (std::size_t index = 1; index < shown.size(); ++index) {
        room = std::min(room, plot.across.x(shown[index]) - plot.across.x(shown[index - 1]));
    }
    if (outputs > 1) room = std::min(room * 0.85 / static_cast<double>(outputs), widest_bar);
    // The axis leaves half an outcome's room at each end, or a few pixels.
    const double width =
        std::clamp(std::min(room, std::max(plot.across.spacing(), 22.0)) * 0.82, 2.0, widest_bar);
    const double offset = (static_cast<double>(place) - static_cast<double>(outputs - 1) / 2) * room;
    const std::string colour = series_colour(place, outputs);
    const Type label{10.5, Anchor::middle};
    for_each_chance(die, plot.view, plot.window, [&](Outcome outcome, exact::Limbs ways, double chance) {
        const Point top{plot.across.x(outcome) + offset, std::min(plot.up.y(chance), plot_base - 1)};
        plot.canvas.box({top.x - width / 2, top.y}, {top.x + width / 2, plot_base}, colour);
        if (room >= text_width("00.00%", label.size)) {
            plot.canvas.text({top.x, top.y - 9}, percentage(ways, die.total_limbs()), label);
        }
    });
}

bool suits_bars(Outputs outputs, View view, Window window) {
    if (outputs.size() == 1) return outcomes_within(outputs[0].distribution, window).size() <= most_bars;
    const WideOutcome groups = WideOutcome{window.highest} - window.lowest + 1;
    return !is_cumulative(view) && groups <= most_groups && groups * outputs.size() <= most_bars;
}

/// The step between neighbouring outcomes, such as 10 for a die whose faces count in tens.
WideOutcome stride_of(std::span<const Outcome> outcomes) {
    if (outcomes.size() < 3) return 1;
    WideOutcome least = WideOutcome{outcomes.back()} - outcomes.front();
    for (std::size_t index = 1; index < outcomes.size(); ++index) {
        least = std::min(least, WideOutcome{outcomes[index]} - outcomes[index - 1]);
    }
    return least;
}

/// Over outcomes that cannot happen, a chance is zero and a cumulative chance is level. A straight line
/// between the two ends of `gap` would say otherwise.
void cross_gap(const Plot& plot, std::vector<Point>& curve, Window gap, WideOutcome stride, double next_y) {
    const WideOutcome first = gap.lowest + stride;
    const WideOutcome last = gap.highest - stride;
    if (first > last) return;
    double level = plot_base;
    if (is_cumulative(plot.view)) level = plot.view == View::at_least ? next_y : curve.back().y;
    for (const WideOutcome end : {first, last})
        extend(curve, {plot.across.x(static_cast<Outcome>(end)), level});
}

void draw_curve(const Plot& plot, const Distribution& die, const std::string& colour, std::size_t outputs) {
    const auto shown = outcomes_within(die, plot.window);
    const WideOutcome stride = is_cumulative(plot.view) ? 1 : stride_of(shown);
    const bool dotted = shown.size() == 1 || (shown.size() <= most_dots && outputs <= most_thick);
    std::vector<Point> curve;
    std::vector<Point> dots;
    Outcome previous = 0;
    for_each_chance(die, plot.view, plot.window, [&](Outcome outcome, exact::Limbs /*ways*/, double chance) {
        const Point point{plot.across.x(outcome), plot.up.y(chance)};
        if (!curve.empty()) cross_gap(plot, curve, {previous, outcome}, stride, point.y);
        extend(curve, point);
        if (dotted) dots.push_back(point);
        previous = outcome;
    });
    if (outputs == 1 || (outputs <= most_shaded && !is_cumulative(plot.view))) {
        plot.canvas.area(curve, plot_base, colour, outputs == 1 ? 0.16 : 0.08);
    }
    plot.canvas.curve(curve, colour, outputs <= most_thick ? 2.2 : 1.5);
    for (const Point dot : dots) plot.canvas.dot(dot, 3.8, colour);
}

std::string question_of(View view) {
    if (!is_cumulative(view)) return "Chance of each outcome";
    return view == View::at_least ? "Chance of at least each outcome" : "Chance of at most each outcome";
}

std::string note_on(const Distribution& die) {
    if (die.empty()) return "no outcomes";
    const exact::Moments moments = exact::moments(die);
    return two_places(moments.sum, moments.total) + " ± " +
           root_to_two_places(moments.spread(), moments.total * moments.total);
}

double peak_of(Outputs outputs, View view, Window window) {
    double peak = 0;
    for (const Output& output : outputs) {
        for_each_chance(output.distribution, view, window,
                        [&](Outcome, exact::Limbs, double chance) { peak = std::max(peak, chance); });
    }
    return peak;
}

}  // namespace

void write_odds_chart(Stream& out, Outputs outputs, View view) {
    const bool alone = outputs.size() == 1;
    Canvas canvas(alone ? outputs[0].name : question_of(view),
                  alone ? question_of(view) + "; mean ± deviation: " + note_on(outputs[0].distribution)
                        : "The legend gives each mean ± deviation");
    const Window window = likely_window(outputs);
    const ChanceAxis up(peak_of(outputs, view, window), plot_top, plot_base);
    const double left = chart_margin + up.label_width();
    const Plot plot{canvas, view, window, {window.lowest, window.highest, left, plot_right}, up};
    up.draw(canvas, left, plot_right);
    plot.across.draw(canvas, plot_base, plot_base);

    std::vector<LegendEntry> legend;
    for (const Output& output : outputs) {
        const Distribution& die = output.distribution;
        const std::string colour = series_colour(legend.size(), outputs.size());
        if (suits_bars(outputs, view, window)) {
            draw_bars(plot, die, legend.size(), outputs.size());
        } else {
            draw_curve(plot, die, colour, outputs.size());
        }
        if (!alone) legend.push_back({colour, output.name, note_on(die)});
    }

    double bottom = draw_legend(canvas, legend, below_labels);
    if (const Window whole = whole_window(outputs).value(); whole != window) {
        canvas.text({chart_margin, bottom + 12}, "Outcomes run from " + std::to_string(whole.lowest) +
                                                     " to " + std::to_string(whole.highest) +
                                                     "; tails under 0.01% are not drawn.");
        bottom += 22;
    }
    finish_chart(out, canvas, outputs, bottom + chart_margin / 2);
}

}  // namespace ways::report
