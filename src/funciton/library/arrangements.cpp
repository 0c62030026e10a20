// Lazy sequences in other orders and combinations.
#include <algorithm>
#include <vector>

#include "funciton/library/family.hpp"

namespace ways::funciton::library {
namespace {

Wire reversed_onto(Machine& m, Wire sequence, Wire reversed, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return reversed;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(reversed_onto, tail, cons(m, head, reversed));
}

Wire sequence_reverse(Machine& m, Wire sequence, Wire, Wire) {
    return m.later(reversed_onto, sequence, m.number(0));
}

/// A chain is 0 or a bundle of an element, its key and the rest. Unlike lambdas, its links are reclaimed.
Wire keyed_chain(Machine& m, Wire sequence, Wire selector, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.bundle(head, applied_to(m, selector, head), m.later(keyed_chain, tail, selector));
}

/// The links and keys of `chain` are known as far as `cursor`.
template <bool Descending>
Wire sort_chain(Machine& m, Wire chain, Wire cursor, Wire) {
    if (m.waits_for(cursor)) return nullptr;
    if (!cursor->is_zero()) {
        const auto [element, key, rest] = cursor->operands;
        if (m.waits_for(rest)) return nullptr;
        if (cursor == chain && rest->is_zero()) return cons(m, element, rest);
        return m.waits_for(key) ? nullptr : m.later(sort_chain<Descending>, chain, rest);
    }
    std::vector<Wire> links;
    for (Wire link = chain; !link->is_zero(); link = link->operands[2]) links.push_back(link);
    std::ranges::stable_sort(links, [&](Wire a, Wire b) {
        m.budget().spend(10);
        const int order = compare(m, a->operands[1], b->operands[1]);
        return Descending ? order > 0 : order < 0;
    });
    Wire sorted = m.number(0);
    for (std::size_t index = links.size(); index-- > 0;) sorted = cons(m, links[index]->operands[0], sorted);
    return sorted;
}

template <bool Descending>
Wire sequence_sort(Machine& m, Wire sequence, Wire selector, Wire) {
    Wire chain = m.later(keyed_chain, sequence, selector);
    return m.later(sort_chain<Descending>, chain, chain);
}

Wire members_with_key(Machine& m, Wire chain, Wire wanted, Wire) {
    if (m.waits_for(chain)) return nullptr;
    if (chain->is_zero()) return chain;
    const auto [element, key, rest] = chain->operands;
    if (m.waits_for(key, wanted)) return nullptr;
    Wire others = m.later(members_with_key, rest, wanted);
    return compare(m, key, wanted) == 0 ? cons(m, element, others) : others;
}

Wire chain_without_key(Machine& m, Wire chain, Wire unwanted, Wire) {
    if (m.waits_for(chain)) return nullptr;
    if (chain->is_zero()) return chain;
    const auto [element, key, rest] = chain->operands;
    if (m.waits_for(key, unwanted)) return nullptr;
    Wire others = m.later(chain_without_key, rest, unwanted);
    return compare(m, key, unwanted) == 0 ? others : m.bundle(element, key, others);
}

Wire groups_of_chain(Machine& m, Wire chain, Wire, Wire) {
    if (m.waits_for(chain)) return nullptr;
    if (chain->is_zero()) return chain;
    const auto [element, key, rest] = chain->operands;
    Wire group = cons(m, key, cons(m, element, m.later(members_with_key, rest, key)));
    return cons(m, group, m.later(groups_of_chain, m.later(chain_without_key, rest, key)));
}

Wire sequence_group(Machine& m, Wire sequence, Wire selector, Wire) {
    return m.later(groups_of_chain, m.later(keyed_chain, sequence, selector));
}

Wire all_pairs(Machine& m, Wire first, Wire second, Wire function) {
    if (m.waits_for(first)) return nullptr;
    if (first->is_zero()) return first;
    const auto [head, tail] = split_sequence(m, first);
    Wire row = m.later(sequence_map, second, applied_to(m, function, head));
    return m.later(sequence_concat, row, m.later(all_pairs, tail, second, function));
}

Wire each_prefixed(Machine& m, Wire sequences, Wire value, Wire) {
    if (m.waits_for(sequences)) return nullptr;
    if (sequences->is_zero()) return sequences;
    const auto [head, tail] = split_sequence(m, sequences);
    return cons(m, cons(m, value, head), m.later(each_prefixed, tail, value));
}

Wire sequence_permutations(Machine& m, Wire sequence, Wire, Wire);

/// Those that start with an element of `rest`, which is `whole` from `index` on.
Wire permutations_from(Machine& m, Wire rest, Wire whole, Wire index) {
    if (m.waits_for(rest)) return nullptr;
    if (rest->is_zero()) return rest;
    const auto [head, tail] = split_sequence(m, rest);
    Wire endings = m.later(sequence_permutations, m.later(sequence_omit, whole, index));
    return m.later(sequence_concat, m.later(each_prefixed, endings, head),
                   m.later(permutations_from, tail, whole, m.number(index->small + 1)));
}

Wire sequence_permutations(Machine& m, Wire sequence, Wire, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return cons(m, sequence, sequence);
    return m.later(permutations_from, sequence, sequence, m.number(0));
}

Wire without_and_with(Machine& m, Wire sequences, Wire value, Wire) {
    if (m.waits_for(sequences)) return nullptr;
    if (sequences->is_zero()) return sequences;
    const auto [head, tail] = split_sequence(m, sequences);
    return cons(m, head, cons(m, cons(m, value, head), m.later(without_and_with, tail, value)));
}

Wire subsequences(Machine& m, Wire sequence, Wire, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return cons(m, sequence, sequence);
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(without_and_with, m.later(subsequences, tail), head);
}

constexpr auto arrangement_entries = std::to_array<Entry>({
    {"ɹ", "d", "d", {sequence_reverse}},
    {"ʆ", "lr", "d", {sequence_sort<false>}},
    {"ƪ", "lr", "d", {sequence_sort<true>}},
    {"ɠ", "lr", "d", {sequence_group}},
    {"⊗", "ldr", "d", {all_pairs}},
    {"ƥ", "d", "d", {sequence_permutations}},
    {"ʂ", "d", "d", {subsequences}},
});

}  // namespace

std::span<const Entry> arrangement_family() {
    return arrangement_entries;
}

}  // namespace ways::funciton::library
