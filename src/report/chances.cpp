#include "report/chances.hpp"

#include "report/rounding.hpp"

namespace ways::report {

Chances::Chances(const exact::Distribution& die, View view) : die_(&die), view_(view) {
    if (view == View::at_least && !die.empty()) running_ = die.total();
}

exact::Limbs Chances::next() {
    const std::size_t index = index_++;
    if (!is_cumulative(view_)) return die_->limbs_at(index);
    if (view_ == View::at_most) {
        mpz_add(running_.get_mpz_t(), running_.get_mpz_t(), exact::CountView(die_->limbs_at(index)));
    } else if (index > 0) {
        mpz_sub(running_.get_mpz_t(), running_.get_mpz_t(), exact::CountView(die_->limbs_at(index - 1)));
    }
    return exact::limbs_of(running_);
}

Summary summarise(const exact::Moments& moments) {
    return {nearest_double(moments.sum, moments.total),
            nearest_square_root(moments.spread(), moments.total * moments.total)};
}

}  // namespace ways::report
