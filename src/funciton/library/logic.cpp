// Choices, comparisons, bits and composition.
#include <functional>

#include "funciton/library/family.hpp"

namespace ways::funciton::library {
namespace {

Wire second_input(Machine&, Wire, Wire b, Wire) {
    return b;
}

Wire choose_unless(Machine& m, Wire condition, Wire no, Wire yes) {
    return choose(m, condition, yes, no);
}

Wire choose_bits(Machine& m, Wire mask, Wire ones, Wire zeros) {
    if (m.waits_for(mask)) return nullptr;
    if (mask->is_zero()) return zeros;
    if (mask->is_small() && mask->small == -1) return ones;
    if (m.waits_for(ones, zeros)) return nullptr;
    return m.number((m.integer(mask) & m.integer(ones)) | (~m.integer(mask) & m.integer(zeros)));
}

template <class Order>
Wire ordered(Machine& m, Wire a, Wire b, Wire) {
    return m.waits_for(a, b) ? nullptr : m.truth(Order()(compare(m, a, b), 0));
}

/// The lower bound is evaluated only if the upper one holds.
template <class Lower, class Upper, bool Inside>
Wire in_range(Machine& m, Wire low, Wire value, Wire high) {
    if (m.waits_for(high, value)) return nullptr;
    if (!Upper()(compare(m, value, high), 0)) return m.truth(!Inside);
    return m.waits_for(low) ? nullptr : m.truth(Lower()(compare(m, low, value), 0) == Inside);
}

Wire exclusive_or(Machine& m, Wire a, Wire b, Wire) {
    if (m.waits_for(a, b)) return nullptr;
    if (a->is_small() && b->is_small()) return m.number(a->small ^ b->small);
    return m.number(m.integer(a) ^ m.integer(b));
}

Wire shift_right(Machine& m, Wire a, Wire b, Wire) {
    if (m.waits_for(a, b)) return nullptr;
    if (a->is_small() && b->is_small() && b->small >= 0 && b->small < 64)
        return m.number(a->small >> b->small);
    return m.number(shifted(m, m.integer(a), -m.integer(b)));
}

Wire composition_body(Machine& m, Wire functions, Wire argument, Wire) {
    Wire inner = applied_to(m, functions->operands[0], argument);
    return m.bundle(applied_to(m, functions->operands[1], inner), m.number(0));
}

Wire compose(Machine& m, Wire first, Wire second, Wire) {
    return m.lambda(composition_body, m.bundle(first, second));
}

using Below = std::less<>;
using AtMost = std::less_equal<>;

constexpr auto logic_entries = std::to_array<Entry>({
    {"·", "rd", "rd", {machine::same, second_input}},
    {"?", "ldr", "d", {choose}},
    {"⁉", "ldr", "d", {choose_unless}},
    {"‽", "ldr", "d", {choose_bits}},
    {"=", "lr", "d", {equal}},
    {"≠", "lr", "d", {ordered<std::not_equal_to<>>}},
    {"<", "lr", "d", {machine::less}},
    {"≤", "lr", "d", {ordered<AtMost>}},
    {">", "lr", "d", {ordered<std::greater<>>}},
    {"≥", "lr", "d", {ordered<std::greater_equal<>>}},
    {"≷", "ldr", "d", {in_range<Below, Below, true>}},
    {"⋛", "ldr", "d", {in_range<AtMost, Below, true>}},
    {"⪌", "ldr", "d", {in_range<AtMost, AtMost, true>}},
    {"⪋", "ldr", "d", {in_range<Below, Below, false>}},
    {"⋚", "ldr", "d", {in_range<AtMost, Below, false>}},
    {"≶", "ldr", "d", {in_range<AtMost, AtMost, false>}},
    {"^", "lr", "d", {exclusive_or}},
    {"<<", "lr", "d", {machine::shift_left}},
    {">>", "lr", "d", {shift_right}},
    {"∘", "lr", "u", {compose}},
});

}  // namespace

Wire choose(Machine& m, Wire condition, Wire yes, Wire no) {
    if (m.waits_for(condition)) return nullptr;
    return condition->is_zero() ? no : yes;
}

Wire equal(Machine& m, Wire a, Wire b, Wire) {
    return ordered<std::equal_to<>>(m, a, b, nullptr);
}

std::span<const Entry> logic_family() {
    return logic_entries;
}

}  // namespace ways::funciton::library
