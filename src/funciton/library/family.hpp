// What the families of the library share.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "funciton/machine/machine.hpp"
#include "funciton/machine/primitives.hpp"

namespace ways::funciton::library {

using machine::bit_length;
using machine::compare;
using machine::Machine;
using machine::shifted;
using machine::Wire;

/// Ports are directions of travel, `u`, `r`, `d` or `l`: the inputs in the order in which the rules take
/// them, and the outputs in the order of the rules.
struct Entry {
    std::string_view name;
    std::string_view inputs;
    std::string_view outputs;
    machine::NativeRules rules;
};

std::span<const Entry> logic_family();
std::span<const Entry> arithmetic_family();
std::span<const Entry> string_family();
std::span<const Entry> list_family();
std::span<const Entry> sequence_family();
std::span<const Entry> arrangement_family();

Wire choose(Machine& m, Wire condition, Wire yes, Wire no);
Wire equal(Machine& m, Wire a, Wire b, Wire);
Wire plus(Machine& m, Wire a, Wire b, Wire);
Wire times(Machine& m, Wire a, Wire b, Wire);
Wire increment(Machine& m, Wire a, Wire, Wire);
Wire decrement(Machine& m, Wire a, Wire, Wire);
Wire list_prepend(Machine& m, Wire list, Wire element, Wire);
Wire sequence_concat(Machine& m, Wire first, Wire second, Wire);
Wire sequence_map(Machine& m, Wire sequence, Wire function, Wire);
Wire sequence_omit(Machine& m, Wire sequence, Wire index, Wire);

/// The first result of a lambda, unevaluated.
inline Wire applied_to(Machine& m, Wire function, Wire argument) {
    return m.results(function, argument)[0];
}

/// A lazy sequence is 0 if it is empty, and otherwise a lambda whose results are its head and its tail.
inline Wire cons(Machine& m, Wire head, Wire tail) {
    return m.lambda(nullptr, m.bundle(head, tail));
}

/// The head and tail of a collection that is known, and not empty.
using Split = std::array<Wire, 2> (*)(Machine&, Wire);

inline std::array<Wire, 2> split_sequence(Machine& m, Wire sequence) {
    return m.results(sequence, m.number(0));
}
std::array<Wire, 2> split_list(Machine& m, Wire list);

}  // namespace ways::funciton::library
