#pragma once

#include <cstdint>

namespace ways::support {

/// Folds a word into a hash. Every bit of the result depends on every bit of both.
inline std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
    __extension__ using Product = unsigned __int128;
    const Product product = static_cast<Product>((hash ^ word) + 0x2545F4914F6CDD1D) * 0x9E3779B97F4A7C15;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

}  // namespace ways::support
