// server: the workbench's page and the JSON door, over HTTP. One thread moves all the bytes; each request for
// the door runs in a process of its own, so that it can be stopped at once and its faults stay its own.
#pragma once

#include "server/listener.hpp"
#include "server/settings.hpp"

namespace ways::server {

/// Serves until the process ends. It forks, so the process must have no other thread.
[[noreturn]] void serve(const Listener& listener, const Settings& settings);

}  // namespace ways::server
