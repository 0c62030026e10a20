#include "report/sheet/confidence.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace ways::report {

exact::Ratio close_root(const exact::Ratio& square) {
    constexpr unsigned long spare_bits = 128;
    const exact::Count scaled = (square.get_num() * square.get_den()) << (2 * spare_bits);
    return exact::ratio_of(sqrt(scaled), square.get_den() << spare_bits);
}

Confidence::Confidence(exact::Ratio level) : level_(std::move(level)) {
    const double tails = exact::Ratio(1 - level_).get_d();
    double z = 0;
    for (int bit = 5; bit > -60; --bit) {
        const double further = z + std::ldexp(1.0, bit);
        if (std::erfc(further / std::numbers::sqrt2) >= tails) z = further;
    }
    // Libraries differ in erfc's last bits, and a sheet should not.
    constexpr long kept = 1'000'000'000'000;
    z_ = exact::ratio_of(std::lround(z * kept), kept);
}

Interval Confidence::around(const exact::Ratio& centre, const exact::Ratio& variance,
                            const exact::Count& trials) const {
    const exact::Ratio margin = z_ * close_root(variance / trials);
    Interval interval{centre - margin, centre + margin};
    if (interval.low < 0) interval.low = 0;
    return interval;
}

}  // namespace ways::report
