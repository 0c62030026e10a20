#include "exact/distribution.hpp"

#include <algorithm>

#include "exact/draft.hpp"
#include "exact/outcome_index.hpp"
#include "support/hash.hpp"

namespace ways::exact {

Distribution Distribution::certain(Outcome outcome) {
    auto words = std::make_shared<Limb[]>(3, 1);  // NOLINT(*-avoid-c-arrays)
    words[0] = static_cast<Limb>(outcome);
    Distribution result;
    result.words_ = std::move(words);
    result.size_ = result.width_ = 1;
    return result;
}

Distribution Distribution::uniform(Outcome lowest, Outcome highest, Budget& budget) {
    if (lowest > highest) return {};
    budget.require_outcomes(static_cast<double>(distance(lowest, highest)) + 1);
    const Limb size = distance(lowest, highest) + 1;
    Draft draft(size, {&size, 1}, budget);
    draft.space_outcomes(lowest, 1);
    std::fill_n(draft.counts().limbs, size, 1);
    return draft.finish();
}

Distribution Distribution::of_faces(std::span<const Outcome> faces, Budget& budget) {
    if (faces.empty()) return {};
    const OutcomeIndex index([&](const auto& visit) { visit(faces); }, budget);
    const Limb total = faces.size();
    Draft draft = index.draft({&total, 1}, budget);
    Limb* const counts = draft.counts().limbs;
    for (const Outcome face : faces) ++counts[index.find(face)];
    return draft.finish();
}

Distribution Distribution::of_ways(const std::map<Outcome, Count>& ways, Budget& budget) {
    Count total;
    for (const auto& [outcome, count] : ways) total += count;
    if (total == 0) return {};
    Draft draft(ways.size(), limbs_of(total), budget);
    std::size_t row = 0;
    for (const auto& [outcome, count] : ways) {
        draft.outcomes()[row] = outcome;
        std::ranges::copy(limbs_of(count), draft.counts()[row++]);
    }
    return draft.finish();
}

Count Distribution::ways(Outcome outcome) const {
    const auto all = outcomes();
    const auto found = std::ranges::lower_bound(all, outcome);
    return found != all.end() && *found == outcome ? ways_at(found - all.begin()) : Count();
}

bool Distribution::is_flat() const {
    const Limbs all = all_limbs();
    return empty() || std::ranges::equal(all.subspan(width_), all.first(all.size() - width_));
}

std::size_t Distribution::hash() const {
    // The low limb of each count tells tables apart well enough, and spares reading the rest.
    std::uint64_t hash = size_;
    for (std::size_t index = 0; index < size_; ++index) {
        hash = support::mix_hash(hash,
                                 static_cast<Limb>(outcome(index)) * 0x9E3779B9 + counts()[index * width_]);
    }
    return hash;
}

bool operator==(const Distribution& a, const Distribution& b) {
    return a.words_ == b.words_ || (std::ranges::equal(a.outcomes(), b.outcomes()) &&
                                    std::ranges::equal(a.all_limbs(), b.all_limbs()));
}

bool same_odds(const Distribution& a, const Distribution& b) {
    if (!std::ranges::equal(a.outcomes(), b.outcomes())) return false;
    const Count a_total = a.total();
    const Count b_total = b.total();
    for (std::size_t index = 0; index < a.size(); ++index) {
        if (a.ways_at(index) * b_total != b.ways_at(index) * a_total) return false;
    }
    return true;
}

Distribution in_lowest_terms(const Distribution& die, Budget& budget) {
    if (die.empty()) return die;
    if (die.size() == 1) return Distribution::certain(die.min());
    // The counts at the two ends tend to be the smallest, which makes the first divisor cheap.
    Count common = die.ways_at(die.size() - 1);
    for (std::size_t index = 0; index < die.size() && common != 1; ++index) {
        budget.spend(10 * product_work(die.width(), mpz_size(common.get_mpz_t())));
        mpz_gcd(common.get_mpz_t(), common.get_mpz_t(), CountView(die.limbs_at(index)));
    }
    if (common == 1) return die;

    Count reduced = die.total() / common;
    Draft draft(die.size(), limbs_of(reduced), budget);
    std::ranges::copy(die.outcomes(), draft.outcomes());
    for (std::size_t index = 0; index < die.size(); ++index) {
        budget.spend(product_work(die.width(), mpz_size(common.get_mpz_t())));
        mpz_divexact(reduced.get_mpz_t(), CountView(die.limbs_at(index)), common.get_mpz_t());
        std::ranges::copy(limbs_of(reduced), draft.counts()[index]);
    }
    return draft.finish();
}

}  // namespace ways::exact
