#include "report/report.hpp"

#include "report/json.hpp"

namespace ways::report {

void write_report(Stream& out, Outputs outputs, const Style& style) {
    write_json(out, outputs, style);
}

}  // namespace ways::report
