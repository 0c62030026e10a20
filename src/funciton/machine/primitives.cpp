#include "funciton/machine/primitives.hpp"

#include <algorithm>
#include <cmath>

namespace ways::funciton::machine {

mpz_class shifted(Machine& m, const mpz_class& value, const mpz_class& places) {
    if (value == 0) return 0;
    const std::size_t bits = bit_length(value);
    if (places < 0) {
        if (mpz_cmpabs_ui(places.get_mpz_t(), bits) >= 0) return value < 0 ? -1 : 0;
        return value >> places.get_ui();
    }
    m.make_room(places.fits_ulong_p() ? static_cast<double>(bits) + places.get_d() : HUGE_VAL);
    return value << places.get_ui();
}

Wire same(Machine& m, Wire a, Wire, Wire) {
    return m.waits_for(a) ? nullptr : a;
}

Wire nand(Machine& m, Wire a, Wire b, Wire) {
    if (m.waits_for(a)) return nullptr;
    if (a->is_zero()) return m.number(-1);
    if (m.waits_for(b)) return nullptr;
    if (a->is_small() && b->is_small()) return m.number(~(a->small & b->small));
    return m.number(~(m.integer(a) & m.integer(b)));
}

Wire shift_left(Machine& m, Wire a, Wire b, Wire) {
    if (m.waits_for(a, b)) return nullptr;
    if (a->is_small() && b->is_small()) {
        if (b->small <= 0) return m.number(a->small >> -std::max<std::int64_t>(b->small, -63));
        if (b->small < 64 && (a->small << b->small) >> b->small == a->small)
            return m.number(a->small << b->small);
    }
    return m.number(shifted(m, m.integer(a), m.integer(b)));
}

Wire less(Machine& m, Wire a, Wire b, Wire) {
    return m.waits_for(a, b) ? nullptr : m.truth(compare(m, a, b) < 0);
}

}  // namespace ways::funciton::machine
