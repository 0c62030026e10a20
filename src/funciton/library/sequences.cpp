// Lazy sequences, which may be endless: a rule looks no further along one than its result needs.
#include "funciton/library/family.hpp"
#include "funciton/library/walks.hpp"

namespace ways::funciton::library {
namespace {

Wire singleton(Machine& m, Wire value, Wire, Wire) {
    return cons(m, value, m.number(0));
}

/// Repeats one, two or three values by a ring of lambdas, so that following it takes no memory.
Wire cycle_of(Machine& m, Wire a, Wire b, Wire c) {
    Wire start = m.number(0);
    Wire ring = start;
    for (Wire value : {c, b, a})
        if (value) ring = cons(m, value, ring);
    start->small = ring->small;
    return ring;
}

/// Counts at once where it can, so that no chain of additions builds up.
Wire successor(Machine& m, Wire value) {
    return value->is_known() ? increment(m, value, nullptr, nullptr) : m.later(increment, value);
}

Wire count_from(Machine& m, Wire first, Wire, Wire) {
    return cons(m, first, m.later(count_from, successor(m, first)));
}

Wire counted_range(Machine& m, Wire first, Wire count, Wire) {
    if (m.waits_for(count)) return nullptr;
    if (count->is_zero()) return count;
    return cons(m, first, m.later(counted_range, successor(m, first), m.later(decrement, count)));
}

Wire lazy_cons(Machine& m, Wire head, Wire tail, Wire) {
    return cons(m, head, tail);
}

Wire sequence_filter(Machine& m, Wire sequence, Wire predicate, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    Wire rest = m.later(sequence_filter, tail, predicate);
    return m.later(choose, applied_to(m, predicate, head), m.later(lazy_cons, head, rest), rest);
}

Wire sequence_take(Machine& m, Wire sequence, Wire count, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    if (m.waits_for(count)) return nullptr;
    return count->is_zero() ? count : cons(m, head, m.later(sequence_take, tail, m.later(decrement, count)));
}

Wire sequence_skip(Machine& m, Wire sequence, Wire count, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    if (m.waits_for(count)) return nullptr;
    if (count->is_zero()) return sequence;
    return m.later(sequence_skip, split_sequence(m, sequence)[1], m.later(decrement, count));
}

Wire sequence_append(Machine& m, Wire sequence, Wire value, Wire) {
    return m.later(sequence_concat, sequence, m.later(singleton, value));
}

Wire or_default(Machine& m, Wire sequence, Wire value, Wire) {
    return m.later(choose, sequence, sequence, m.later(singleton, value));
}

Wire sequence_bind(Machine& m, Wire sequence, Wire function, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(sequence_concat, applied_to(m, function, head), m.later(sequence_bind, tail, function));
}

Wire sequence_zip(Machine& m, Wire first, Wire second, Wire function) {
    if (m.waits_for(second)) return nullptr;
    if (second->is_zero()) return second;
    if (m.waits_for(first)) return nullptr;
    if (first->is_zero()) return first;
    const auto [a, a_tail] = split_sequence(m, first);
    const auto [b, b_tail] = split_sequence(m, second);
    return cons(m, applied_to(m, applied_to(m, function, a), b),
                m.later(sequence_zip, a_tail, b_tail, function));
}

Wire first_or(Machine& m, Wire sequence, Wire otherwise, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    return sequence->is_zero() ? otherwise : split_sequence(m, sequence)[0];
}

Wire last_or(Machine& m, Wire sequence, Wire otherwise, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return otherwise;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(last_or, tail, head);
}

Wire element_or(Machine& m, Wire sequence, Wire index, Wire otherwise) {
    return m.later(first_or, m.later(sequence_skip, sequence, index), otherwise);
}

Wire length_from(Machine& m, Wire sequence, Wire count, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return count;
    return m.later(length_from, split_sequence(m, sequence)[1], successor(m, count));
}

Wire sequence_length(Machine& m, Wire sequence, Wire, Wire) {
    return m.later(length_from, sequence, m.number(0));
}

/// A fold that works out each total before it goes on.
template <machine::Rule Combine>
Wire total_from(Machine& m, Wire sequence, Wire total, Wire) {
    if (m.waits_for(total, sequence)) return nullptr;
    if (sequence->is_zero()) return total;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(total_from<Combine>, tail, m.later(Combine, head, total));
}

Wire sequence_sum(Machine& m, Wire sequence, Wire, Wire) {
    return m.later(total_from<plus>, sequence, m.number(0));
}

/// Factors before a 0 are never evaluated.
Wire product_from(Machine& m, Wire sequence, Wire product, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return product;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(product_from, tail, m.later(times, head, product));
}

Wire sequence_product(Machine& m, Wire sequence, Wire, Wire) {
    return m.later(product_from, sequence, m.number(1));
}

template <bool Greatest>
Wire extreme_of_two(Machine& m, Wire a, Wire b, Wire) {
    if (m.waits_for(a, b)) return nullptr;
    return (compare(m, a, b) > 0) == Greatest ? a : b;
}

template <bool Greatest>
Wire sequence_extreme(Machine& m, Wire sequence, Wire, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(total_from<extreme_of_two<Greatest>>, tail, head);
}

Wire sequence_any(Machine& m, Wire sequence, Wire predicate, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return m.truth(false);
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(choose, applied_to(m, predicate, head), m.truth(true),
                   m.later(sequence_any, tail, predicate));
}

Wire sequence_all(Machine& m, Wire sequence, Wire predicate, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return m.truth(true);
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(choose, applied_to(m, predicate, head), m.later(sequence_all, tail, predicate),
                   m.truth(false));
}

Wire sequence_contains(Machine& m, Wire sequence, Wire value, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return m.truth(false);
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(choose, m.later(equal, head, value), m.truth(true),
                   m.later(sequence_contains, tail, value));
}

Wire sequences_equal(Machine& m, Wire first, Wire second, Wire) {
    if (m.waits_for(first, second)) return nullptr;
    if (first->is_zero() || second->is_zero()) return m.truth(first->is_zero() && second->is_zero());
    const auto [a, a_tail] = split_sequence(m, first);
    const auto [b, b_tail] = split_sequence(m, second);
    return m.later(choose, m.later(equal, a, b), m.later(sequences_equal, a_tail, b_tail), m.truth(false));
}

constexpr auto sequence_entries = std::to_array<Entry>({
    {"⌑", "d", "d", {singleton}},
    {"⁞", "d", "d", {cycle_of}},
    {"⸗", "lr", "d", {cycle_of}},
    {"≡", "ldr", "d", {cycle_of}},
    {"♪", "d", "d", {count_from}},
    {"♫", "lr", "d", {counted_range}},
    {"ɱ", "lr", "d", {sequence_map}},
    {"ƒ", "lr", "d", {sequence_filter}},
    {"ȶ", "lr", "d", {sequence_take}},
    {"ʓ", "lr", "d", {sequence_skip}},
    {"ᶗ", "lr", "d", {sequence_omit}},
    {"ʭ", "lr", "d", {sequence_concat}},
    {"ʬ", "lr", "d", {sequence_append}},
    {"ɗ", "rl", "u", {or_default}},
    {"ɓ", "lr", "d", {sequence_bind}},
    {"ʑ", "ldr", "d", {sequence_zip}},
    {"⊷", "lr", "d", {first_or}},
    {"⊶", "lr", "d", {last_or}},
    {"ᶒ", "ldr", "d", {element_or}},
    {"ɕ", "d", "d", {sequence_length}},
    {"ʩ", "ldr", "d", {fold<split_sequence>}},
    {"∑", "d", "d", {sequence_sum}},
    {"∏", "d", "d", {sequence_product}},
    {"⊤", "d", "d", {sequence_extreme<true>}},
    {"⊥", "u", "u", {sequence_extreme<false>}},
    {"∃", "lr", "d", {sequence_any}},
    {"∀", "lr", "d", {sequence_all}},
    {"ƈ", "lr", "d", {sequence_contains}},
    {"⋉", "lr", "d", {first_match<split_sequence>}},
    {"⋊", "lr", "d", {last_match<split_sequence>}},
    {"≛", "lr", "d", {sequences_equal}},
});

}  // namespace

Wire sequence_map(Machine& m, Wire sequence, Wire function, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    return cons(m, applied_to(m, function, head), m.later(sequence_map, tail, function));
}

Wire sequence_concat(Machine& m, Wire first, Wire second, Wire) {
    if (m.waits_for(first)) return nullptr;
    if (first->is_zero()) return second;
    const auto [head, tail] = split_sequence(m, first);
    return cons(m, head, m.later(sequence_concat, tail, second));
}

Wire sequence_omit(Machine& m, Wire sequence, Wire index, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    if (m.waits_for(index)) return nullptr;
    return index->is_zero() ? tail : cons(m, head, m.later(sequence_omit, tail, m.later(decrement, index)));
}

std::span<const Entry> sequence_family() {
    return sequence_entries;
}

}  // namespace ways::funciton::library
