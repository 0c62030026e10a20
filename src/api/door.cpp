#include "api/door.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <new>

#include "api/programs.hpp"
#include "api/request.hpp"
#include "report/escaping.hpp"
#include "report/json.hpp"
#include "report/numerals.hpp"
#include "support/wording.hpp"

namespace ways::api {
namespace {

using support::Diagnostic;
using support::Error;

// JSON may spell one byte in six, as \u0001.
constexpr std::uint64_t longest_escape = 6;
constexpr std::uint64_t room_for_id = std::uint64_t{64} << 10;

struct Reply {
    std::string id = "null";
    double seconds = 0;
    support::Source source;
    Verdict verdict = Verdict::done;
    Evaluation evaluation;
    Diagnostic error;

    void fail(Verdict kind, Diagnostic cause) {
        verdict = kind;
        error = std::move(cause);
    }
};

Verdict verdict_for(Error::Kind kind) {
    if (kind == Error::Kind::program) return Verdict::program;
    return kind == Error::Kind::limit ? Verdict::limit : Verdict::cancelled;
}

std::string_view name_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::request: return "request";
        case Verdict::program: return "program";
        case Verdict::limit: return "limit";
        default: return "cancelled";
    }
}

void work_out(Reply& reply, std::string_view text, const anydice::Options& options, support::Budget& budget) {
    const std::uint64_t longest = longest_request(budget.limits());
    Request request = parse_request(text.substr(0, text.size() > longest ? room_for_id : text.size()));
    reply.id = std::move(request.id);
    if (text.size() > longest) {
        return reply.fail(Verdict::limit, {"the request is longer than the limit of " +
                                           support::describe_bytes(static_cast<double>(longest)) +
                                           "; --max-source raises it"});
    }
    if (!request.fault.empty()) {
        return reply.fail(Verdict::request,
                          {request.fault, {}, R"(write {"id": 1, "program": "output 3d6"})"});
    }

    const auto start = std::chrono::steady_clock::now();
    try {
        reply.source = read_program("program", request.text, budget.limits());
        if (request.notation) {
            reply.evaluation.outputs.push_back(odds_of(reply.source, *request.notation, budget));
        } else {
            reply.evaluation = evaluate(reply.source, options, budget);
        }
    } catch (const Error& error) {
        reply.fail(verdict_for(error.kind()), error.diagnostic());
    }
    reply.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void write_members(report::Stream& out, const support::Source& source, const Diagnostic& diagnostic) {
    out << R"("message":)" << report::json_string(diagnostic.message);
    if (diagnostic.span) {
        const support::Position position = support::position_in(source, diagnostic.span->begin);
        out << R"(,"line":)" << std::to_string(position.line);
        out << R"(,"column":)" << std::to_string(position.column);
    } else {
        out << R"(,"line":null,"column":null)";
    }
    if (!diagnostic.hint.empty()) out << R"(,"hint":)" << report::json_string(diagnostic.hint);
}

void write_reply(report::Stream& out, const Reply& reply, unsigned threads) {
    std::string seconds;
    report::append_double(seconds, reply.seconds);
    out << R"({"id":)" << reply.id << R"(,"seconds":)" << seconds;
    if (reply.verdict != Verdict::done) {
        write_members(out << R"(,"error":{"kind":")" << name_of(reply.verdict) << "\",", reply.source,
                      reply.error);
        out << "}}\n";
        return;
    }
    const report::Outputs outputs = reply.evaluation.outputs;
    const std::vector<Diagnostic>& warnings = reply.evaluation.warnings;
    report::write_json_outputs(out << R"(,"outputs":)", outputs, {.threads = threads});
    for (const Diagnostic& warning : warnings) {
        write_members(out << (&warning == warnings.data() ? R"(,"warnings":[{)" : "},{"), reply.source,
                      warning);
    }
    out << (warnings.empty() ? "}\n" : "}]}\n");
}

}  // namespace

std::uint64_t longest_request(const support::Limits& limits) {
    return std::min<std::uint64_t>(limits.source, std::numeric_limits<std::uint32_t>::max()) *
               longest_escape +
           room_for_id;
}

Verdict answer(std::string_view request, const anydice::Options& options, support::Budget& budget,
               report::Stream& reply) {
    Reply worked_out;
    try {
        work_out(worked_out, request, options, budget);
    } catch (const std::bad_alloc&) {
        worked_out.fail(Verdict::limit, {"the machine has too little memory for this request"});
    }
    write_reply(reply, worked_out, options.threads);
    return worked_out.verdict;
}

}  // namespace ways::api
