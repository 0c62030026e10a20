#include "reels/play/rounds.hpp"

#include <algorithm>

namespace ways::reels {

StripRounds::StripRounds(const StripGame& game, support::Budget& budget)
    : paytable_(game),
      paid_(drums_of(game.reels, budget)),
      free_(drums_of(game.free_spins.reels, budget)),
      work_of_a_spin_(4 * game.reels.size() * (game.lines.size() + game.pays.size() + 1)) {
    turn_.window.resize(game.reels.size());
}

std::vector<StripRounds::Drum> StripRounds::drums_of(const std::vector<Strip>& strips,
                                                     support::Budget& budget) {
    constexpr double bytes_for_a_stop = 96;
    std::vector<Drum> drums;
    drums.reserve(strips.size());
    for (const Strip& strip : strips) {
        leases_.push_back(budget.lease(bytes_for_a_stop * static_cast<double>(strip.stops.size())));
        Drum& drum = drums.emplace_back();
        drum.columns.reserve(strip.stops.size());
        drum.ends.reserve(strip.stops.size());
        std::uint64_t weight = 0;
        for (std::size_t stop = 0; stop < strip.stops.size(); ++stop) {
            budget.spend(200);
            drum.columns.push_back(column_at(paytable_.game, strip, stop));
            weight += strip.weights[stop];
            drum.ends.push_back(weight);
            drum.is_weighted = drum.is_weighted || strip.weights[stop] != 1;
        }
    }
    return drums;
}

void StripRounds::take_turn(bool is_free, Thrower& thrower) {
    const std::vector<Drum>& drums = is_free && !free_.empty() ? free_ : paid_;
    for (std::size_t reel = 0; reel < drums.size(); ++reel) {
        const Drum& drum = drums[reel];
        std::size_t stop = thrower.side(drum.ends.back());
        if (drum.is_weighted)
            stop = static_cast<std::size_t>(std::ranges::upper_bound(drum.ends, stop) - drum.ends.begin());
        turn_.window[reel] = &drum.columns[stop];
    }
    paytable_.score(turn_.window, turn_.spin);

    const FreeSpins& rules = paytable_.game.free_spins;
    turn_.is_free = is_free;
    turn_.credits = exact::checked_multiply(turn_.spin.credits, is_free ? rules.multiplier : 1);
    if (is_free && !rules.retrigger) turn_.spin.free_spins = 0;
    turn_.free_spins_left =
        exact::checked_add(turn_.free_spins_left - (is_free ? 1 : 0), turn_.spin.free_spins);
}

}  // namespace ways::reels
