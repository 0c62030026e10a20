#pragma once

#include <string>

#include "anydice/run.hpp"

namespace ways::api {

/// Where the time for one output went and which methods answered, in lines that are safe for a terminal.
std::string explain(const support::Source& source, const std::string& name,
                    const anydice::Explanation& explanation);

}  // namespace ways::api
