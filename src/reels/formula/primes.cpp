// Small factors by trial division and large ones by Pollard's rho, whose time goes with the fourth root of
// the number.
#include "reels/formula/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "exact/count.hpp"

namespace ways::reels::formulas {
namespace {

using Word = std::uint64_t;

constexpr Word trial_bound = 256;

Word times_modulo(Word a, Word b, Word modulus) {
    return static_cast<Word>(exact::DoubleLimb{a} * b % modulus);
}

Word power_modulo(Word base, Word exponent, Word modulus) {
    Word result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = times_modulo(result, base, modulus);
        base = times_modulo(base, base, modulus);
    }
    return result;
}

/// Miller and Rabin's test, of a number that trial division has left. No composite of 64 bits passes it for
/// all of the first twelve primes.
bool is_prime(Word number, support::Budget& budget) {
    if (number < trial_bound * trial_bound) return true;
    budget.spend(5000);
    constexpr std::array<Word, 12> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    const int twos = std::countr_zero(number - 1);
    return std::ranges::all_of(bases, [&](Word base) {
        Word root = power_modulo(base, (number - 1) >> twos, number);
        if (root == 1) return true;
        for (int done = 1; done < twos && root != number - 1; ++done) root = times_modulo(root, root, number);
        return root == number - 1;
    });
}

Word proper_divisor(Word composite, support::Budget& budget) {
    for (Word shift = 1;; ++shift) {
        // One gcd serves many steps, but they may catch every factor at once; later tries go step by step.
        const int batch = shift == 1 ? 64 : 1;
        const auto next = [&](Word x) { return (times_modulo(x, x, composite) + shift) % composite; };
        Word slow = 2;
        Word fast = 2;
        Word divisor = 1;
        while (divisor == 1) {
            Word product = 1;
            for (int step = 0; step < batch; ++step) {
                slow = next(slow);
                fast = next(next(fast));
                product = times_modulo(product, std::max(slow, fast) - std::min(slow, fast), composite);
            }
            divisor = std::gcd(product, composite);
            budget.spend(200 + 50 * static_cast<Word>(batch));
        }
        if (divisor != composite) return divisor;
    }
}

}  // namespace

const std::vector<PrimePower>& Primes::factor(std::int64_t number, support::Budget& budget) {
    powers_.clear();
    auto rest = static_cast<Word>(number);
    const auto divide_out = [&](Word prime) {
        PrimePower power{static_cast<std::int64_t>(prime)};
        for (; rest % prime == 0; rest /= prime) {
            ++power.exponent;
            power.value *= power.prime;
        }
        powers_.push_back(power);
    };
    Word trial = 2;
    for (; trial < trial_bound && trial * trial <= rest; trial += 1 + trial % 2) {
        if (rest % trial == 0) divide_out(trial);
    }
    budget.spend(4 * trial);
    while (rest > 1) {
        Word divisor = rest;
        while (!is_prime(divisor, budget)) divisor = proper_divisor(divisor, budget);
        divide_out(divisor);
    }
    return powers_;
}

std::int64_t Primes::count_up_to(std::int64_t number, support::Budget& budget) {
    if (number > sieved_) {
        const auto last = static_cast<std::size_t>(std::min(2 * number, most_counted));
        budget.spend(5 * last);
        std::vector<bool> is_composite(last + 1);
        primes_.clear();
        for (std::size_t candidate = 2; candidate <= last; ++candidate) {
            if (is_composite[candidate]) continue;
            primes_.push_back(static_cast<std::int32_t>(candidate));
            for (std::size_t multiple = candidate * candidate; multiple <= last; multiple += candidate)
                is_composite[multiple] = true;
        }
        sieved_ = static_cast<std::int64_t>(last);
    }
    return std::ranges::upper_bound(primes_, number) - primes_.begin();
}

}  // namespace ways::reels::formulas
