#include "exact/narrowing.hpp"

#include <algorithm>
#include <cmath>

#include "exact/combine.hpp"
#include "exact/draft.hpp"

namespace ways::exact {
namespace {

// Small tables keep more, since a loop may multiply their doubt many times over.
std::size_t limbs_to_keep(double outcomes) {
    constexpr double limbs_in_a_table = 1 << 16;
    return static_cast<std::size_t>(std::clamp(limbs_in_a_table / outcomes, 3.0, 64.0));
}

}  // namespace

// Dropping the low limbs moves each count by less than one unit, and the total has a nonzero top limb.
Distribution with_narrow_counts(const Distribution& die, Doubt& doubt, Budget& budget) {
    const std::size_t kept = limbs_to_keep(static_cast<double>(die.size()));
    if (die.width() <= kept) return die;
    static constexpr Limb one = 1;
    const auto narrow = [&](std::size_t index) {
        const Limbs top = trimmed(die.limbs_at(index).last(kept));
        return top.empty() ? Limbs(&one, 1) : top;
    };
    std::vector<Limb> total(kept + 1);
    for (std::size_t index = 0; index < die.size(); ++index) add_limbs(total.data(), narrow(index));
    Draft draft(die.size(), total, budget);
    std::ranges::copy(die.outcomes(), draft.outcomes());
    for (std::size_t index = 0; index < die.size(); ++index)
        std::ranges::copy(narrow(index), draft.counts()[index]);
    doubt += std::ldexp(static_cast<Doubt>(die.size()), -64 * static_cast<int>(kept - 1));
    return draft.finish();
}

Distribution sum_with_narrow_counts(const Pool& pool, Doubt& doubt, Budget& budget) {
    if (pool.count <= 1 || pool.die.size() <= 1) return sum(pool, budget);
    const auto count = static_cast<double>(pool.count);
    const double outcomes = count * static_cast<double>(pool.die.size() - 1);
    const std::size_t limbs = limbs_to_keep(outcomes);
    if (count * bits_of(pool.die.total_limbs()) < 64 * static_cast<double>(limbs)) return sum(pool, budget);
    require_table(outcomes, 64 * static_cast<double>(2 * limbs), budget);

    Doubt half_doubt = 0;
    const Distribution half = sum_with_narrow_counts({pool.count / 2, pool.die}, half_doubt, budget);
    doubt += 2 * half_doubt;
    const Distribution even = with_narrow_counts(add(half, half, budget), doubt, budget);
    return pool.count % 2 == 0 ? even : with_narrow_counts(add(even, pool.die, budget), doubt, budget);
}

}  // namespace ways::exact
