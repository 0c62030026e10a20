#pragma once

#include <vector>

#include "pack/packing.hpp"
#include "support/source.hpp"

namespace ways::pack {

struct Table {
    std::vector<Entry> entries;  ///< At least one, with distinct keys.
    std::vector<support::Diagnostic> warnings;
};

/// Reads lines of a key and a value, parted by tabs, semicolons, commas or spaces, below any headings.
/// Throws `support::Error`.
Table read_table(const support::Source& source, support::Budget& budget);

}  // namespace ways::pack
