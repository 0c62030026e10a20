#include <algorithm>

#include "report/columns.hpp"
#include "report/sheet/sheet.hpp"
#include "support/text.hpp"

namespace ways::report {
namespace {

using Role = SheetColumn::Role;

constexpr std::size_t widest_sheet_label = 40;

void write_terminal_table(Stream& out, const SheetTable& table, const Style& style) {
    const std::size_t columns = table.columns.size();
    std::vector<std::vector<std::string>> lines(1, std::vector<std::string>(columns));
    std::vector<std::size_t> widths(columns);
    const auto put = [&](std::size_t column, std::string text) {
        widths[column] = std::max(widths[column], support::display_width(text));
        lines.back()[column] = std::move(text);
    };
    for (std::size_t column = 0; column < columns; ++column) put(column, table.columns[column].heading);
    table.rows([&](const SheetRow& row) {
        lines.emplace_back(columns);
        for (std::size_t column = 0; column < columns; ++column) {
            const Cell& cell = row[column];
            const bool is_text = cell.kind == Cell::Kind::text;
            put(column, is_text ? shortened(cell.words, widest_sheet_label) : cell_text(cell));
        }
    });

    out << '\n' << painted(table.title, bold, style) << '\n';
    for (const std::vector<std::string>& cells : lines) {
        std::string line;
        for (std::size_t column = 0; column < columns; ++column) {
            const Role role = table.columns[column].role;
            if (role == Role::detail) continue;
            const auto align = role == Role::label ? aligned_left : aligned_right;
            line.append("  ").append(align(cells[column], widths[column]));
        }
        line.erase(line.find_last_not_of(' ') + 1);
        out << line << '\n';
    }
    if (!table.note.empty()) write_wrapped(out, table.note, style);
}

}  // namespace

void write_sheet_table(Stream& out, const Sheet& sheet, const Style& style) {
    write_wrapped(out, sheet.title, style, bold);
    write_wrapped(out, sheet.subtitle, style);
    for (const SheetTable& table : sheet.tables) {
        if (!table.lengthy) write_terminal_table(out, table, style);
    }
}

}  // namespace ways::report
