#include "reels/par.hpp"

#include "exact/statistics.hpp"

namespace ways::reels {

Ratio ParSheet::base_rtp() const {
    return exact::mean(wins) * unit;
}

Ratio ParSheet::variance() const {
    return exact::variance(wins) * unit * unit;
}

Ratio ParSheet::hit_rate() const {
    if (unit == 0) return 0;
    return 1 - exact::ratio_of(wins.ways(0), wins.total());
}

}  // namespace ways::reels
