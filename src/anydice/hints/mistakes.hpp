// Errors that show only when a program runs, worded to teach.
#pragma once

#include <string>
#include <vector>

#include "anydice/syntax/tree.hpp"
#include "support/source.hpp"

namespace ways::anydice {

/// `known` lists the variables that do have a value there.
support::Error unset_variable(const support::Source& source, const Program& program, Variable variable,
                              Span span, const std::vector<Variable>& known);

/// `built_in` lists the built-in functions as they are written in a hint: "highest NUMBER of DICE".
support::Error unknown_function(const support::Source& source, const Program& program, const Expression& call,
                                const std::vector<std::string>& built_in);

/// The condition of an `if` turned out to be dice, or else a sequence.
support::Error condition_is_no_number(const support::Source& source, const Expression& condition,
                                      bool is_dice);

/// What a loop runs over turned out to be dice, or else a number.
support::Error loop_is_over_no_sequence(const support::Source& source, const Expression& over, bool is_dice);

/// The program ran to its end and put out nothing.
support::Error nothing_output(const support::Source& source, const Program& program);

}  // namespace ways::anydice
