#pragma once

#include "notation/syntax/reader.hpp"

namespace ways::notation::syntax {

bool keeps_or_drops(Modifier::Kind kind);
bool adds_dice(Modifier::Kind kind);

/// Turns the modifiers of `pool` from the order written into the order in which the dialect applies them, and
/// merges those that it reads as one.
void put_in_order(Reader& reader, Phrase& pool);

}  // namespace ways::notation::syntax
