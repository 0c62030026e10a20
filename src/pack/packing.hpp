// pack: a small table as one integer. A key, read as Funciton reads its input, is divided by a modulus that
// leaves every key a remainder of its own, and that remainder says where in the integer its value lies.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/budget.hpp"

namespace ways::pack {

struct Entry {
    std::string key;  ///< UTF-8, without U+0000.
    mpz_class value;  ///< Not negative.
    support::Span value_place = {};
};

struct Packing {
    std::uint64_t modulus = 1;
    std::uint64_t width = 1;  ///< The bits of a slot.
    mpz_class table;          ///< Slot i starts at bit i × width.
};

/// A text as Funciton holds it: 21 bits to a character, the first one lowest.
mpz_class number_of_text(std::string_view text);

/// Packs entries with distinct keys under the smallest modulus that separates them. The width is that of
/// the widest value unless given. Throws `support::Error` for a value that is wider, or at a limit.
Packing pack_entries(const std::vector<Entry>& entries, std::optional<std::uint64_t> width,
                     support::Budget& budget);

/// Any text lands in some slot, whether or not it is a key.
std::uint64_t slot_of(const Packing& packing, std::string_view key);
mpz_class look_up(const Packing& packing, std::string_view key);

}  // namespace ways::pack
