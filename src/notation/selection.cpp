#include "notation/selection.hpp"

#include <set>

#include "exact/combine.hpp"
#include "exact/draft.hpp"
#include "exact/mixture.hpp"
#include "exact/outcome.hpp"
#include "exact/partial_sums.hpp"

namespace ways::notation {
namespace {

using exact::Count;
using exact::Ratio;

/// Some of the rolls: their chance, and what they give.
struct Share {
    Ratio chance = 1;
    Distribution totals = Distribution::certain(0);
};

/// Totals over the rolls in which fewer than `bound` dice are marked. An outcome holds both numbers: the
/// marks are its last digit in base `base_`.
class FewMarks {
public:
    FewMarks(std::span<const Supply> supplies, Number bound, Budget& budget)
        : supplies_(supplies), bound_(bound), base_(exact::checked_multiply(2, bound)), budget_(budget) {
        for (const Supply& supply : supplies) base_ = std::max(base_, supply.most_dice + 1);
    }

    Share totals(const std::function<bool(Number)>& is_marked, const Score& score, Number start) const {
        const auto encode = [&](Number value) {
            return exact::checked_add(exact::checked_multiply(score(value), base_), is_marked(value) ? 1 : 0);
        };
        Share all;
        for (const Supply& supply : supplies_) {
            Share power = bounded({1, supply.total(encode)});
            for (Number count = supply.count; count > 0; count /= 2) {
                if (count % 2 == 1) all = together(all, power);
                if (count > 1) power = together(power, power);
            }
        }
        const auto decode = [&](Number both) {
            return exact::checked_add(start, (both - marks_of(both)) / base_);
        };
        return {all.chance, exact::relabel(all.totals, decode, budget_)};
    }

private:
    Number marks_of(Number both) const { return (both % base_ + base_) % base_; }

    Share bounded(const Share& share) const {
        const Distribution few =
            exact::part_of(share.totals, [&](Number both) { return marks_of(both) < bound_; }, budget_);
        return {few.empty() ? Ratio(0) : share.chance * exact::ratio_of(few.total(), share.totals.total()),
                few};
    }

    Share together(const Share& a, const Share& b) const {
        return bounded({a.chance * b.chance, exact::add(a.totals, b.totals, budget_)});
    }

