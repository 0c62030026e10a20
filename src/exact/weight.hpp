// Loops that count many rolls are written once for three kinds of count (Limb, DoubleLimb and Count), and use
// the narrowest that holds their total.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "exact/count.hpp"

namespace ways::exact {

/// `limbs` must fit.
template <class Weight>
Weight weight_of(Limbs limbs) {
    if constexpr (std::is_same_v<Weight, Count>) {
        return to_count(limbs);
    } else {
        const DoubleLimb high = limbs.size() > 1 ? limbs[1] : 0;
        return static_cast<Weight>(high << 64 | (limbs.empty() ? 0 : limbs[0]));
    }
}

/// As `weight_of`, but a `Count` keeps its memory.
template <class Weight>
void read_weight(Limbs limbs, Weight& weight) {
    if constexpr (std::is_same_v<Weight, Count>) {
        mpz_set(weight.get_mpz_t(), CountView(limbs));
    } else {
        weight = weight_of<Weight>(limbs);
    }
}

/// `target` has room for it.
inline void write_weight(const Count& weight, Limb* target) {
    std::ranges::copy(limbs_of(weight), target);
}

inline void write_weight(DoubleLimb weight, Limb* target) {
    target[0] = static_cast<Limb>(weight);
    if (weight >> 64 != 0) target[1] = static_cast<Limb>(weight >> 64);
}

inline Count count_of(const Count& weight) {
    return weight;
}

inline Count count_of(DoubleLimb weight) {
    return to_count(weight);
}

template <class Weight>
Weight weight_power(const Weight& base, std::uint64_t exponent) {
    if constexpr (std::is_same_v<Weight, Count>) {
        return power(base, exponent);
    } else {
        Weight result = 1;
        for (Weight square = base; exponent > 0; exponent /= 2, square *= square) {
            if (exponent % 2 == 1) result *= square;
        }
        return result;
    }
}

/// Calls `work` with a zero of the narrowest kind that holds a count of so many bits.
template <class Work>
auto with_weight_for(double bits, Work&& work) {
    // The margin covers rounding in the estimate.
    if (bits < 63.9) return work(Limb{0});
    if (bits < 127.9) return work(DoubleLimb{0});
    return work(Count{0});
}

}  // namespace ways::exact
