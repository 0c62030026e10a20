#include "anydice/values/approximation.hpp"

#include <algorithm>
#include <cmath>

namespace ways::anydice {

void Approximation::Results::note(const Value& dice, const exact::Count& ways) {
    if (dice.is_empty_die()) dropped_ways += ways;
    worst = std::max(worst, dice.doubt());
}

Doubt Approximation::Results::doubt(Doubt of_arguments, const exact::Count& total) const {
    if (dropped_ways == total) return 0;
    if (dropped_ways == 0 || of_arguments == 0) return of_arguments + worst;
    const double kept_bits =
        exact::bits_of(exact::limbs_of(total - dropped_ways)) - exact::bits_of(exact::limbs_of(total));
    return 2 * of_arguments * std::exp2(static_cast<Doubt>(-kept_bits)) + worst;
}

Value with_doubt(const Value& dice, Doubt doubt, Budget& budget) {
    const auto& [count, die] = dice.pool();
    Doubt of_one_die = 0;
    Value result(exact::Pool{count, exact::with_narrow_counts(die, of_one_die, budget)});
    result.dice().doubt =
        die.empty() ? 0 : std::min<Doubt>(1, doubt + static_cast<Doubt>(count) * of_one_die);
    return result;
}

}  // namespace ways::anydice
