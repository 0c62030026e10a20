// Fair dice, thrown rather than counted.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ways::exact {

/// Mulberry32. The same seed gives the same sides in every release, and a few sides give the seed away.
class SeededDice {
public:
    explicit SeededDice(std::uint32_t seed) : state_(seed) {}

    std::uint32_t draw() {
        state_ += 0x6D2B79F5;
        std::uint32_t mixed = (state_ ^ (state_ >> 15)) * (state_ | 1);
        mixed ^= mixed + (mixed ^ (mixed >> 7)) * (mixed | 61);
        return mixed ^ (mixed >> 14);
    }

    /// From 0 to `sides - 1`, by one draw. `sides` is at most 2^32.
    std::uint64_t side(std::uint64_t sides) { return draw() * sides >> 32; }

private:
    std::uint32_t state_;
};

/// The system's generator, without bias.
class SecureDice {
public:
    /// From 0 to `sides - 1`. Throws `std::system_error` if the system has no generator.
    std::uint64_t side(std::uint64_t sides);

private:
    std::array<std::uint64_t, 32> words_{};
    std::size_t left_ = 0;
};

}  // namespace ways::exact
