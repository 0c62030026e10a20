// The operators on plain numbers.
#pragma once

#include <cstdint>

#include "anydice/syntax/tree.hpp"
#include "exact/outcome.hpp"

namespace ways::anydice {

using exact::Outcome;

/// Which orders of two numbers pass a comparison: bit 0 for less, 1 for equal, 2 for greater.
using Orders = std::uint8_t;

/// 0 for an operator that is no comparison.
constexpr Orders orders_of(Infix infix) {
    switch (infix) {
        case Infix::less: return 0b001;
        case Infix::equal: return 0b010;
        case Infix::at_most: return 0b011;
        case Infix::greater: return 0b100;
        case Infix::unequal: return 0b101;
        case Infix::at_least: return 0b110;
        default: return 0;
    }
}

/// The same test with its sides exchanged.
constexpr Orders turned_round(Orders orders) {
    return static_cast<Orders>((orders & 1) << 2 | (orders & 2) | orders >> 2);
}

constexpr Outcome passes(Orders orders, Outcome a, Outcome b) {
    return orders >> (static_cast<int>(a >= b) + static_cast<int>(a > b)) & 1;
}

inline Outcome divide(Outcome a, Outcome b) {
    return b == 0 ? 0 : b == -1 ? exact::checked_negate(a) : a / b;
}

inline Outcome absolute(Outcome a) {
    return a < 0 ? exact::checked_negate(a) : a;
}

Outcome raise(Outcome base, Outcome exponent);

Outcome digit_count(Outcome number);

/// With the number's sign; 0 out of range.
Outcome digit_at(Outcome position, Outcome number, bool highest_first);

/// Any operator but `@` and `d`.
inline Outcome apply_to_numbers(Infix infix, Outcome a, Outcome b) {
    switch (infix) {
        case Infix::add: return exact::checked_add(a, b);
        case Infix::subtract: return exact::checked_subtract(a, b);
        case Infix::multiply: return exact::checked_multiply(a, b);
        case Infix::divide: return divide(a, b);
        case Infix::power: return raise(a, b);
        case Infix::logical_and: return static_cast<Outcome>(a != 0 && b != 0);
        case Infix::logical_or: return static_cast<Outcome>(a != 0 || b != 0);
        default: return passes(orders_of(infix), a, b);
    }
}

}  // namespace ways::anydice
