// The C++ side of the suite `python`: prints the seconds that each small call takes, and its total of ways.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "api/notations.hpp"
#include "api/programs.hpp"
#include "api/roller.hpp"
#include "exact/combine.hpp"
#include "exact/pool.hpp"

namespace {

using namespace ways;
using support::Budget;

constexpr int batches = 20;
constexpr int calls_in_a_batch = 500;

template <class Call>
void time_call(const char* name, const support::Limits& limits, const Call& call) {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double> best = std::chrono::hours(1);
    exact::Distribution result;
    for (int batch = 0; batch < batches; ++batch) {
        const auto start = Clock::now();
        for (int done = 0; done < calls_in_a_batch; ++done) {
            Budget budget(limits);
            result = call(budget);
        }
        best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
    }
    std::printf("%s %g %s\n", name, best.count() / calls_in_a_batch, result.total().get_str().c_str());
}

}  // namespace

int main() {
    const support::Limits limits;
    const auto text = [&](const char* bytes) { return api::read_program("<text>", bytes, limits); };
    Budget first(limits);
    const auto d6 = exact::Distribution::uniform(1, 6, first);

    time_call("run", limits, [&](Budget& budget) {
        return api::evaluate(text("output 3d6"), {}, budget).outputs[0].distribution;
    });
    time_call("variables", limits, [&](Budget& budget) {
        return api::evaluate(text("output Nd6"), {.presets = {{"N", "3"}}}, budget).outputs[0].distribution;
    });
    time_call("odds", limits,
              [&](Budget& budget) { return api::odds_of(text("4d6kh3"), {}, budget).distribution; });
    time_call("roll", limits, [&](Budget& budget) {
        return api::Roller(text("2d6"), {}, 1, budget).next(budget).odds->distribution;
    });
    time_call("d", limits, [&](Budget& budget) { return exact::Distribution::uniform(1, 6, budget); });
    time_call("add", limits, [&](Budget& budget) { return exact::add(d6, d6, budget); });
    time_call("pool", limits, [&](Budget& budget) { return exact::sum({3, d6}, budget); });
    time_call("highest", limits, [&](Budget& budget) { return exact::sum_run({4, d6}, 0, 3, budget); });
    time_call("explode", limits, [&](Budget& budget) { return exact::explode(d6, 10, budget); });
    time_call("compare", limits, [&](Budget& budget) {
        const exact::Comparison ways = exact::compare(d6, d6, budget);
        return exact::trial(ways.greater, ways.less + ways.equal, budget);
    });
}
