#include "cli/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "api/numbers.hpp"
#include "cli/command.hpp"
#include "support/wording.hpp"

namespace ways::cli {
namespace {

/// Takes a finite number that is not negative from the front of `text`.
std::optional<double> take_amount(std::string_view& text) {
    double amount = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
    if (error != std::errc{} || !std::isfinite(amount) || amount < 0) return {};
    text.remove_prefix(end - text.data());
    return amount;
}

std::optional<double> bytes_in_unit(std::string_view text) {
    std::string unit;
    for (const unsigned char character : text) {
        if (character != ' ') unit += static_cast<char>(std::toupper(character));
    }
    if (unit.empty() || unit == "B") return 1;
    const std::size_t step = std::string_view("KMGT").find(unit[0]);
    unit.erase(0, 1);
    if (step == std::string_view::npos || !(unit.empty() || unit == "B" || unit == "IB")) return {};
    return std::ldexp(1.0, 10 * static_cast<int>(step + 1));
}

}  // namespace

std::uint64_t parse_whole_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
    const std::optional<std::uint64_t> number = api::read_whole_number(text);
    if (number && *number >= least && *number <= most) return *number;
    throw UsageError("a whole number from " + support::describe_count(static_cast<double>(least)) + " to " +
                     support::describe_count(static_cast<double>(most)));
}

std::uint64_t parse_size(std::string_view text, std::uint64_t most) {
    const std::optional<double> amount = take_amount(text);
    const double bytes = amount.value_or(0) * bytes_in_unit(text).value_or(0);
    if (bytes >= 1 && bytes <= static_cast<double>(most)) return static_cast<std::uint64_t>(bytes);
    throw UsageError("a size such as 512M, of at most " + support::describe_bytes(static_cast<double>(most)));
}

double parse_seconds(std::string_view text) {
    const std::optional<double> amount = take_amount(text);
    if (!amount || !(text.empty() || text == "s")) throw UsageError("a number of seconds such as 10 or 0.5");
    return *amount;
}

std::size_t index_of_choice(std::string_view text, const std::vector<std::string_view>& names) {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found != names.end()) return found - names.begin();
    std::string wanted;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) wanted += index + 1 < names.size() ? ", " : " or ";
        wanted += names[index];
    }
    throw UsageError(wanted);
}

}  // namespace ways::cli
