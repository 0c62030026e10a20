#include "server/address.hpp"

#include <arpa/inet.h>

namespace ways::server {

bool Address::is_loopback() const {
    return is_v6 ? *this == parse_address("::1") : bytes[0] == 127;
}

std::string Address::text() const {
    std::array<char, INET6_ADDRSTRLEN> digits{};
    inet_ntop(is_v6 ? AF_INET6 : AF_INET, bytes.data(), digits.data(), digits.size());
    return is_v6 ? "[" + std::string(digits.data()) + "]" : digits.data();
}

std::optional<Address> parse_address(std::string_view text) {
    if (text == "localhost") text = "127.0.0.1";
    Address address{.is_v6 = text.find(':') != std::string_view::npos};
    if (address.is_v6 && text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    if (text.find('\0') != std::string_view::npos ||
        inet_pton(address.is_v6 ? AF_INET6 : AF_INET, std::string(text).c_str(), address.bytes.data()) != 1) {
        return std::nullopt;
    }
    return address;
}

}  // namespace ways::server
