// A packed table as a program that looks its keys up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pack/packing.hpp"

namespace ways::pack {

/// A header for C99 and C++. Its identifiers are made from the letters and digits of `name`.
std::string c_header(const Packing& packing, const std::vector<Entry>& entries, std::string_view name);

/// A Funciton program that prints, in decimal, the value in the slot of its input.
std::string funciton_drawing(const Packing& packing);

/// The same for values that are texts, which it prints as they are. `caption` is the lines of its comment.
std::string funciton_text_drawing(const Packing& packing, const std::vector<std::u32string>& caption);

}  // namespace ways::pack
