#include "report/escaping.hpp"
#include "report/numerals.hpp"
#include "report/rounding.hpp"
#include "report/sheet/sheet.hpp"

namespace ways::report {
namespace {

std::string csv_cell(const Cell& cell) {
    if (cell.kind == Cell::Kind::text) return csv_field(cell.words);
    if (cell.kind == Cell::Kind::count) return cell.value.get_num().get_str();
    if (cell.kind == Cell::Kind::fraction) return cell_text(cell);
    std::string text;
    append_double(text, nearest_double(cell.value.get_num(), cell.value.get_den()));
    return text;
}

}  // namespace

void write_sheet_csv(Stream& out, const Sheet& sheet) {
    out << csv_field(sheet.title) << '\n' << csv_field(sheet.subtitle) << '\n';
    for (const SheetTable& table : sheet.tables) {
        out << '\n' << csv_field(table.title) << '\n';
        for (const SheetColumn& column : table.columns) {
            out << csv_field(column.heading) << (&column == &table.columns.back() ? '\n' : ',');
        }
        table.rows([&](const SheetRow& row) {
            for (const Cell& cell : row) out << csv_cell(cell) << (&cell == &row.back() ? '\n' : ',');
        });
        if (!table.note.empty()) out << '\n' << csv_field(table.note) << '\n';
    }
}

}  // namespace ways::report
