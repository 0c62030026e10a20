// How doubt spreads under --approximate.
//
// Dice carry a bound on how far their odds may be from the true ones. A function of independent rolls is off
// by no more than their bounds together. Dropping some results and scaling up the rest scales the bound up
// with them. Which outcomes are possible is never in doubt, so numbers and sequences carry none.
#pragma once

#include "anydice/values/value.hpp"

namespace ways::anydice {

using exact::Doubt;

struct Approximation {
    /// What one expanding call has met.
    struct Results {
        exact::Count dropped_ways;
        Doubt worst = 0;

        /// After its sum has been asked for.
        void note(const Value& dice, const exact::Count& ways);

        /// Of their mixture, if the arguments have `total` ways and so much doubt.
        Doubt doubt(Doubt of_arguments, const exact::Count& total) const;
    };

    Doubt unclaimed = 0;  ///< From narrowing within the present operation.
    Results results;
};

/// The same dice, with narrow counts and `doubt` besides what narrowing adds.
Value with_doubt(const Value& dice, Doubt doubt, Budget& budget);

}  // namespace ways::anydice
