// anydice: the AnyDice language. Text is parsed into a tree; the evaluator walks it, and either enumerates
// every call itself (the plain engine) or hands calls to kernels and to the compiled machine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "exact/distribution.hpp"
#include "support/budget.hpp"
#include "support/source.hpp"

namespace ways::anydice {

enum class Engine : std::uint8_t { tuned, plain };

/// A variable that is set before the program starts. `value` is an AnyDice expression.
struct Preset {
    std::string name;
    std::string value;
};

struct Options {
    Engine engine = Engine::tuned;
    unsigned threads = 0;  ///< 0 for one to a processor.
    std::vector<Preset> presets = {};
};

struct Output {
    std::string name;
    exact::Distribution distribution;
};

struct Results {
    std::vector<Output> outputs;  ///< At least one.
    std::vector<support::Diagnostic> warnings;
};

/// Parses and evaluates a program. Throws only `support::Error`. Nothing is kept from one run to the next.
Results run(const support::Source& source, const Options& options, support::Budget& budget);

}  // namespace ways::anydice
