#include "pack/table.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "pack/cells.hpp"
#include "support/suggest.hpp"
#include "support/wording.hpp"

namespace ways::pack {
namespace {

constexpr const char* row_hint = "each line is a key, a tab and a value, such as 42, 0x2A or 0b101010";
constexpr std::size_t lines_sampled = 200;
constexpr double bytes_to_an_entry = 256;

/// Whether the text was meant as a number, rightly or not.
bool looks_numeric(std::string_view text) {
    const std::size_t first = text.find_first_not_of("+-−.$#' ");
    return first != std::string_view::npos && text[first] >= '0' && text[first] <= '9';
}

bool is_data(const std::vector<Cell>& cells) {
    return cells.size() > 1 && looks_numeric(cells[1].text);
}

bool is_comment(const std::vector<Cell>& cells) {
    return cells[0].text.starts_with('#') && !is_data(cells);
}

/// The one that parts the most lines into a key and a number.
char separator_of(std::string_view text, std::span<const support::Span> lines) {
    char best = '\t';
    std::ptrdiff_t most = 0;
    for (const char separator : {'\t', ';', ',', ' '}) {
        const auto parted = std::ranges::count_if(
            lines.first(std::min(lines.size(), lines_sampled)), [&](support::Span line) {
                const std::vector<Cell> cells = cells_in(text, line, separator);
                return is_data(cells) && (separator != ' ' || cells.size() == 2);
            });
        // Spaces also part whatever tabs do, and titles such as "Table 1", so they are the last resort.
        if (parted > most && (separator != ' ' || most == 0)) {
            most = parted;
            best = separator;
        }
    }
    return best;
}

mpz_class value_in(const Cell& cell, const support::Limits& limits) {
    std::string digits = cell.text;
    if (digits.starts_with('-') || digits.starts_with("−")) {
        throw support::program_error("a value cannot be negative", cell.place,
                                     "add the same amount to every value, or write its bits with 0x");
    }
    std::erase_if(digits, [](char letter) { return letter == '_' || letter == ' '; });
    if (digits.starts_with('+')) digits.erase(0, 1);
    const char mark = digits.size() > 2 && digits[0] == '0' ? digits[1] : ' ';
    const int base = mark == 'x' || mark == 'X' ? 16 : mark == 'b' || mark == 'B' ? 2 : 10;
    if (base != 10) digits.erase(0, 2);

    mpz_class value;
    if (!looks_numeric(cell.text) ||
        digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos ||
        value.set_str(digits, base) != 0) {
        throw support::program_error(
            "this value is not a whole number", cell.place,
            "write digits alone, with no point or comma: 1234, 0x4D2 or 0b10011010010");
    }
    if (mpz_sizeinbase(value.get_mpz_t(), 10) > limits.digits + 1) {
        throw support::limit_error("this value is over the limit of " +
                                       support::describe_count(static_cast<double>(limits.digits)) +
                                       " digits; --max-digits raises it",
                                   cell.place);
    }
    return value;
}

Entry entry_in(const std::vector<Cell>& cells, const support::Limits& limits) {
    if (cells.size() == 1) {
        throw support::program_error("this line lacks a key or a value", cells[0].place, row_hint);
    }
    if (cells.size() > 2) {
        throw support::program_error("this line has more than a key and a value", cells[2].place, row_hint);
    }
    if (cells[0].text.find('\0') != std::string::npos) {
        throw support::program_error("a key cannot hold U+0000", cells[0].place);
    }
    return {cells[0].text, value_in(cells[1], limits), cells[1].place};
}

/// Any other line above the data could be a row with a slip in it.
bool is_surely_a_heading(const std::vector<Cell>& cells) {
    return cells[0].text.starts_with("sep=") || (cells.size() == 2 && cells[1].text.size() == 5 &&
                                                 support::edit_distance(cells[1].text, "value") == 0);
}

}  // namespace

Table read_table(const support::Source& source, support::Budget& budget) {
    const std::vector<support::Span> lines = lines_in(source.text);
    const char separator = separator_of(source.text, lines);
    Table table;
    std::unordered_map<std::string, support::Span> places;
    for (const support::Span line : lines) {
        budget.spend(100 + 20 * std::uint64_t{line.end - line.begin});
        budget.require_memory(bytes_to_an_entry * static_cast<double>(places.size() + table.warnings.size()));
        const std::vector<Cell> cells = cells_in(source.text, line, separator);
        if (cells.empty() || is_comment(cells)) continue;
        if (cells.size() == 1 && cells[0].text.starts_with('"')) {
            throw support::program_error("this quote is not closed; a key must stay on one line", line);
        }
        if (table.entries.empty() && !is_data(cells)) {
            if (is_surely_a_heading(cells)) continue;
            table.warnings.push_back({"this line has no value, so it is skipped as a heading", line});
            continue;
        }
        table.entries.push_back(entry_in(cells, budget.limits()));
        const auto [earlier, is_new] = places.emplace(cells[0].text, cells[0].place);
        if (is_new) continue;
        const std::size_t first = support::position_in(source, earlier->second.begin).line;
        throw support::program_error("duplicate key: it is already on line " + std::to_string(first),
                                     cells[0].place);
    }
    if (table.entries.empty()) {
        throw support::program_error("the table has no line with a key and a value",
                                     table.warnings.empty() ? std::nullopt : table.warnings[0].span,
                                     row_hint);
    }
    return table;
}

}  // namespace ways::pack
