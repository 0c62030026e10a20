#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "funciton/graph.hpp"
#include "funciton/machine/heap.hpp"
#include "support/budget.hpp"

namespace ways::funciton::machine {

/// A rule for each output of a native function.
using NativeRules = std::array<Rule, 3>;

/// A box or junction, for errors and the trace.
struct Site {
    Place place;
    std::string_view function;
    std::string_view shape;
    std::uint32_t target = 0;  ///< The function of a call; the routine of a lambda.
};

/// The thunks to make for one call of a function or one invocation of a lambda.
struct Routine {
    /// Where an operand comes from.
    struct Slot {
        enum class From : std::uint8_t { nowhere, argument, step, literal };
        From from = From::nowhere;
        std::uint32_t index = 0;
    };

    struct Step {
        Rule rule = nullptr;  ///< Null for a bundle.
        std::array<Slot, 3> operands{};
        std::uint32_t site = 0;
    };

    std::vector<Step> steps;
    std::vector<Slot> outputs;
};

/// The routines of the functions that have been called so far. A lambda's arguments are its parameter and
/// then what it has captured, which it keeps as a chain of bundles: two wires and the rest.
struct Code {
    std::vector<Routine> routines;
    std::vector<Site> sites;
};

/// Adds a routine for `function` and one for each lambda in it, and gives the index of the first.
std::uint32_t compile(const Program& program, const Function& function, std::span<const NativeRules> natives,
                      bool traced, Code& code, support::Budget& budget);

}  // namespace ways::funciton::machine
