#include "api/route.hpp"

#include <algorithm>

namespace ways::api {

void write_diagnostic(JsonObject& json, const support::Source& source, const support::Diagnostic& diagnostic) {
    json.text("message", diagnostic.message);
    if (const auto& span = diagnostic.span) {
        const support::Position begin = support::position_in(source, span->begin);
        const support::Position end = support::position_in(source, std::max(span->begin, span->end));
        json.whole("line", begin.line);
        json.whole("column", begin.column);
        json.whole("end_line", end.line);
        json.whole("end_column", end.column);
    } else {
        json.key("line") << "null";
        json.key("column") << "null";
    }
    if (!diagnostic.hint.empty()) json.text("hint", diagnostic.hint);
}

void write_warnings(JsonObject& json, const support::Source& source,
                    std::span<const support::Diagnostic> warnings) {
    if (warnings.empty()) return;
    json.objects("warnings", warnings, [&](JsonObject& inner, const support::Diagnostic& warning) {
        write_diagnostic(inner, source, warning);
    });
}

}  // namespace ways::api
