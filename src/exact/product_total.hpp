#pragma once

#include <array>

#include "exact/distribution.hpp"
#include "exact/draft.hpp"

namespace ways::exact {

/// The total of two dice rolled together. Most fit in two words, and then nothing is allocated.
class ProductTotal {
public:
    ProductTotal(const Distribution& a, const Distribution& b, Budget& budget) {
        if (a.width() == 1 && b.width() == 1) {
            add_product(small_.data(), a.total_limbs(), b.total_limbs());
            return;
        }
        require_table(1, 64 * static_cast<double>(a.width() + b.width()), budget);
        budget.spend(product_work(a.width(), b.width()));
        mpz_mul(large_.get_mpz_t(), CountView(a.total_limbs()), CountView(b.total_limbs()));
    }

    Limbs limbs() const { return large_ == 0 ? trimmed(small_) : limbs_of(large_); }

private:
    std::array<Limb, 2> small_{};
    Count large_;
};

}  // namespace ways::exact
