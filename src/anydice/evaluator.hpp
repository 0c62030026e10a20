#pragma once

#include <optional>
#include <vector>

#include "anydice/machine/machine.hpp"
#include "anydice/run.hpp"
#include "anydice/world.hpp"

namespace ways::anydice {

/// Walks the tree. Alone it is the plain engine, and the specification of the language; with a machine it
/// walks only the top level of a program.
class Evaluator {
public:
    Evaluator(const support::Source& source, const Program& program, const Options& options, Budget& budget);

    Value& variable(Variable variable) { return variables_[variable]; }

    Results run();

private:
    /// Gives the value of a `result`, or an unset value if the block ran to its end.
    Value execute(const Block& block);
    Value execute(const Statement& statement);
    Value branch(const Statement& statement);
    Value loop(const Statement& statement);
    void output(const Statement& statement);
    void change_setting(const Statement& statement);

    Value evaluate(const Expression& expression);
    Value evaluate_here(const Expression& expression);
    const Value& read(Variable variable, Span span) const;
    Value list(const Expression& sequence);
    Value call(const Expression& call);
    Value call_plainly(const Function& function, std::span<Value> arguments);

    World world_;
    Context context_;
    std::vector<Value> variables_;
    std::optional<Machine> machine_;
    std::int64_t depth_ = 0;
    std::optional<Span> first_cut_;
    Results results_;
    support::Lease outputs_lease_;
};

}  // namespace ways::anydice
