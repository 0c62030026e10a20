#pragma once

#include "anydice/syntax/tree.hpp"
#include "support/budget.hpp"
#include "support/source.hpp"

namespace ways::anydice {

/// Throws a `support::Error` with a place, a cause and, for a common mistake, a hint with the working line.
/// A program without `output` parses.
Program parse(const support::Source& source, support::Budget& budget);

}  // namespace ways::anydice
