// Finding the name that a user meant.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ways::support {

/// The fewest letters to add, drop, change or swap with a neighbour to make one text the other. Ignores case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// The index of the name most like `typed`, the first among equals; none if no name is within one slip for
/// every three letters.
std::optional<std::size_t> nearest_name(std::string_view typed, const std::vector<std::string>& names);

}  // namespace ways::support
