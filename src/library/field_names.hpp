// The rooms' messages name the command's options. A caller of the library sets fields instead.
#pragma once

#include <string>

#include "support/error.hpp"

namespace ways::library {

/// For the message of a limit alone, since others may quote the user's text.
std::string naming_limits(std::string message);

support::Diagnostic naming_fields(support::Diagnostic diagnostic);

}  // namespace ways::library
