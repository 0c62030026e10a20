#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <utility>

namespace ways::server {

/// Owns a socket or the end of a pipe, which never blocks and is not passed on by `exec`.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {
        if (number < 0) return;
        fcntl(number, F_SETFL, O_NONBLOCK);
        fcntl(number, F_SETFD, FD_CLOEXEC);
    }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    int number() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_ = -1;
};

}  // namespace ways::server
