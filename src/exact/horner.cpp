#include "exact/horner.hpp"

#include <algorithm>
#include <utility>

namespace ways::exact {
namespace {

bool is_window(std::span<const Term> terms) {
    const auto is_one = [](const Term& term) { return trimmed(term.ways).size() == 1 && term.ways[0] == 1; };
    return terms.size() > 2 && terms.back().exponent - terms.front().exponent + 1 == terms.size() &&
           std::ranges::all_of(terms, is_one);
}

}  // namespace

void add_by_horner(Rows target, std::span<const Count> coefficients, std::span<const Term> terms,
                   std::size_t step, support::Budget& budget) {
    const std::size_t last = coefficients.size() - 1;
    // With no terms the later coefficients count for nothing, and need not fit in a row.
    if (terms.empty()) return add_limbs(target[step * last], limbs_of(coefficients[0]));
    const std::size_t growth = std::max(step, terms.back().exponent);
    const std::size_t length = last * growth + 1;
    const RowBuffer buffer(2 * length, target.width, budget);
    Rows sum = buffer.rows().first(length);
    Rows next = buffer.rows().from(length);
    const bool slides = is_window(terms);

    std::ranges::copy(limbs_of(coefficients[last]), sum[0]);
    for (std::size_t taken = 1, used = 1; taken <= last; ++taken, used += growth) {
        if (slides) {
            budget.spend(2 * used * sum.width);
            const std::size_t lowest = terms.front().exponent;
            const std::size_t rows = used + terms.size() - 1;
            std::fill(next[0], next[lowest], 0);
            std::fill(next[lowest + rows], next[used + growth], 0);
            slide_window(next.from(lowest), sum.first(rows), terms.size());
        } else {
            std::fill(next[0], next[used + growth], 0);
            for (const Term& term : terms) {
                budget.spend(product_work(used * sum.width, term.ways.size()));
                add_product(next[term.exponent], sum.first(used).all(), term.ways);
            }
        }
        add_limbs(next[step * taken], limbs_of(coefficients[last - taken]));
        std::swap(sum, next);
    }
    add_limbs(target.limbs, sum.all());
}

}  // namespace ways::exact
