#include "reels/play/wallet.hpp"

#include <algorithm>

namespace ways::reels {

Count credit_through(Ratio& carry, const Ratio& win) {
    carry += win;
    Count credit = carry.get_num() / carry.get_den();
    carry -= credit;
    return credit;
}

Wallet::Wallet(const Game& game)
    : least_stake_(std::ranges::min(game.stakes)),
      opening_(std::max<Count>(1000, Count(std::ranges::max(game.stakes)) * 10)),
      balance_(opening_) {}

bool Wallet::take(std::int64_t stake) {
    if (staked_ != 0 || stake < 1 || stake > balance_) return false;
    staked_ = stake;
    balance_ -= stake;
    return true;
}

Count Wallet::settle(const Ratio& multiplier) {
    Count credit = credit_through(carry_, staked_ * multiplier);
    staked_ = 0;
    balance_ += credit;
    return credit;
}

bool Wallet::restore() {
    if (!can_restore()) return false;
    balance_ = opening_;
    return true;
}

}  // namespace ways::reels
