// The rules that rolling and counting share.
#pragma once

#include <span>

#include "notation/tree.hpp"

namespace ways::notation {

using ModifierKind = Modifier::Kind;

inline bool is_reroll(const Modifier& modifier) {
    return modifier.kind <= ModifierKind::reroll_once;
}

inline bool is_explosion(const Modifier& modifier) {
    return modifier.kind >= ModifierKind::explode && modifier.kind <= ModifierKind::explode_once;
}

inline bool takes_whole_pool(const Modifier& modifier) {
    return modifier.kind >= ModifierKind::keep_highest;
}

/// The dice from `skip` to `skip + keep` of a pool that is sorted highest first.
struct Run {
    Number skip = 0;
    Number keep = 0;
};

/// What keeping or dropping some of the highest or lowest leaves of `run`.
Run selected(Run run, const Modifier& selection);

/// The die of a pool. A group has none, and its rules never ask.
struct Faces {
    Number first = 0;
    Number step = 1;
    Number sides = 1;

    Number face(Number side) const { return first + side * step; }
    bool passes(const Test& test, Number value) const;

    /// What a die that is left adds to its pool's total.
    Number worth(const Node& pool, Number value) const;

    /// Of a modifier that keeps or drops by a test.
    bool keeps(const Modifier& modifier, Number value) const {
        return passes(modifier.test, value) == (modifier.kind == ModifierKind::keep_passing);
    }
};

/// Throws unless the dice have so many sides.
Faces faces_of(const Node& dice, Number sides);

/// Throws unless there can be so many dice.
void require_count(const Node& dice, Number count);

/// Of a modifier that raises or lowers.
Number clamped(const Modifier& modifier, Number value);

}  // namespace ways::notation
