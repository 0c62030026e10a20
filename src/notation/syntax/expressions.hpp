#pragma once

#include "notation/syntax/reader.hpp"

namespace ways::notation::syntax {

/// Reads one expression, and stops at the first thing that cannot be part of it.
Phrase read_expression(Reader& reader);

}  // namespace ways::notation::syntax
