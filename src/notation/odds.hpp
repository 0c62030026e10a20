#pragma once

#include "exact/distribution.hpp"
#include "notation/tree.hpp"

namespace ways::notation {

constexpr Number default_depth = 10;

struct Odds {
    exact::Distribution distribution;
    exact::Ratio truncated;  ///< The chance that the last extra die of some chain would have exploded too.
};

/// A die throws at most `depth` extra dice. Throws a `support::Error` if any roll at all could go wrong.
Odds odds(const Notation& notation, Number depth, support::Budget& budget);

}  // namespace ways::notation
