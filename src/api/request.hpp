#pragma once

#include <string>
#include <string_view>

namespace ways::api {

struct Request {
    std::string id = "null";  ///< As JSON. Kept, if it could be read, even when the rest could not.
    std::string program;
    std::string fault;  ///< What is wrong with the request; empty if nothing is.
};

/// Members other than `id` and `program` are ignored.
Request parse_request(std::string_view text);

}  // namespace ways::api
