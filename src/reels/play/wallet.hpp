#pragma once

#include "reels/par.hpp"

namespace ways::reels {

/// Adds a win to the carry, and takes the whole coins out of it.
Count credit_through(Ratio& carry, const Ratio& win);

/// Virtual coins. Whole ones are credited and the rest of a win is carried, so no rounding eats the return.
class Wallet {
public:
    /// Opens with 1,000 coins, or ten of the game's greatest stake if that is more.
    explicit Wallet(const Game& game);

    const Count& balance() const { return balance_; }
    const Ratio& carry() const { return carry_; }

    /// Starts a round by taking its stake, unless that is above the balance or a round is running.
    [[nodiscard]] bool take(std::int64_t stake);

    /// Ends the round, which won `multiplier` stakes, and returns the coins credited.
    Count settle(const Ratio& multiplier);

    /// Between rounds, when the balance is below the least stake.
    bool can_restore() const { return staked_ == 0 && balance_ < least_stake_; }

    /// If it can, sets the balance to what it opened with and keeps the carry.
    [[nodiscard]] bool restore();

private:
    std::int64_t least_stake_;
    Count opening_;
    Count balance_;
    Ratio carry_;
    std::int64_t staked_ = 0;
};

}  // namespace ways::reels
