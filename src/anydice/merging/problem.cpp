#include "anydice/merging/problem.hpp"

#include <algorithm>

#include "anydice/merging/rewriter.hpp"
#include "exact/combine.hpp"

namespace ways::anydice::merging {
namespace {

/// If most dice of a pool add the same function of their face to a sum, takes that pool's dice out of its
/// `terms` and adds what stands for them in `to` to `taken`: a tally, and what the other dice add
/// differently.
void take_tally(std::span<Term* const> terms, std::int64_t pool, std::int64_t count, Algebra& algebra,
                Circuit& to, std::vector<Term>& taken) {
    const std::size_t faces = algebra.tables[algebra.circuit.unknown_of(terms[0]->node).table].size();
    std::vector<std::vector<Outcome>> added(count, std::vector<Outcome>(faces));
    for (const Term* term : terms) {
        const Unknown die = algebra.circuit.unknown_of(term->node);
        const std::span<const Outcome> table = algebra.tables[die.table];
        std::vector<Outcome>& values = added[die.place];
        for (std::size_t face = 0; face < faces; ++face)
            values[face] = fitted(exact::WideOutcome{term->scale} * table[face] + values[face]);
    }
    const std::vector<Outcome> usual = added[count / 2];
    if (4 * std::ranges::count(added, usual) <= 3 * count) return;
    for (Term* term : terms) *term = {};
    taken.push_back(algebra.tables.unknown(to, Gate::tally, pool, count, usual));
    for (std::int64_t position = 0; position < count; ++position) {
        if (added[position] == usual) continue;
        std::ranges::transform(added[position], usual, added[position].begin(), std::minus<>());
        taken.push_back(algebra.tables.unknown(to, Gate::die, pool, position, added[position]));
    }
}

Term take_tallies(std::span<Term> terms, Algebra& algebra, const Plan& plan, Circuit& to, Budget& budget) {
    std::map<std::int64_t, std::vector<Term*>> by_pool;
    for (Term& term : terms) {
        if (algebra.circuit[term.node].gate == Gate::die)
            by_pool[algebra.circuit.unknown_of(term.node).pool].push_back(&term);
    }
    std::vector<Term> taken;
    for (const auto& [pool, dice] : by_pool) {
        const auto& [count, die] = plan.arguments[pool].pool;
        if (count == 1 || 4 * std::ssize(dice) <= 3 * count) continue;
        budget.require_memory(static_cast<double>(count) * static_cast<double>(die.size() * sizeof(Outcome)));
        budget.spend(4 * dice.size() * die.size());
        take_tally(dice, pool, count, algebra, to, taken);
    }
    return to.sum(taken);
}

/// Children have lower numbers than their parents, so one pass downwards finds all that the formula uses.
void note_uses(const Circuit& circuit, const Formula& formula, std::span<Source> sources) {
    std::vector<bool> is_used(circuit.size());
    is_used[formula.number.node] = is_used[formula.tag.node] = true;
    for (NodeId node = circuit.size() - 1; node > 0; --node) {
        if (!is_used[node]) continue;
        const Gate gate = circuit[node].gate;
        if (gate != Gate::die && gate != Gate::tally) {
            for (std::size_t index = 0; index < circuit.arity(node); ++index)
                is_used[circuit.operand(node, index).node] = true;
            continue;
        }
        const Unknown unknown = circuit.unknown_of(node);
        Source& source = sources[unknown.pool];
        source.tables[unknown.table];
        source.first_use = node;
        if (gate == Gate::tally || source.count == 1) continue;
        source.has_positions = true;
        source.lean += static_cast<double>(2 * unknown.place + 1 - source.count);
    }
}

void take_sum(Source& source, const Distribution& die, const Tables& tables, Budget& budget) {
    auto& [table, values] = *source.tables.begin();
    const Distribution sum =
        exact::sum({source.count, exact::with_labels(die, tables[table], budget)}, budget);
    source.count = 1;
    source.is_summed = true;
    values = source.faces = {sum.outcomes().begin(), sum.outcomes().end()};
    for (std::size_t face = 0; face < sum.size(); ++face) source.ways.push_back(sum.ways_at(face));
}

void join_faces(Source& source, const Distribution& die, const Tables& tables, Budget& budget) {
    support::Interner<Outcome> kinds(budget);
    std::vector<Outcome> entries;
    std::vector<std::size_t> joined_of_kind;
    for (std::size_t face = 0; face < die.size(); ++face) {
        budget.spend(100 + 10 * source.tables.size());
        entries.clear();
        for (const auto& table : source.tables) entries.push_back(tables[table.first][face]);
        const std::size_t kind = kinds.intern(entries);
        const bool is_new = kind == joined_of_kind.size();
        if (is_new) joined_of_kind.emplace_back();
        if (is_new || (source.has_positions && joined_of_kind[kind] + 1 != source.ways.size())) {
            joined_of_kind[kind] = source.ways.size();
            source.ways.emplace_back();
            source.faces.push_back(die.outcome(face));
            for (auto& [table, values] : source.tables) values.push_back(tables[table][face]);
        }
        source.ways[joined_of_kind[kind]] += die.ways_at(face);
        if (joined_of_kind[kind] + 1 == source.ways.size()) source.faces.back() = die.outcome(face);
    }
}

}  // namespace

Problem::Problem(Algebra& algebra, const Formula& traced, const Plan& plan, Budget& budget)
    : circuit(-1, budget), sources(plan.arguments.size()), total(plan.total()) {
    const auto same = [&](Gate gate, const Unknown& die) {
        const auto [low, high] = std::ranges::minmax(algebra.tables[die.table]);
        return circuit.unknown(gate, die, {low, high});
    };
    Rewriter copy(algebra.circuit, circuit, same, budget);
    copy.regroup = [&](std::span<Term> terms) { return take_tallies(terms, algebra, plan, circuit, budget); };
    formula = {copy(traced.number), copy(traced.tag)};

    for (std::size_t pool = 0; pool < sources.size(); ++pool)
        sources[pool].count = plan.arguments[pool].pool.count;
    note_uses(circuit, formula, sources);
    for (std::size_t pool = 0; pool < sources.size(); ++pool) {
        Source& source = sources[pool];
        const Distribution& die = plan.arguments[pool].pool.die;
        // Relabelling a die with wide counts may reduce them, and the ways here are all natural.
        const bool has_one_tally =
            source.count > 1 && !source.has_positions && source.tables.size() == 1 && die.width() <= 2;
        (has_one_tally ? take_sum : join_faces)(source, die, algebra.tables, budget);
    }
}

}  // namespace ways::anydice::merging
