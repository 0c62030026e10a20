#pragma once

#include <map>
#include <span>
#include <utility>

#include "exact/count.hpp"
#include "reels/strips/tracks.hpp"

namespace ways::reels {

/// The ways for one spin to win so many credits and start so many free spins.
using SpinOdds = std::map<std::pair<Credits, std::int64_t>, exact::Count>;

/// Goes reel by reel, merging the combinations that have the same future.
SpinOdds spin_odds(const Paytable& paytable, std::span<const Reel> reels, unsigned threads,
                   support::Budget& budget);

/// Its plain twin, which scores every combination of stops, or only the first `most` of them.
SpinOdds walk_cycle(const Paytable& paytable, std::span<const Strip> strips, std::uint64_t most,
                    support::Budget& budget);

}  // namespace ways::reels
