#pragma once

#include <chrono>

namespace ways::server {

/// The loop reads the clock and hands the time down, so that tests can make it pass.
using Time = std::chrono::steady_clock::time_point;
using Seconds = std::chrono::duration<double>;

}  // namespace ways::server
