// Any bytes must end in odds or in an `Error`, and the two engines must give the same odds.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string_view>

#include "anydice/run.hpp"
#include "exact/distribution.hpp"
#include "support/budget.hpp"
#include "support/error.hpp"
#include "support/source.hpp"

namespace ways::anydice {
namespace {

// Small, so that time goes to many programs and not to a few large ones.
constexpr support::Limits small_limits{
    .seconds = 0.004, .memory = 64 << 20, .nesting = 100, .recursion = 200, .outcomes = 10'000};

std::optional<Results> answer(const support::Source& source, Engine engine) {
    support::Budget budget(small_limits);
    try {
        Results results = run(source, {.engine = engine, .threads = 1}, budget);
        for (const auto& warning : results.warnings) {
            support::render_diagnostic(source, warning, "warning", false);
        }
        return results;
    } catch (const support::Error& error) {
        // Rendering reads the source at the error's span, which shows up one that is out of bounds.
        support::render_diagnostic(source, error.diagnostic(), "error", false);
        return std::nullopt;
    }
}

void require_same(bool same, std::string_view what) {
    if (same) return;
    std::cerr << "The tuned and plain engines differ in " << what << '\n';
    std::abort();
}

void compare_engines(std::string_view bytes) {
    const support::Source source = support::decode_source("fuzz", bytes);
    const auto tuned = answer(source, bytes.size() % 2 == 0 ? Engine::tuned : Engine::merged);
    const auto plain = answer(source, Engine::plain);
    if (!tuned || !plain) return;

    require_same(tuned->outputs.size() == plain->outputs.size(), "the number of outputs");
    for (std::size_t index = 0; index < plain->outputs.size(); ++index) {
        const Output& got = tuned->outputs[index];
        const Output& wanted = plain->outputs[index];
        require_same(got.name == wanted.name, "the name of " + wanted.name);
        require_same(exact::same_odds(got.distribution, wanted.distribution), "the odds of " + wanted.name);
    }
}

}  // namespace
}  // namespace ways::anydice

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ways::anydice::compare_engines({reinterpret_cast<const char*>(data), size});
    return 0;
}
