#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "funciton/graph.hpp"
#include "funciton/machine/heap.hpp"
#include "funciton/machine/routine.hpp"
#include "funciton/run.hpp"

namespace ways::funciton::machine {

/// Evaluates one program, once. `natives` has the rules of `Program::natives`, in their order.
class Machine : public Heap {
public:
    Machine(const Program& program, std::span<const NativeRules> natives, const Console& console,
            support::Budget& budget);

    /// The program's output. Errors are given the place of the wire that was being worked out.
    mpz_class evaluate();

    /// Whether one of the wires is not known yet. If so the rule must return null, and is tried again once
    /// the first such wire is known.
    template <class... Wires>
    bool waits_for(Wires... wires) {
        return ((!wires->is_known() && (awaited_ = wires, true)) || ...);
    }

    /// A new lambda's number. Invoking it gives the bundle `body(captured, argument)`, or with no `body` the
    /// bundle `captured` itself.
    Wire lambda(Rule body, Wire captured) { return add_closure({captured, body, std::nullopt}); }

    /// Both results of the lambda whose number is on `number`, unevaluated.
    std::array<Wire, 2> results(Wire number, Wire argument);

    // The rules that reach into the program or the console.
    static Wire call(Machine& m, Wire a, Wire b, Wire c);
    static Wire close_lambda(Machine& m, Wire captured, Wire, Wire);
    static Wire invoke(Machine& m, Wire number, Wire argument, Wire);
    static Wire standard_input(Machine& m, Wire, Wire, Wire);
    static Wire report(Machine& m, Wire value, Wire, Wire);

private:
    /// A lambda's number can be hidden in any integer, so a closure lives as long as the run.
    struct Closure {
        Wire captured = nullptr;
        Rule body = nullptr;
        std::optional<std::uint32_t> routine;  ///< Of a drawn lambda.
    };

    void reduce(Wire goal);
    void push(Wire wire);
    Wire enter_function(std::uint32_t function);
    Wire instantiate(const Routine& routine);
    Wire wire_at(Routine::Slot slot);
    Wire add_closure(const Closure& closure);
    const Closure* find_closure(Wire number) const;

    const Program& program_;
    std::span<const NativeRules> natives_;
    const Console& console_;
    Code code_;
    std::vector<std::optional<std::uint32_t>> routine_of_;  ///< By function.
    std::vector<Wire> literals_;
    Wire input_ = nullptr;
    std::deque<Closure> closures_;
    std::vector<Wire> stack_;  ///< Each waits for the next.
    Wire awaited_ = nullptr;
    std::vector<Wire> arguments_;  ///< Of the routine that is being instantiated.
    std::vector<Wire> steps_;
};

}  // namespace ways::funciton::machine
