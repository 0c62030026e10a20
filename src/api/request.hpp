#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/notations.hpp"

namespace ways::api {

struct Request {
    std::string id = "null";  ///< As JSON. Kept, if it could be read, even when the rest could not.
    std::string text;
    std::optional<NotationOptions> notation;  ///< Set if the text is a notation, not a program.
    std::string fault;                        ///< What is wrong with the request; empty if nothing is.
};

/// Members other than `id`, `program`, `notation`, `dialect` and `depth` are ignored.
Request parse_request(std::string_view text);

}  // namespace ways::api
