#include "support/suggest.hpp"

#include <algorithm>
#include <numeric>

namespace ways::support {
namespace {

// The distance takes quadratic time, and nobody types a longer name from memory.
constexpr std::size_t longest_name = 100;

bool alike(char a, char b) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
    };
    return lower(a) == lower(b);
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (alike(a[i - 1], b[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::optional<std::size_t> nearest_name(std::string_view typed, const std::vector<std::string>& names) {
    if (typed.size() > longest_name) return std::nullopt;
    std::optional<std::size_t> nearest;
    std::size_t least = longest_name;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto [shorter, longer] = std::minmax({typed.size(), names[index].size()});
        const std::size_t allowed = longer / 3;
        if (longer - shorter > allowed) continue;
        const std::size_t distance = edit_distance(typed, names[index]);
        if (distance <= allowed && distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

}  // namespace ways::support
