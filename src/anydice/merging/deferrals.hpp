// What a body does with dice is not traced. The operation is noted with the terms that it needs, and the
// machine does it at the end, once for each set of operands that can really reach it.
#pragma once

#include <vector>

#include "anydice/merging/lists.hpp"
#include "anydice/world.hpp"

namespace ways::anydice {
class Machine;
}

namespace ways::anydice::merging {

struct Symbolic {
    enum class Kind : std::uint8_t {
        unreadable,  ///< Perhaps unset, or left over from another combination.
        number,
        list,
        other,  ///< `term` is a tag: a known value's number, a deferred node, or a choice among such.
    };

    Kind kind = Kind::unreadable;
    Term term = {};
    SharedList list = nullptr;

    bool is_number() const { return kind == Kind::number; }
    bool is_list() const { return kind == Kind::list; }
    bool is_other() const { return kind == Kind::other; }
};

inline Symbolic number_of(const Term& term) {
    return {Symbolic::Kind::number, term};
}

inline Symbolic list_of(SharedList list) {
    return {Symbolic::Kind::list, {}, std::move(list)};
}

class Deferrals {
public:
    enum class Action : std::uint8_t {
        pass,     ///< Gives its one operand.
        operate,  ///< The operator or the call at `origin`. After a call's arguments come the variables that
                  ///< it reads.
        cut,      ///< A call at the maximum depth.
        last,     ///< Works out all its operands, and gives the last.
    };

    Deferrals(Machine& machine, Circuit& circuit, Budget& budget)
        : machine_(machine), circuit_(circuit), budget_(budget) {}

    /// Never 0.
    Term tag_of(const Value& value);
    const Value& value_of(const Term& known_tag) const { return values_[known_tag.offset]; }

    Term defer(Action action, std::span<const Symbolic> operands, const Expression* origin = nullptr,
               std::int64_t depth = 0);

    /// Does an operator or a built-in function now.
    Value operate(const Expression& origin, std::span<const Value> operands);

    /// Of a tag in a circuit that has no unknowns left. The tag 0 gives an unset value.
    Value evaluate(const Circuit& circuit, const Term& tag);

private:
    struct Shape {
        Symbolic::Kind kind;
        std::size_t elements;
    };
    struct Deferral {
        Action action;
        const Expression* origin;
        std::int64_t depth;
        std::vector<Shape> shapes;
    };

    Value perform(const Deferral& deferral, std::span<Value> operands);

    Machine& machine_;
    Circuit& circuit_;
    Budget& budget_;
    std::vector<Value> values_{1};
    std::vector<Deferral> deferrals_;
};

}  // namespace ways::anydice::merging
