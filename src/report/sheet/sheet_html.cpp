#include "report/escaping.hpp"
#include "report/sheet/sheet.hpp"
#include "report/sheet/sheet_chart.hpp"

namespace ways::report {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<style>
body { font: 15px/1.5 'Segoe UI', Helvetica, Arial, sans-serif; color: #1f2933; background: #fff;
       max-width: 880px; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; }
p { color: #616e7c; }
section { overflow-x: auto; }
summary { cursor: pointer; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.6rem; border-bottom: 1px solid #e7eaee; text-align: right; white-space: nowrap; }
th { border-bottom-color: #9aa5b1; }
.label { text-align: left; }
.detail { color: #616e7c; font-size: 13px; white-space: normal; overflow-wrap: anywhere; min-width: 6rem; }
svg { display: block; max-width: 100%; height: auto; margin-top: 1rem; }
@media print { svg, tr { break-inside: avoid; } }
</style>
)";

std::string_view class_of(const SheetColumn& column) {
    if (column.role == SheetColumn::Role::figure) return "";
    return column.role == SheetColumn::Role::label ? R"( class="label")" : R"( class="detail")";
}

void write_html_table(Stream& out, const SheetTable& table) {
    out << "<table>\n<thead><tr>";
    for (const SheetColumn& column : table.columns) {
        out << R"(<th scope="col")" << class_of(column) << '>' << xml_text(column.heading) << "</th>";
    }
    out << "</tr></thead>\n<tbody>\n";
    table.rows([&](const SheetRow& row) {
        out << "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            out << "<td" << class_of(table.columns[column]) << '>' << xml_text(cell_text(row[column]))
                << "</td>";
        }
        out << "</tr>\n";
    });
    out << "</tbody>\n</table>\n";
}

}  // namespace

void write_sheet_html(Stream& out, const Sheet& sheet) {
    const std::string title = xml_text(sheet.title);
    out << page_head << "<title>" << title << "</title>\n</head>\n<body>\n";
    out << "<h1>" << title << "</h1>\n<p>" << xml_text(sheet.subtitle) << "</p>\n";
    for (const SheetTable& table : sheet.tables) {
        out << "<section>\n<h2>" << xml_text(table.title) << "</h2>\n";
        if (table.lengthy) out << "<details>\n<summary>Show the table</summary>\n";
        write_html_table(out, table);
        if (table.lengthy) out << "</details>\n";
        if (!table.note.empty()) out << "<p>" << xml_text(table.note) << "</p>\n";
        for (const SheetChart& chart : table.charts) write_sheet_chart(out, table, chart);
        out << "</section>\n";
    }
    out << "</body>\n</html>\n";
}

}  // namespace ways::report
