// The rules of the language's own junctions.
#pragma once

#include <cstddef>

#include "funciton/machine/machine.hpp"

namespace ways::funciton::machine {

/// The bits of the magnitude; 0 for 0.
inline std::size_t bit_length(const mpz_class& value) {
    return value == 0 ? 0 : mpz_sizeinbase(value.get_mpz_t(), 2);
}

/// Negative, zero or positive, as the known `a` is below, at or above the known `b`.
inline int compare(Machine& m, Wire a, Wire b) {
    if (a->is_small() && b->is_small()) return (a->small > b->small) - (a->small < b->small);
    if (a->is_small()) return -sgn(m.integer(b));
    if (b->is_small()) return sgn(m.integer(a));
    return cmp(m.integer(a), m.integer(b));
}

/// `value` shifted left, or right and rounded down if `places` is negative.
mpz_class shifted(Machine& m, const mpz_class& value, const mpz_class& places);

Wire same(Machine& m, Wire a, Wire, Wire);
Wire nand(Machine& m, Wire a, Wire b, Wire);
Wire shift_left(Machine& m, Wire a, Wire b, Wire);
Wire less(Machine& m, Wire a, Wire b, Wire);

/// One wire of a bundle.
template <std::size_t Index>
Wire part(Machine& m, Wire bundle, Wire, Wire) {
    return m.waits_for(bundle) ? nullptr : bundle->operands[Index];
}

}  // namespace ways::funciton::machine
