// The operators. Values are whole, except below a rounding function, where a division may be exact.
#pragma once

#include <compare>

#include "notation/tree.hpp"

namespace ways::notation {

/// In lowest terms, with a positive denominator. Its ordering is good for a map, not for sizes.
struct Fraction {
    Number numerator = 0;
    Number denominator = 1;

    auto operator<=>(const Fraction&) const = default;
};

Fraction apply(Node::Kind operation, Fraction a);
Fraction apply(Node::Kind operation, Fraction a, Fraction b);

}  // namespace ways::notation
