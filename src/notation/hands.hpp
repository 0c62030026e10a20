// The last resort, for orders of modifiers that have no quicker method: every sorted hand, with its chance.
#pragma once

#include <map>
#include <vector>

#include "notation/die_odds.hpp"

namespace ways::notation {

class Hands {
public:
    /// No dice.
    explicit Hands(Budget& budget) : budget_(&budget) { chances_[{}] = 1; }

    /// One die.
    Hands(const Distribution& die, Budget& budget);

    /// So many dice, after the steps before `end`.
    static Hands thrown(const DieOdds& die, Number count, std::size_t end, Budget& budget);

    Hands beside(const Hands& other) const;

    /// After the steps from `step` to before `end`.
    Hands after(const DieOdds& die, std::size_t step, std::size_t end) const;

    Distribution total(const std::function<Distribution(Number)>& worth) const;

private:
    using Dice = std::vector<Number>;  ///< Highest first.

    Hands none() const;
    Hands certain(Dice dice) const;
    void add(Dice dice, const exact::Ratio& chance);
    void add(const Hands& part, const exact::Ratio& chance);
    Hands after_step(const Dice& dice, const DieOdds& die, std::size_t step,
                     std::map<Number, Hands>& known) const;
    Hands one_after(Number value, const DieOdds& die, std::size_t step) const;

    Budget* budget_;
    std::map<Dice, exact::Ratio> chances_;
};

}  // namespace ways::notation
