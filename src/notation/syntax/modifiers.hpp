#pragma once

#include "notation/syntax/reader.hpp"

namespace ways::notation::syntax {

/// Reads what follows dice or a group, into `pool`. `leads` is whether the pool begins its expression.
void read_modifiers(Reader& reader, Phrase& pool, bool leads);

}  // namespace ways::notation::syntax
