#include <utility>

#include "api/programs.hpp"
#include "api/request.hpp"
#include "api/route.hpp"
#include "report/json.hpp"

namespace ways::api {

Answer answer_run(Call& call) {
    Request request = parse_request(call.request);
    call.id = std::move(request.id);
    if (!request.fault.empty())
        throw BadRequest(request.fault, R"(write {"id": 1, "program": "output 3d6"})");

    call.start = std::chrono::steady_clock::now();
    call.source = read_program("program", request.text, call.budget.limits());
    Evaluation evaluation;
    if (request.notation) {
        evaluation.outputs.push_back(odds_of(call.source, *request.notation, call.budget));
    } else {
        evaluation = evaluate(call.source, call.options, call.budget);
    }
    return [&call, evaluation = std::move(evaluation)](JsonObject& json) {
        report::write_json_outputs(json.key("outputs"), evaluation.outputs,
                                   {.threads = call.options.threads});
        write_warnings(json, call.source, evaluation.warnings);
    };
}

}  // namespace ways::api
