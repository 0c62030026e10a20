#pragma once

#include <span>
#include <string_view>

#include "server/request.hpp"

namespace ways::server {

struct Asset {
    std::string_view name;
    std::string_view digest;
    std::string_view bytes;
};

/// The files of the workbench, or none in a build without it. cmake/embed_page.cmake writes the definition.
std::span<const Asset> embedded_page();

/// Answers a request for one of the page's files. Nothing is ever read from disk.
Response response_from(std::span<const Asset> page, const Request& request);

}  // namespace ways::server
