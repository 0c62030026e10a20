// library: Funciton's standard functions as rules of the machine, one file to a family.
#pragma once

#include <vector>

#include "funciton/drawing/read.hpp"
#include "funciton/graph.hpp"
#include "funciton/machine/routine.hpp"

namespace ways::funciton::library {

/// The library as the reader sees it.
Natives natives();

/// The rules of `program.natives`, which must all come from `natives()`.
std::vector<machine::NativeRules> rules_for(const Program& program);

}  // namespace ways::funciton::library
