// Any bytes must end in a program or in an `Error`, and a repair must change nothing but blanks.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "funciton/drawing/grid.hpp"
#include "funciton/drawing/read.hpp"
#include "funciton/repair/repair.hpp"

namespace ways::funciton {
namespace {

// Small, so that time goes to many drawings and not to a few large ones.
constexpr support::Limits small_limits{.seconds = 0.05, .memory = 64 << 20};

std::optional<Signature> find_native(std::string_view name) {
    using enum Direction;
    if (name == "+") return Signature{"+", {right, left}, {down}};
    if (name == "?") return Signature{"?", {left, down, right}, {down}};
    if (name == "·") return Signature{"·", {right, down}, {right, down}, {0, 1}};
    return std::nullopt;
}

std::u32string marks_of(std::string_view text) {
    support::Budget budget;
    const drawing::Grid grid(text, 0, {}, budget);
    std::u32string marks;
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(y); ++x) {
            if (const char32_t code = grid[{x, y}].code; code != ' ') marks += code;
        }
    }
    return marks;
}

void check_order(const Function& function) {
    for (NodeId id = 0; id < function.nodes.size(); ++id) {
        const Node& node = function.nodes[id];
        const std::size_t bound = node.kind == Node::Kind::lambda ? function.nodes.size() : id;
        for (std::size_t index = 0; index < node.arity; ++index) {
            if (node.operands[index] >= bound) std::abort();
        }
    }
}

template <class Step>
void attempt(const support::Source& source, Step step) {
    support::Budget budget(small_limits);
    try {
        step(budget);
    } catch (const support::Error& error) {
        // Rendering reads the drawing at the error's place, which shows up one that is out of bounds.
        render_error({&source, 1}, error, true);
    }
}

void read_and_repair(const support::Source& source) {
    const Natives natives{find_native};
    attempt(source, [&](support::Budget& budget) {
        const Program program = read_program({&source, 1}, natives, budget);
        for (const Function& function : program.functions) check_order(function);
    });
    attempt(source, [&](support::Budget& budget) {
        if (marks_of(repair(source, budget, natives).text) != marks_of(source.text)) std::abort();
    });
}

}  // namespace
}  // namespace ways::funciton

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ways::funciton::read_and_repair(
        ways::support::decode_source("fuzz", {reinterpret_cast<const char*>(data), size}));
    return 0;
}
