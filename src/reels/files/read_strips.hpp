#pragma once

#include "reels/files/symbol_table.hpp"

namespace ways::reels::files {

/// The strips of a `reels` key, with every stop equally likely.
std::vector<Strip> read_strips(const Value& reels, SymbolTable& symbols, Reading& reading);

/// Gives the strips the weights of a `weights` key.
void read_weights(const Value& weights, std::vector<Strip>& strips, Reading& reading);

}  // namespace ways::reels::files
