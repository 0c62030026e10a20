#pragma once

#include <span>
#include <string_view>

#include "reels/formula/primes.hpp"

namespace ways::reels::formulas {

struct Call {
    std::int64_t a;
    std::int64_t b;  ///< 0 for a function of one argument.
    Primes& primes;
    support::Budget& budget;
};

/// Operators are functions too, named by their signs.
struct Function {
    std::string_view name;
    bool is_binary;                      ///< If so, a call may have more arguments, joined two at a time.
    std::int64_t (*apply)(const Call&);  ///< Throws a `support::Error` with no place.
};

std::span<const Function> functions();

}  // namespace ways::reels::formulas
