#pragma once

#include <cstdint>

namespace ways::support {

/// 4 GiB, or half of what the machine or `ulimit -v` allows if that is less.
std::uint64_t default_memory_limit();

/// What one run may use. The comments give the options that the errors name.
struct Limits {
    double seconds = 60;                             ///< --timeout; 0 for no limit
    std::uint64_t memory = default_memory_limit();   ///< --max-memory, in bytes
    std::uint64_t source = std::uint64_t{16} << 20;  ///< --max-source, in bytes
    std::uint64_t nesting = 1'000;                   ///< --max-nesting: brackets and blocks inside each other
    std::uint64_t recursion = 100'000;               ///< --max-recursion: calls inside each other
    std::uint64_t outcomes = 100'000'000;            ///< --max-outcomes: of a die, or in a sequence
    std::uint64_t digits = 1'000'000;                ///< --max-digits: of one count of ways
};

}  // namespace ways::support
