#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace ways::report {

/// Text on its way to a file, a socket or a string, so that no report is ever whole in memory.
class Stream {
public:
    /// `sink` takes the text in blocks, and may throw to end the report.
    explicit Stream(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

    Stream& operator<<(std::string_view text);
    Stream& operator<<(char character) { return *this << std::string_view(&character, 1); }

    /// Hands on what is held back. The destructor does not, since a sink may throw.
    void flush();

private:
    std::function<void(std::string_view)> sink_;
    std::string held_;
};

}  // namespace ways::report
