#pragma once

#include "reels/par.hpp"
#include "reels/strips/tracks.hpp"

namespace ways::reels {

/// What each pay returns in one spin on these reels, from the counts of symbols alone.
std::vector<Contribution> contributions_of(const Paytable& paytable, std::span<const Reel> reels,
                                           support::Budget& budget);

}  // namespace ways::reels
