#include "anydice/merging/operations.hpp"

#include <algorithm>

namespace ways::anydice::merging {

Symbolic Operations::lifted(const Value& value) {
    if (!value.is_set()) return {};
    if (value.is_number()) return number_of({fitted(value.number())});
    if (value.is_dice()) return {Symbolic::Kind::other, deferrals.tag_of(value)};
    List list;
    list.elements.reserve(value.items().size());
    for (const Outcome item : value.items()) list.elements.push_back({{fitted(item)}});
    return list_of(lists.make(std::move(list)));
}

std::optional<Value> Operations::known(const Symbolic& value) const {
    if (!value.is_list()) {
        if (!value.term.is_constant()) return std::nullopt;
        return value.is_number() ? Value(value.term.offset) : deferrals.value_of(value.term);
    }
    std::vector<Outcome> items;
    for (const auto& [item, times] : value.list->elements) {
        if (!item.is_constant() || times != Term{1}) return std::nullopt;
        items.push_back(item.offset);
    }
    return Value::sequence_of(items, context_.budget);
}

Term Operations::total(const Symbolic& value) {
    if (value.is_other()) throw Unmergeable{"dice stand where a number should"};
    return value.is_number() ? value.term : lists.total(*value.list);
}

SharedList Operations::listed(const Symbolic& value) {
    if (value.is_list()) return value.list;
    if (value.is_number()) return lists.make({{{value.term}}, List::Order::falling});
    const std::optional<Value> dice = known(value);
    if (!dice) throw Unmergeable{"a sequence is made of dice that depend on the roll"};
    return lifted(Value::sequence_of(sum_of(*dice, context_).outcomes(), context_.budget)).list;
}

Term Operations::tag_of(const Symbolic& value) {
    return value.is_other() ? value.term : deferrals.defer(Deferrals::Action::pass, {&value, 1});
}

Symbolic Operations::select(const Term& flag, const Symbolic& yes, const Symbolic& no) {
    if (flag.is_constant()) return flag.offset != 0 ? yes : no;
    if (yes.kind == Symbolic::Kind::unreadable || no.kind == Symbolic::Kind::unreadable) return {};
    if (yes.is_number() && no.is_number()) return number_of(algebra.select(flag, yes.term, no.term));
    if (yes.is_list() && no.is_list()) return list_of(lists.select(flag, yes.list, no.list));
    return {Symbolic::Kind::other, algebra.circuit.select(flag, tag_of(yes), tag_of(no))};
}

std::optional<Symbolic> Operations::apply(const Expression& origin, const Builtin* builtin,
                                          std::span<Symbolic> operands) {
    const bool makes_dice = origin.kind == Expression::Kind::infix && origin.infix == Infix::dice;
    if (!makes_dice && std::ranges::none_of(operands, &Symbolic::is_other)) {
        if (origin.kind == Expression::Kind::infix)
            return number_of(on_numbers(origin.infix, operands[0], operands[1]));
        if (auto result =
                builtin != nullptr ? on_numbers(*builtin, operands) : on_numbers(origin.prefix, operands[0]))
            return result;
    }
    cut_down(origin, builtin, operands);
    std::vector<Value> values;
    for (const Symbolic& operand : operands) {
        std::optional<Value> value = known(operand);
        if (!value) return std::nullopt;
        values.push_back(std::move(*value));
    }
    return lifted(deferrals.operate(origin, values));
}

// Drops the order of a list of faces, and all but the sum of a list that is summed, so that more rolls stay
// together.
void Operations::cut_down(const Expression& origin, const Builtin* builtin, std::span<Symbolic> operands) {
    for (std::size_t index = 0; index < operands.size(); ++index) {
        const bool is_faces =
            origin.kind == Expression::Kind::prefix
                ? origin.prefix == Prefix::die
                : origin.kind == Expression::Kind::infix && origin.infix == Infix::dice && index == 1;
        if (is_faces && operands[index].is_list())
            operands[index] = list_of(lists.by_value(operands[index].list));
        bool is_summed = builtin != nullptr && builtin->types[index] != ParameterType::sequence;
        if (origin.kind == Expression::Kind::infix && origin.infix != Infix::at) {
            // Beside what may not be dice, a list may be compared element by element.
            const bool is_compared = orders_of(origin.infix) != 0 && !operands[1 - index].term.is_constant();
            is_summed = origin.infix == Infix::dice ? index == 0 : !is_compared;
        }
        if (is_summed && operands[index].is_list())
            operands[index] = list_of(listed(number_of(total(operands[index]))));
    }
}

std::optional<Symbolic> Operations::on_numbers(Prefix prefix, const Symbolic& value) {
    switch (prefix) {
        case Prefix::die: return std::nullopt;
        case Prefix::plus: return value;
        case Prefix::minus: return number_of(scaled(total(value), -1));
        case Prefix::logical_not: return number_of(negation(algebra.truth(total(value))));
        case Prefix::length: break;
    }
    if (value.is_list()) return number_of(lists.length(*value.list));
    const Term size = algebra.highest(value.term, scaled(value.term, -1));
    Term digits{1};
    for (exact::WideOutcome power = 10; power <= algebra.circuit.bounds(size).high; power *= 10) {
        digits = algebra.add(digits, algebra.compare(orders_of(Infix::at_least), size, {fitted(power)}));
    }
    return number_of(digits);
}

Term Operations::digit(const Term& position, const Term& number) {
    const bool highest_first = context_.settings.highest_first;
    const auto table = algebra.tabulated(
        [&](Outcome at, Outcome of) { return digit_at(at, of, highest_first); }, position, number);
    if (table) return *table;
    // The digits from the lowest; past the highest they are 0.
    const auto [low, high] = algebra.circuit.bounds(number);
    std::vector<Term> digits;
    Term rest = number;
    for (Outcome place = digit_count(std::max(-low, high)); place > 0; --place) {
        const Term above = algebra.apply(Infix::divide, rest, {10});
        digits.push_back(algebra.highest({-9}, algebra.lowest({9}, algebra.add(rest, scaled(above, -10)))));
        rest = above;
    }
    if (!highest_first) return algebra.circuit.pick(position, digits);
    return algebra.circuit.pick(
        algebra.add(on_numbers(Prefix::length, number_of(number))->term, scaled(position, -1, 1)), digits);
}

Term Operations::on_numbers(Infix infix, const Symbolic& left, const Symbolic& right) {
    if (infix == Infix::at) {
        const auto at = [&](const Term& position) {
            return right.is_list() ? lists.at(position, *right.list) : digit(position, right.term);
        };
        return left.is_list() ? lists.sum_over(*left.list, at) : at(left.term);
    }
    const Orders orders = orders_of(infix);
    if (orders == 0 || (left.is_number() && right.is_number()))
        return algebra.apply(infix, total(left), total(right));
    if (left.is_list() && right.is_list()) return lists.compare(orders, *left.list, *right.list);
    return left.is_list() ? lists.count(orders, *left.list, right.term)
                          : lists.count(turned_round(orders), *right.list, left.term);
}

std::optional<Symbolic> Operations::on_numbers(const Builtin& builtin, std::span<const Symbolic> arguments) {
    // A list given for a number makes the result a die.
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (builtin.types[index] == ParameterType::number && arguments[index].is_list()) return std::nullopt;
    }
    const Symbolic& first = arguments.front();
    const Symbolic& last = arguments.back();
    constexpr Orders equal = orders_of(Infix::equal);
    switch (builtin.name) {
        case Builtin::Name::absolute: return number_of(algebra.highest(first.term, scaled(first.term, -1)));
        case Builtin::Name::higher: return number_of(algebra.highest(first.term, last.term));
        case Builtin::Name::lower: return number_of(algebra.lowest(first.term, last.term));
        case Builtin::Name::maximum: return number_of(total(first));
        case Builtin::Name::contains:
            return number_of(algebra.truth(lists.count(equal, *listed(first), last.term)));
        case Builtin::Name::sort:
            return list_of(lists.sorted(listed(first), context_.settings.highest_first));
        case Builtin::Name::count: {
            SharedList values = listed(first);
            SharedList among = listed(last);
            if (values->elements.size() > among->elements.size()) std::swap(values, among);
            return number_of(lists.sum_over(
                *values, [&](const Term& value) { return lists.count(equal, *among, value); }));
        }
        case Builtin::Name::reverse: {
            const SharedList list = listed(first);
            return select(algebra.truth(lists.length(*list)), list_of(lists.reversed(list)), number_of({0}));
        }
        default: return std::nullopt;
    }
}

}  // namespace ways::anydice::merging
