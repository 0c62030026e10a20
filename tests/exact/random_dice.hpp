#pragma once

#include <gtest/gtest.h>

#include <map>
#include <ostream>
#include <random>

#include "exact/distribution.hpp"

namespace ways::exact {

inline void PrintTo(const Distribution& die,
                    std::ostream* out) {  // NOLINT(*-identifier-naming): GoogleTest's
    for (std::size_t index = 0; index < die.size() && index < 12; ++index) {
        *out << die.outcome(index) << ":" << die.ways_at(index).get_str() << " ";
    }
    *out << "of " << die.total().get_str();
}

/// Seeded dice of every shape that a kernel tells apart: uniform, strided, sparse, and with counts of any
/// width.
class RandomDice : public testing::Test {
protected:
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(high - low + 1));
    }

    Count random_count(std::int64_t limbs) {
        Count count = 0;
        for (std::int64_t limb = 0; limb < limbs; ++limb)
            count = (count << 64) + (between(0, 3) == 0 ? ~Limb{0} : random_());
        return (count >> between(0, 63)) + 1;
    }

    Distribution random_die(std::int64_t most_faces) {
        const std::int64_t faces = between(1, most_faces);
        const std::int64_t stride = between(0, 3) == 0 ? between(2, 5) : 1;
        const std::int64_t shape = between(0, 6);
        const std::int64_t widest_gap = shape == 2 ? 1'000'000'000 : shape == 3 ? 3 : 1;
        std::map<Outcome, Count> ways;
        Outcome face = between(-6, 4);
        for (std::int64_t index = 0; index < faces; ++index) {
            ways[face] = shape < 2    ? Count(1)
                         : shape == 4 ? random_count(between(1, 3))
                                      : Count(between(1, 9));
            face += stride * between(1, between(0, 1) == 0 ? widest_gap : 1);
        }
        return Distribution::of_ways(ways, budget);
    }

    Distribution die(Outcome sides) { return Distribution::uniform(1, sides, budget); }

    /// The same odds, and counts that add up to the total.
    static testing::AssertionResult agree(const Distribution& got, const Distribution& wanted) {
        Count total = 0;
        for (std::size_t index = 0; index < got.size(); ++index) total += got.ways_at(index);
        if (total == got.total() && same_odds(got, wanted)) return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << testing::PrintToString(got) << " is not " << testing::PrintToString(wanted);
    }

    Budget budget;

private:
    std::mt19937_64 random_{2026};
};

}  // namespace ways::exact
