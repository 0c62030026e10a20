#include "server/listener.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <system_error>

namespace ways::server {
namespace {

void turn_on(const Descriptor& socket, int level, int option) {
    const int on = 1;
    setsockopt(socket.number(), level, option, &on, sizeof on);
}

}  // namespace

Listener::Listener(const Address& address, std::uint16_t port)
    : address_(address), socket_(socket(address.is_v6 ? AF_INET6 : AF_INET, SOCK_STREAM, 0)) {
    if (!socket_) throw std::system_error(errno, std::generic_category());
    turn_on(socket_, SOL_SOCKET, SO_REUSEADDR);

    sockaddr_in v4{};
    v4.sin_family = AF_INET;
    v4.sin_port = htons(port);
    std::memcpy(&v4.sin_addr, address.bytes.data(), sizeof v4.sin_addr);
    sockaddr_in6 v6{};
    v6.sin6_family = AF_INET6;
    v6.sin6_port = htons(port);
    std::memcpy(&v6.sin6_addr, address.bytes.data(), sizeof v6.sin6_addr);

    auto* place = address.is_v6 ? reinterpret_cast<sockaddr*>(&v6) : reinterpret_cast<sockaddr*>(&v4);
    socklen_t size = address.is_v6 ? sizeof v6 : sizeof v4;
    if (bind(descriptor(), place, size) != 0 || listen(descriptor(), SOMAXCONN) != 0 ||
        getsockname(descriptor(), place, &size) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    port_ = ntohs(address.is_v6 ? v6.sin6_port : v4.sin_port);
}

std::string Listener::url() const {
    const std::string loopback = address_.is_v6 ? "[::1]" : "127.0.0.1";
    return "http://" + (address_.is_wildcard() ? loopback : address_.text()) + ":" + std::to_string(port_) +
           "/";
}

Descriptor Listener::accept() const {
    Descriptor client(::accept(descriptor(), nullptr, nullptr));
    if (client) turn_on(client, IPPROTO_TCP, TCP_NODELAY);
    return client;
}

}  // namespace ways::server
