#pragma once

#include <span>

#include "exact/rows.hpp"

namespace ways::exact {

struct Term {
    std::size_t exponent;
    Limbs ways;
};

/// Adds the sum over j of `coefficients[j] · p(x)^j · x^(step·(last-j))` to `target`, by Horner's rule. The
/// `terms` of p ascend.
void add_by_horner(Rows target, std::span<const Count> coefficients, std::span<const Term> terms,
                   std::size_t step, support::Budget& budget);

}  // namespace ways::exact
