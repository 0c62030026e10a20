// From shapes whose flow is known to the nodes of the graph.
#pragma once

#include <span>

#include "funciton/drawing/sheet.hpp"

namespace ways::funciton::drawing {

/// A part that is to be the function of the same index.
struct Body {
    const Sheet* sheet = nullptr;
    const Part* part = nullptr;
};

/// Fills in `program.functions` and `program.literals`. A call's `callee` is an index into `bodies`, or
/// counts on past them into `program.natives`.
void lower(std::span<const Body> bodies, Program& program, support::Budget& budget);

}  // namespace ways::funciton::drawing
