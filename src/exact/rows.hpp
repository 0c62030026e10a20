// Counts of one width, laid end to end: the coefficients of a polynomial.
//
// No count outgrows its row, so the rows can also be read as one long integer, and one call into GMP adds or
// multiplies them all.
#pragma once

#include <cstddef>
#include <vector>

#include "exact/count.hpp"
#include "support/budget.hpp"

namespace ways::exact {

struct Rows {
    Limb* limbs = nullptr;
    std::size_t size = 0;
    std::size_t width = 0;

    Limb* operator[](std::size_t row) const { return limbs + row * width; }
    Limbs at(std::size_t row) const { return {(*this)[row], width}; }
    Limbs all() const { return {limbs, size * width}; }
    Rows first(std::size_t rows) const { return {limbs, rows, width}; }
    Rows from(std::size_t row) const { return {(*this)[row], size - row, width}; }
};

/// Rows of zeros, counted against the budget.
class RowBuffer {
public:
    RowBuffer(std::size_t size, std::size_t width, support::Budget& budget)
        : lease_(budget.lease(static_cast<double>(size) * static_cast<double>(width * sizeof(Limb)))),
          limbs_(size * width),
          rows_{limbs_.data(), size, width} {}

    const Rows& rows() const { return rows_; }

private:
    support::Lease lease_;
    std::vector<Limb> limbs_;
    Rows rows_;
};

/// A sanitizer does not see what GMP writes, so checked builds read the last limb that it will.
inline void touch_last([[maybe_unused]] const Limb* limbs, [[maybe_unused]] std::size_t size) {
#ifndef NDEBUG
    if (size > 0) [[maybe_unused]]
        const Limb last = *static_cast<const volatile Limb*>(limbs + size - 1);
#endif
}

/// Adds `carry` to the integer at `target`, which has room for the sum.
inline void add_carry(Limb* target, Limb carry) {
    for (; carry != 0; ++target) carry = __builtin_add_overflow(*target, carry, target) ? 1 : 0;
}

/// Adds `a` to the integer at `target`, which has room for the sum.
inline void add_limbs(Limb* target, Limbs a) {
    if (a.size() == 1) return add_carry(target, a[0]);
    a = trimmed(a);
    if (a.empty()) return;
    touch_last(target, a.size());
    add_carry(target + a.size(), mpn_add_n(target, target, a.data(), static_cast<mp_size_t>(a.size())));
}

void add_long_product(Limb* target, Limbs a, Limbs b);

/// Adds `a × b` to the integer at `target`, which has room for the sum.
inline void add_product(Limb* target, Limbs a, Limbs b) {
    if (a.size() != 1 || b.size() != 1) return add_long_product(target, a, b);
    const DoubleLimb sum = static_cast<DoubleLimb>(a[0]) * b[0] + target[0];
    target[0] = static_cast<Limb>(sum);
    add_carry(target + 1, static_cast<Limb>(sum >> 64));
}

/// About how many nanoseconds it takes to multiply integers of so many limbs.
double product_cost(double a, double b);

inline std::uint64_t product_work(std::size_t a, std::size_t b) {
    return a < 32 || b < 32
               ? 4 + a * b
               : static_cast<std::uint64_t>(product_cost(static_cast<double>(a), static_cast<double>(b)));
}

/// Sets `target` to `source × (1 + x + … + x^(faces-1))`. Both have as many rows as the product, and `source`
/// is used up.
void slide_window(Rows target, Rows source, std::size_t faces);

}  // namespace ways::exact
