#pragma once

#include <vector>

#include "notation/syntax/reader.hpp"

namespace ways::notation::syntax {

/// Makes a group of `members`, whose brackets cover `span`, and reads its modifiers.
Phrase read_group(Reader& reader, std::vector<Phrase> members, Span span, bool leads);

}  // namespace ways::notation::syntax
