// The walks that lists and lazy sequences have in common.
#pragma once

#include "funciton/library/family.hpp"

namespace ways::funciton::library {

template <Split Parts>
Wire fold(Machine& m, Wire items, Wire initial, Wire function) {
    if (m.waits_for(items)) return nullptr;
    if (items->is_zero()) return initial;
    const auto [head, tail] = Parts(m, items);
    return m.later(fold<Parts>, tail, applied_to(m, applied_to(m, function, initial), head), function);
}

template <Split Parts>
Wire first_match_from(Machine& m, Wire items, Wire predicate, Wire index) {
    if (m.waits_for(items)) return nullptr;
    if (items->is_zero()) return m.number(-1);
    const auto [head, tail] = Parts(m, items);
    Wire rest = m.later(first_match_from<Parts>, tail, predicate, m.number(index->small + 1));
    return m.later(choose, applied_to(m, predicate, head), index, rest);
}

template <Split Parts>
Wire first_match(Machine& m, Wire items, Wire predicate, Wire) {
    return m.later(first_match_from<Parts>, items, predicate, m.number(0));
}

/// The predicate is tried from the end backwards.
template <Split Parts>
Wire last_match(Machine& m, Wire items, Wire predicate, Wire) {
    if (m.waits_for(items)) return nullptr;
    if (items->is_zero()) return m.number(-1);
    const auto [head, tail] = Parts(m, items);
    Wire in_tail = m.later(increment, m.later(last_match<Parts>, tail, predicate));
    Wire at_head = m.later(choose, applied_to(m, predicate, head), m.number(0), m.number(-1));
    return m.later(choose, in_tail, in_tail, at_head);
}

}  // namespace ways::funciton::library
