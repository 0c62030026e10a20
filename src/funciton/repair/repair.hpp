// Lining up a drawing whose runs of spaces were collapsed, as they are on a web page.
#pragma once

#include <string>
#include <vector>

#include "funciton/drawing/error.hpp"
#include "funciton/drawing/read.hpp"
#include "support/budget.hpp"
#include "support/error.hpp"
#include "support/source.hpp"

namespace ways::funciton {

/// A doubt about a repair, to be shown with `render_at`.
struct Rival {
    Place place;  ///< In the collapsed drawing: a connector that another layout would join differently.
    support::Diagnostic diagnostic;
};

struct Repair {
    std::string text;           ///< The narrowest layout, ending in a line feed.
    std::vector<Rival> rivals;  ///< Empty if no other layout was found.
};

/// Changes nothing but the lengths of runs of spaces; a drawing that is lined up already comes back as it is.
/// With `natives`, layouts whose calls fit their functions go before those that merely join up. Throws a
/// `DrawingError` (in file 0) if no layout fits, and a `support::Error` if the budget runs out.
Repair repair(const support::Source& drawing, support::Budget& budget, const Natives& natives = {});

}  // namespace ways::funciton
