#include "library/call.hpp"
#include "library/values.hpp"

namespace ways {

std::vector<Distribution> run(std::string_view program, const Options& options) {
    library::Call call(options, "<text>");
    return call.attempt([&] {
        api::Evaluation evaluation = api::evaluate(call.read(program), call.program_options(), call.budget());
        for (const support::Diagnostic& warning : evaluation.warnings) call.warn(warning);
        std::vector<Distribution> outputs;
        outputs.reserve(evaluation.outputs.size());
        for (report::Output& output : evaluation.outputs) {
            outputs.push_back(library::public_distribution(std::move(output)));
        }
        return outputs;
    });
}

Distribution odds(std::string_view notation, const Options& options) {
    library::Call call(options, "<notation>");
    return call.attempt([&] {
        report::Output output = api::odds_of(call.read(notation), call.notation_options(), call.budget());
        for (const std::string& reading : output.readings) call.warn({reading});
        return library::public_distribution(std::move(output));
    });
}

}  // namespace ways
