// A die that explodes i times and then shows another face adds i top faces to that face.
#include "exact/outcome_index.hpp"
#include "exact/pool.hpp"

namespace ways::exact {

Distribution explode(const Distribution& die, std::int64_t depth, Budget& budget) {
    if (die.empty() || depth == 0) return die;
    const Outcome top = die.max();
    const Outcome all_tops = checked_add(checked_multiply(depth, top), top);
    if (die.size() == 1) return Distribution::certain(all_tops);
    const double rolls = static_cast<double>(depth) + 1;
    require_table(rolls + static_cast<double>(die.size()), rolls * bits_of(die.total_limbs()), budget);

    // Only the last roll may end on the top face.
    const auto faces_after = [&](std::int64_t tops) { return tops == depth ? die.size() : die.size() - 1; };
    std::vector<Outcome> sums;
    const auto each_chain = [&](const OutcomeIndex::Visitor& visit) {
        for (std::int64_t tops = 0; tops <= depth; ++tops) {
            budget.spend(2 * die.size());
            sums.clear();
            for (const Outcome face : die.outcomes().first(faces_after(tops)))
                sums.push_back(checked_add(tops * top, face));
            visit(sums);
        }
    };
    const OutcomeIndex index(each_chain, budget);

    const Count total = die.total();
    const Count top_ways = die.ways_at(die.size() - 1);
    Count chain_ways = power(total, depth);
    Draft draft = index.draft(limbs_of(chain_ways * total), budget);
    for (std::int64_t tops = 0; tops <= depth; ++tops) {
        for (std::size_t face = 0; face < faces_after(tops); ++face) {
            budget.spend(product_work(draft.counts().width, die.width()));
            add_product(draft.counts()[index.find(tops * top + die.outcome(face))], limbs_of(chain_ways),
                        die.limbs_at(face));
        }
        chain_ways *= top_ways;
        if (tops < depth) mpz_divexact(chain_ways.get_mpz_t(), chain_ways.get_mpz_t(), total.get_mpz_t());
    }
    return draft.finish();
}

}  // namespace ways::exact
