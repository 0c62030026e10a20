// A traced formula, with its pools cut down to what it can tell apart.
//
//  - A sum with the same table for every die of a pool does not depend on their order, so it becomes a tally.
//  - Faces that agree in every table are one face, with their ways added. If positions are read, only
//    neighbours may join, so that the order of the dice stays the same.
//  - A pool that is seen through one tally alone is one die: that tally's odds, from a kernel.
#pragma once

#include <map>
#include <vector>

#include "anydice/merging/tracer.hpp"

namespace ways::anydice::merging {

struct Source {
    std::int64_t count = 1;
    std::vector<Outcome> faces;  ///< Ascending: one that each stands for.
    std::vector<exact::Count> ways;
    std::map<std::int64_t, std::vector<Outcome>> tables;  ///< Those that the formula uses, by these faces.
    bool is_summed = false;                               ///< Its tally is now the one die.
    bool has_positions = false;
    double lean = 0;       ///< Above 0 if the positions that are read lie towards the lowest die.
    NodeId first_use = 0;  ///< Orders the pools as the body comes to them.
};

struct Problem {
    Problem(Algebra& algebra, const Formula& traced, const Plan& plan, Budget& budget);

    Circuit circuit;
    Formula formula;
    std::vector<Source> sources;
    exact::Count total;
};

}  // namespace ways::anydice::merging
