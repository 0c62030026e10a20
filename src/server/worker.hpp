#pragma once

#include <cstdint>
#include <string_view>

#include "server/settings.hpp"

namespace ways::server {

/// What a run's process sends up its pipe: this header, then `size` bytes.
struct Frame {
    enum class Kind : std::uint32_t {
        progress,  ///< One line.
        reply,     ///< A block of the reply.
        end,
    };

    Kind kind = Kind::end;
    std::uint32_t status = 0;  ///< For HTTP; known from the first block of the reply.
    std::uint32_t size = 0;
};

/// The exit status of a run that was refused memory. The command's allocator for GMP uses it too.
constexpr int out_of_memory_status = 3;

/// The life of a newly forked process: it confines itself, answers one request into `pipe`, and exits.
[[noreturn]] void work(int pipe, int server, std::string_view route, std::string_view body,
                       const Settings& settings);

}  // namespace ways::server
