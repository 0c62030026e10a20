#include "api/door.hpp"

#include "library/call.hpp"
#include "library/field_names.hpp"

namespace ways {

std::string answer(std::string_view route, std::string_view request, const Options& options) {
    library::Call call(options, {});
    std::string reply;
    report::Stream out([&](std::string_view text) { reply += text; });
    const api::Verdict verdict = api::answer(route, request, call.program_options(), call.budget(), out);
    out.flush();
    reply.pop_back();
    if (verdict != api::Verdict::limit) return reply;
    // The id comes before the error, and goes back as it came.
    const std::size_t error = reply.rfind(R"("error":{)");
    return reply.substr(0, error) + library::naming_limits(reply.substr(error));
}

std::string_view version() {
    return WAYS_VERSION;
}

}  // namespace ways
