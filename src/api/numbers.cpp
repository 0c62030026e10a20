#include "api/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace ways::api {
namespace {

/// Anything else, such as 1,5 or 0,500, may be a decimal comma or a slip.
bool is_grouping(const std::vector<std::string>& groups) {
    const std::string& first = groups.front();
    if (groups.size() == 1) return true;
    if (first.empty() || first[0] == '0' || groups.back().size() != 3) return false;
    const auto comes_in = [&](std::size_t size) {
        return first.size() <= size &&
               std::all_of(groups.begin() + 1, groups.end() - 1,
                           [&](const std::string& group) { return group.size() == size; });
    };
    return comes_in(3) || comes_in(2);
}

}  // namespace

std::optional<std::uint64_t> read_whole_number(std::string_view text) {
    std::vector<std::string> groups(1);
    for (std::size_t offset = 0; offset < text.size();) {
        const auto [code, bytes] = support::character_at(text, offset);
        offset += bytes;
        if (code == ',' || code == '_') {
            groups.emplace_back();
        } else if (const auto digit = support::digit_value(code)) {
            groups.back() += static_cast<char>('0' + *digit);
        } else {
            return {};
        }
    }
    if (!is_grouping(groups)) return {};
    std::string digits;
    for (const std::string& group : groups) digits += group;
    std::uint64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{}) return {};
    return number;
}

}  // namespace ways::api
