// Reading files for the C++ and Python libraries. No route reads one.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "support/budget.hpp"

namespace ways::api {

/// A `std::runtime_error`, so that the reader of games points at the key that named the file.
struct Unreadable : std::system_error {
    Unreadable(int code, const std::filesystem::path& path);
};

/// Throws `Unreadable`, or `support::Error` if the file is longer than the limit on a source.
std::string read_file(const std::filesystem::path& path, support::Budget& budget);

}  // namespace ways::api
