#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "funciton/drawing/error.hpp"
#include "funciton/graph.hpp"
#include "support/budget.hpp"
#include "support/source.hpp"

namespace ways::funciton {

/// The functions that a drawing may call without declaring them. Either member may be left empty.
struct Natives {
    /// Asked once for each name that is called and not declared.
    std::function<std::optional<Signature>(std::string_view name)> find = {};
    /// Asked only to suggest a name in an error.
    std::function<std::vector<std::string>()> names = {};
};

/// Reads and links drawings that hold one program between them. A call means the private function of its own
/// file, or else a public one of any file, or else a native one. Throws a `DrawingError` for a fault at a
/// cell, and a `support::Error` if there is no program or the budget runs out.
Program read_program(std::span<const support::Source> files, const Natives& natives, support::Budget& budget);

}  // namespace ways::funciton
