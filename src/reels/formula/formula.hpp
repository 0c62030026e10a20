// The language of steps and curves: integer arithmetic on named values. See docs/formulas.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace ways::reels {

/// Instructions for a stack of integers, so that no formula is too long to be worked out.
struct Formula {
    struct Instruction {
        enum class Kind : std::uint8_t {
            number,    ///< Pushes `operand`.
            variable,  ///< Pushes the variable of that index.
            apply,     ///< Replaces its arguments by the result of the function or operator of that index.
        };

        Kind kind = Kind::number;
        std::int64_t operand = 0;
        support::Span span;
    };

    std::string text;
    support::Span span;
    std::vector<Instruction> code;
};

/// Letters, digits and underscores, beginning with no digit.
bool is_formula_name(std::string_view text);

/// `span` is where `text` stands in the game file, without its quotes. If the two differ in length (the
/// string has escapes), errors point at the whole span.
Formula parse_formula(std::string_view text, support::Span span, std::span<const std::string> variables);

}  // namespace ways::reels
