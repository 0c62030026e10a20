#include "reels/strips/spin_odds.hpp"

namespace ways::reels {

SpinOdds walk_cycle(const Paytable& paytable, std::span<const Strip> strips, std::uint64_t most,
                    support::Budget& budget) {
    std::vector<std::vector<Column>> columns(strips.size());
    for (std::size_t reel = 0; reel < strips.size(); ++reel) {
        for (std::size_t stop = 0; stop < strips[reel].stops.size(); ++stop) {
            columns[reel].push_back(column_at(paytable.game, strips[reel], stop));
        }
    }
    SpinOdds odds;
    std::vector<std::size_t> stops(strips.size());
    std::vector<const Column*> window(strips.size());
    Spin spin;
    exact::Count ways;
    for (std::size_t turned = 0; turned < strips.size() && most > 0; --most) {
        budget.spend(200);
        ways = 1;
        for (std::size_t reel = 0; reel < strips.size(); ++reel) {
            window[reel] = &columns[reel][stops[reel]];
            ways *= strips[reel].weights[stops[reel]];
        }
        paytable.score(window, spin);
        if (ways != 0) odds[{spin.credits, spin.free_spins}] += ways;
        for (turned = 0; turned < strips.size() && ++stops[turned] == columns[turned].size(); ++turned)
            stops[turned] = 0;
    }
    return odds;
}

}  // namespace ways::reels
