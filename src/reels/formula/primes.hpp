#pragma once

#include <cstdint>
#include <vector>

#include "support/budget.hpp"

namespace ways::reels::formulas {

struct PrimePower {
    std::int64_t prime = 0;
    std::int64_t exponent = 0;
    std::int64_t value = 1;
};

/// Keeps its sieve and its memory from one question to the next.
class Primes {
public:
    /// The sieve of this many numbers takes a few megabytes.
    static constexpr std::int64_t most_counted = 10'000'000;

    /// The whole prime powers of a positive number, valid until the next call.
    const std::vector<PrimePower>& factor(std::int64_t number, support::Budget& budget);

    /// `number` is at most `most_counted`.
    std::int64_t count_up_to(std::int64_t number, support::Budget& budget);

private:
    std::vector<PrimePower> powers_;
    std::vector<std::int32_t> primes_;
    std::int64_t sieved_ = 1;
};

}  // namespace ways::reels::formulas
