#pragma once

#include <string_view>

#include "reels/par.hpp"

namespace ways::reels {

/// The outcomes of `wins` are the weights, and `unit` is the target over their mean. An empty `curve` is the
/// default one. Throws a `support::Error` if a formula fails at some stops, or if every weight is 0.
ParSheet solve(const FormulaGame& game, std::string_view curve, support::Budget& budget);

}  // namespace ways::reels
