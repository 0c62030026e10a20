// Text as one integer: 21 bits to a character, the first in the lowest bits.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ways::funciton::machine {

constexpr std::size_t character_bits = 21;

/// Up to 32 bits of a magnitude, from bit `offset` up.
std::uint32_t bits_at(const mpz_class& value, std::size_t offset, std::size_t count);

/// Builds an integer from its lowest bits up, in linear time.
class BitWriter {
public:
    /// `bits` must fit in `count` bits, which are at most 32.
    void append(std::uint32_t bits, std::size_t count);
    std::size_t size() const { return size_; }
    mpz_class integer() const;

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

mpz_class encode_string(std::string_view utf8);

/// As UTF-8. Older drawings end their output with -1 in place of 0, so either will do. Throws if the integer
/// is not a string.
std::string decode_string(const mpz_class& value);

}  // namespace ways::funciton::machine
