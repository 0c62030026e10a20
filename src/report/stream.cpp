#include "report/stream.hpp"

namespace ways::report {
namespace {

// What a pipe holds on Linux.
constexpr std::size_t block_bytes = std::size_t{64} << 10;

}  // namespace

Stream& Stream::operator<<(std::string_view text) {
    if (held_.size() + text.size() > block_bytes) flush();
    if (text.size() > block_bytes) {
        sink_(text);
    } else {
        held_ += text;
    }
    return *this;
}

void Stream::flush() {
    if (held_.empty()) return;
    sink_(held_);
    held_.clear();
}

}  // namespace ways::report
