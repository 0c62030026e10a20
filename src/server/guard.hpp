#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/address.hpp"
#include "server/request.hpp"

namespace ways::server {

/// Whether `text` is a host's name or address as a URL has it, with no scheme, port or path.
bool is_host(std::string_view text);

/// Turns away what a page of another site sends through its visitor's browser: openly, which shows in Origin,
/// or by pointing its own name at this machine, which shows in Host.
std::optional<Refusal> check_site(const Request& request, const Address& bound,
                                  std::span<const std::string> allowed_hosts);

}  // namespace ways::server
