// Tables from tables: Python's operators and the methods of Distribution, as calls of the kernels.
#include <algorithm>

#include "binding/casts.hpp"
#include "binding/work.hpp"
#include "exact/combine.hpp"
#include "exact/draft.hpp"
#include "exact/mixture.hpp"
#include "exact/outcome.hpp"
#include "exact/pool.hpp"

namespace ways::binding {
namespace {

using exact::Count;
using exact::Distribution;
using exact::Outcome;

// The package has refused a divisor of 0 and a negative exponent.
Outcome floor_quotient(Outcome a, Outcome b) {
    if (b == -1) return exact::checked_negate(a);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

Outcome floor_remainder(Outcome a, Outcome b) {
    const Outcome rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Outcome whole_power(Outcome base, Outcome exponent) {
    Outcome result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = exact::checked_multiply(result, base);
        if (exponent > 1) base = exact::checked_multiply(base, base);
    }
    return result;
}

Distribution repeated(const Distribution& count, const Distribution& die, Budget& budget) {
    if (count.size() == 1 && count.min() >= 0) return exact::sum({count.min(), die}, budget);
    return exact::sum_rolled_count(count, die, budget);
}

struct Parts {
    Distribution chosen;
    Distribution others;
};

/// `chosen` ascend. Refuses at once if so many rolls of the die would be past the limits.
Parts parts_of(const Distribution& die, const std::vector<Outcome>& chosen, double rolls, Budget& budget) {
    exact::require_table(static_cast<double>(die.size()), rolls * exact::bits_of(die.total_limbs()), budget);
    const auto is_chosen = [&](Outcome outcome) { return std::ranges::binary_search(chosen, outcome); };
    return {exact::part_of(die, is_chosen, budget), exact::part_of(die, std::not_fn(is_chosen), budget)};
}

Distribution either(const Distribution& first, const Count& first_ways, const Distribution& second,
                    const Count& second_ways, Budget& budget) {
    exact::Mixture mixture;
    mixture.add(first, first_ways, budget);
    mixture.add(second, second_ways, budget);
    return exact::in_lowest_terms(mixture.finish(budget), budget);
}

Distribution exploded(const Distribution& die, const std::vector<Outcome>& chosen, Outcome depth,
                      Budget& budget) {
    if (chosen.size() == 1 && chosen.front() == die.max()) return exact::explode(die, depth, budget);
    const Parts parts = parts_of(die, chosen, static_cast<double>(depth) + 1, budget);
    Distribution chain = die;
    for (Outcome extra = 0; extra < depth; ++extra) {
        budget.spend(1000);
        chain = either(exact::add(parts.chosen, chain, budget), parts.chosen.total(), parts.others,
                       parts.others.total(), budget);
    }
    return chain;
}

Distribution rerolled(const Distribution& die, const std::vector<Outcome>& chosen,
                      std::optional<Outcome> depth, Budget& budget) {
    const Parts parts = parts_of(die, chosen, static_cast<double>(depth.value_or(0)) + 1, budget);
    if (!depth) return parts.others;
    // A chosen outcome stands only if every roll shows one.
    const Count stuck = exact::power(parts.chosen.total(), *depth + 1);
    return either(parts.chosen, stuck, parts.others, exact::power(die.total(), *depth + 1) - stuck, budget);
}

/// Outcome i of `die` becomes a roll of `results[i]`.
Distribution mixed(const Distribution& die, const std::vector<Distribution>& results, Budget& budget) {
    exact::Mixture mixture;
    for (std::size_t index = 0; index < die.size(); ++index) {
        mixture.add(results.at(index), die.ways_at(index), budget);
    }
    return mixture.finish(budget);
}

/// Binds `kernel(arguments…, budget)` as `name(arguments…, limits)`.
template <class... Arguments, class Kernel>
void bind_kernel(nb::module_& module, const char* name, Kernel kernel) {
    module.def(name, [kernel](const Arguments&... arguments, const Limits& limits) {
        return result_of(limits, [&](Budget& budget) { return kernel(arguments..., budget); });
    });
}

template <class Operation>
void bind_operator(nb::module_& module, const char* name, Operation operation) {
    bind_kernel<Distribution, Distribution>(
        module, name, [operation](const Distribution& a, const Distribution& b, Budget& budget) {
            return exact::combine(a, b, operation, budget);
        });
}

Distribution sum_of_end(const std::vector<Distribution>& dice, Outcome keep, bool highest, Budget& budget) {
    std::vector<exact::Pool> pools;
    for (const Distribution& die : dice) {
        if (die.empty()) return {};
        budget.spend(10 * pools.size());
        const auto like = std::ranges::find(pools, die, &exact::Pool::die);
        if (like == pools.end()) {
            pools.push_back({1, die});
        } else {
            ++like->count;
        }
    }
    return highest ? exact::sum_highest(pools, keep, budget) : exact::sum_lowest(pools, keep, budget);
}

}  // namespace

void bind_kernels(nb::module_& module) {
    using Outcomes = std::vector<Outcome>;
    bind_kernel<Distribution, Distribution>(module, "add", exact::add);
    bind_kernel<Distribution, Distribution>(module, "subtract", exact::subtract);
    bind_kernel<Distribution, Distribution>(module, "repeated", repeated);
    bind_operator(module, "multiply", exact::checked_multiply);
    bind_operator(module, "quotient", floor_quotient);
    bind_operator(module, "remainder", floor_remainder);
    bind_operator(module, "power", whole_power);
    bind_operator(module, "bit_and", std::bit_and<>());
    bind_operator(module, "bit_or", std::bit_or<>());
    bind_operator(module, "bit_xor", std::bit_xor<>());
    bind_kernel<Distribution>(module, "negated", exact::negate);
    bind_kernel<Distribution>(module, "magnitude", [](const Distribution& die, Budget& budget) {
        return exact::relabel(die, [](Outcome x) { return x < 0 ? exact::checked_negate(x) : x; }, budget);
    });
    bind_kernel<Count, Count>(module, "trial", exact::trial);
    bind_kernel<Distribution, Outcome, Outcome, Outcome>(
        module, "sum_run",
        [](const Distribution& die, Outcome rolls, Outcome skip, Outcome keep, Budget& budget) {
            return exact::sum_run({rolls, die}, skip, keep, budget);
        });
    bind_kernel<std::vector<Distribution>, Outcome, bool>(module, "sum_of_end", sum_of_end);
    bind_kernel<Distribution, Outcomes, Outcome>(module, "exploded", exploded);
    bind_kernel<Distribution, Outcomes, std::optional<Outcome>>(module, "rerolled", rerolled);
    bind_kernel<Distribution, std::vector<Distribution>>(module, "mixed", mixed);
    bind_kernel<Distribution, Outcomes>(module, "with_labels", exact::with_labels);
}

}  // namespace ways::binding
