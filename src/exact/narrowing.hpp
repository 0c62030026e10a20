// Bounding the width of counts, for tables that no machine could hold exactly. Every outcome that is possible
// stays possible; only the chances move, and by no more than a known amount.
#pragma once

#include "exact/pool.hpp"

namespace ways::exact {

/// A bound on how far the chance of any set of outcomes may be from the true one. It may be far below the
/// least `double`.
using Doubt = long double;

/// Adds what it changes to `doubt`. Counts that are narrow already stay as they are.
Distribution with_narrow_counts(const Distribution& die, Doubt& doubt, Budget& budget);

Distribution sum_with_narrow_counts(const Pool& pool, Doubt& doubt, Budget& budget);

}  // namespace ways::exact
