#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ways::cli {

/// Calls `refresh` now and after each change to one of the files, until the process is interrupted.
[[noreturn]] void watch(const std::vector<std::string>& paths, const std::function<void()>& refresh);

}  // namespace ways::cli