    std::span<const Supply> supplies_;
    Number bound_;
    Number base_;
    Budget& budget_;
};

/// Chances may be negative, as long as they cancel.
Distribution gathered(std::vector<Share> shares, Budget& budget) {
    std::erase_if(shares, [](const Share& share) { return share.totals.empty(); });
    Count unit = 1;
    for (Share& share : shares) {
        share.chance /= share.totals.total();
        unit = lcm(unit, share.chance.get_den());
    }
    std::map<Number, Count> ways;
    const std::size_t limbs = exact::limbs_of(unit).size();
    for (const auto& [chance, totals] : shares) {
        exact::require_table(static_cast<double>(ways.size() + totals.size()),
                             64 * static_cast<double>(limbs + 10), budget);
        const Count factor = unit / chance.get_den() * chance.get_num();
        for (std::size_t index = 0; index < totals.size(); ++index) {
            budget.spend(100 + exact::product_work(limbs, totals.width()));
            ways[totals.outcome(index)] += factor * totals.ways_at(index);
        }
    }
    return in_lowest_terms(Distribution::of_ways(ways, budget), budget);
}

}  // namespace

// Take the n-th die from the chosen end, and say that it shows t. Then the n end dice are worth n·worth(t),
// plus worth(v) - worth(t) for each die v beyond t, which is a plain sum over the dice. It shows t when fewer
// than n dice lie beyond t, but not fewer than n lie on or beyond it.
Distribution select_by_threshold(std::span<const Supply> supplies, const Modifier& selection,
                                 const Score& worth, Budget& budget) {
    const bool keeps = selection.kind <= ModifierKind::keep_lowest;
    const bool is_top =
        selection.kind == ModifierKind::keep_highest || selection.kind == ModifierKind::drop_highest;
    std::set<Number> values;
    Number most_dice = 0;
    for (const Supply& supply : supplies) {
        supply.total([&](Number value) { return values.insert(value), 0; });
        most_dice = exact::checked_add(most_dice, exact::checked_multiply(supply.count, supply.most_dice));
    }
    const auto nothing = [](Number) { return Number{0}; };
    const Number n = std::min(selection.number, most_dice);
    if (n == 0 || n == most_dice) {
        return FewMarks(supplies, 1, budget).totals(nothing, keeps == (n > 0) ? worth : nothing, 0).totals;
    }

    const FewMarks few(supplies, n, budget);
    std::vector<Share> shares{few.totals([](Number) { return true; }, keeps ? worth : nothing, 0)};
    for (const Number t : values) {
        const auto is_beyond = [&](Number value) { return is_top ? value > t : value < t; };
        const Number level = worth(t);
        const auto score = [&](Number value) {
            if (keeps) return is_beyond(value) ? exact::checked_subtract(worth(value), level) : 0;
            return is_beyond(value) ? level : worth(value);
        };
        const Number start = exact::checked_multiply(keeps ? n : -n, level);
        shares.push_back(few.totals(is_beyond, score, start));
        shares.push_back(
            few.totals([&](Number value) { return value == t || is_beyond(value); }, score, start));
        shares.back().chance *= -1;
    }
    return gathered(std::move(shares), budget);
}

// Goes down the faces; the state is the number of dice that lie above, with what the kept ones among them
// made.
Distribution select_by_faces(const exact::Pool& pool, Run run,
                             const std::function<Distribution(Number)>& worth, Budget& budget) {
    const Distribution& die = pool.die;
    const Number reach = run.skip + run.keep;
    exact::require_table(8 * static_cast<double>(reach),
                         static_cast<double>(pool.count) * exact::bits_of(die.total_limbs()) + 128, budget);
    std::vector<Distribution> totals(reach);
    std::vector<Count> ways(reach);
    totals[0] = Distribution::certain(0);
    ways[0] = 1;
    exact::Mixture result;
    Count ways_below = die.total();
    Count unit = 1;
    for (std::size_t face = die.size(); face-- > 0;) {
        const Count face_ways = die.ways_at(face);
        ways_below -= face_ways;
        std::vector<Distribution> sums{Distribution::certain(0), worth(die.outcome(face))};
        while (std::ssize(sums) <= run.keep) sums.push_back(exact::add(sums.back(), sums[1], budget));
        unit = lcm(unit, sums[1].total());
        const std::vector<Count> closing =
            exact::ways_with_few_others(pool.count - reach, face_ways, ways_below, reach, budget);

        std::vector<exact::Mixture> next_totals(reach);
        std::vector<Count> next_ways(reach);
        for (Number above = 0; above < reach && ways[above] != 0; ++above) {
            const auto total_down_to = [&](Number end) {
                budget.spend(500);
                return exact::add(totals[above], sums[std::max<Number>(0, end - std::max(above, run.skip))],
                                  budget);
            };
            result.add(total_down_to(reach), ways[above] * closing[reach - above], budget);
            Count factor = ways[above];
            for (Number end = above; end < reach && face > 0; ++end) {
                next_totals[end].add(total_down_to(end), factor, budget);
                next_ways[end] += factor;
                factor = factor * face_ways * (pool.count - end) / (end - above + 1);
            }
        }
        for (Number above = 0; above < reach; ++above)
            totals[above] = in_lowest_terms(next_totals[above].finish(budget), budget);
        ways = std::move(next_ways);
    }
    // Count out of all hands, as the kernels do.
    const Distribution odds = in_lowest_terms(result.finish(budget), budget);
    const Count hands = exact::power(die.total(), pool.count) * exact::power(unit, run.keep);
    return exact::add(odds, Distribution::of_ways({{0, hands / odds.total()}}, budget), budget);
}

}  // namespace ways::notation
