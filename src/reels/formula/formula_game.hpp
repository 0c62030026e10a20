#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "exact/count.hpp"
#include "reels/formula/formula.hpp"

namespace ways::reels {

struct FormulaReel {
    std::string name;
    std::vector<std::string> symbols;  ///< One for each stop, all equally likely. At least one.
    std::vector<std::int64_t> values;  ///< One for each stop.
};

struct NamedFormula {
    std::string name;
    Formula formula;
};

/// Filled by `add_reel`, then `add_step`, then `add_curve`, which throw a `support::Error` for a mistake.
/// Their spans are where the text stands in the game file, without its quotes.
struct FormulaGame {
    std::vector<FormulaReel> reels;    ///< At least one.
    std::vector<NamedFormula> steps;   ///< Each may use the reels and the steps before it.
    std::vector<NamedFormula> curves;  ///< At least one. Each gives an outcome's weight.
    std::string default_curve;         ///< The name of one of `curves`.
    exact::Ratio target_rtp;           ///< Above 0.
};

/// Refuses a name that a formula cannot spell, or that is taken.
void add_reel(FormulaGame& game, FormulaReel reel, support::Span name_span);

/// `text` reads `name = formula`.
void add_step(FormulaGame& game, std::string_view text, support::Span span);

void add_curve(FormulaGame& game, std::string name, std::string_view text, support::Span span);

/// The number of combinations of stops, for comparing with limits.
double rough_cycle(const FormulaGame& game);

/// Moves on to the next combination, if there is one. The last reel turns fastest.
bool next_stops(const FormulaGame& game, std::vector<std::size_t>& stops);

/// The default curve if `name` is empty. Throws a `support::Error` with no place if there is no such curve.
const NamedFormula& curve_named(const FormulaGame& game, std::string_view name);

}  // namespace ways::reels
