#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ways::api {

/// A whole number as people type it: decimal digits of any script, perhaps grouped by commas or underscores
/// in the Western way (1,234,567) or the Indian (12,34,567). Nothing for other text, or beyond 64 bits.
std::optional<std::uint64_t> read_whole_number(std::string_view text);

}  // namespace ways::api
