#include "report/report.hpp"

#include "report/chart/charts.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"
#include "report/table.hpp"

namespace ways::report {

void write_report(Stream& out, Outputs outputs, const Style& style) {
    switch (style.format) {
        case Format::table: return write_table(out, outputs, style);
        case Format::json: return write_json(out, outputs, style);
        case Format::csv: return write_csv(out, outputs, style);
        case Format::svg: return write_chart(out, outputs, style.view);
    }
}

}  // namespace ways::report
