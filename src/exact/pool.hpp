// Pools of like dice. Every function here takes time polynomial in the size of the pool, and an empty die
// gives the empty die.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "exact/distribution.hpp"

namespace ways::exact {

struct Pool {
    std::int64_t count = 1;  ///< Not negative.
    Distribution die;
};

Distribution sum(const Pool& pool, Budget& budget);

/// The sum of all these pools. Like dice are summed as one pool, and small sums are added before large ones.
Distribution sum_all(std::span<const Pool> pools, Budget& budget);

/// The die at `position` counts `times` times. Position 0 is the highest die.
struct Pick {
    std::int64_t position = 0;
    std::int64_t times = 1;
};

/// The sum of some dice of one sorted roll. `picks` ascend, and lie within the pool.
Distribution sum_picks(const Pool& pool, std::span<const Pick> picks, Budget& budget);

/// The sum of the `keep` dice that follow the `skip` highest. They lie within the pool.
Distribution sum_run(const Pool& pool, std::int64_t skip, std::int64_t keep, Budget& budget);

/// The sum of the `keep` highest dice of all `pools` together, or of all if there are fewer.
Distribution sum_highest(std::span<const Pool> pools, std::int64_t keep, Budget& budget);
Distribution sum_lowest(std::span<const Pool> pools, std::int64_t keep, Budget& budget);

/// The sum of as many dice as `count` shows. A negative count takes them away.
Distribution sum_rolled_count(const Distribution& count, const Distribution& die, Budget& budget);

/// On its highest outcome the die is rolled again and added, at most `depth` more times.
Distribution explode(const Distribution& die, std::int64_t depth, Budget& budget);

}  // namespace ways::exact
