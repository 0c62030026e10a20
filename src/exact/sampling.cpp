#include "exact/sampling.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace ways::exact {

std::uint64_t SecureDice::side(std::uint64_t sides) {
    // The words below this would favour the low sides.
    const std::uint64_t uneven = -sides % sides;
    while (true) {
        if (left_ == 0) {
            if (getentropy(words_.data(), sizeof words_) != 0) {
                throw std::system_error(errno, std::generic_category(), "the system's generator failed");
            }
            left_ = words_.size();
        }
        if (const std::uint64_t word = words_[--left_]; word >= uneven) return word % sides;
    }
}

}  // namespace ways::exact
