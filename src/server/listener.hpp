#pragma once

#include <cstdint>
#include <string>

#include "server/address.hpp"
#include "server/descriptor.hpp"

namespace ways::server {

class Listener {
public:
    /// Port 0 picks a free one. Throws `std::system_error`.
    Listener(const Address& address, std::uint16_t port);

    const Address& address() const { return address_; }
    int descriptor() const { return socket_.number(); }

    /// Where a browser on this machine finds the page.
    std::string url() const;

    /// The next client; or none, and `errno` says why.
    Descriptor accept() const;

private:
    Address address_;
    Descriptor socket_;
    std::uint16_t port_ = 0;
};

}  // namespace ways::server
