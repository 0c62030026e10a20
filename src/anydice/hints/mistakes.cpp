#include "anydice/hints/mistakes.hpp"

namespace ways::anydice {

using support::program_error;

support::Error unset_variable(const support::Source&, const Program& program, Variable variable, Span span,
                              const std::vector<Variable>&) {
    return program_error("the variable " + program.variables[variable] + " has no value", span);
}

support::Error unknown_function(const support::Source&, const Program& program, const Expression& call,
                                const std::vector<std::string>&) {
    return program_error("there is no function [" + program.signatures[call.signature] + "]", call.span);
}

support::Error condition_is_no_number(const support::Source&, const Expression& condition, bool is_dice) {
    return program_error(
        std::string("`if` needs a number, but this is ") + (is_dice ? "a die" : "a sequence"),
        condition.span);
}

support::Error loop_is_over_no_sequence(const support::Source&, const Expression& over, bool is_dice) {
    return program_error(
        std::string("`loop` needs a sequence, but this is ") + (is_dice ? "a die" : "a number"), over.span);
}

support::Error nothing_output(const support::Source&, const Program&) {
    return program_error("this program outputs nothing", Span{});
}

}  // namespace ways::anydice
