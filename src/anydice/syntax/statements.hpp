#pragma once

#include <string_view>

#include "anydice/syntax/tree.hpp"
#include "support/budget.hpp"

namespace ways::anydice::syntax {

/// The grammar alone: `parse` without the limit on size, and without looking for a line that would work.
Program read_program(std::string_view text, support::Budget& budget);

}  // namespace ways::anydice::syntax
