// Drawings for the tests of reading and repair, and their graphs as formulas.
#pragma once

#include <string>
#include <vector>

#include "funciton/drawing/read.hpp"

namespace ways::funciton::reading {

inline Natives few_natives() {
    using enum Direction;
    return {[](std::string_view name) -> std::optional<Signature> {
                if (name == "×" || name == "minus")
                    return Signature{std::string(name), {right, left}, {down}};
                if (name == "·") return Signature{"·", {right, down}, {right, down}, {0, 1}};
                return std::nullopt;
            },
            [] { return std::vector<std::string>{"×", "minus", "·"}; }};
}

/// Named a.fnc, b.fnc and so on. A line feed at the start is dropped.
inline std::vector<support::Source> files_of(const std::vector<std::string>& texts) {
    std::vector<support::Source> files;
    files.reserve(texts.size());
    for (const std::string& text : texts) {
        files.push_back(support::decode_source(std::string(1, static_cast<char>('a' + files.size())) + ".fnc",
                                               std::string_view(text).substr(text.starts_with('\n'))));
    }
    return files;
}

inline std::string formula(const Program& program, const Function& function, NodeId id) {
    using enum Node::Kind;
    const Node& node = function.nodes[id];
    std::string operands;
    for (std::size_t index = 0; index < node.arity; ++index)
        operands.append(index > 0 ? ", " : "").append(formula(program, function, node.operands[index]));
    switch (node.kind) {
        case literal: return program.literals[node.index].get_str();
        case standard_input: return "stdin";
        case parameter: return "$" + std::to_string(node.index);
        case nand: return "nand(" + operands + ")";
        case shift: return "shift(" + operands + ")";
        case less: return "less(" + operands + ")";
        case call: return program.functions[node.index].signature.name + "(" + operands + ")";
        case native_call: return "native " + program.natives[node.index].name + "(" + operands + ")";
        case invocation: return "invoke(" + operands + ")";
        case result: return operands + "." + std::to_string(node.index);
        case lambda: return "lambda(" + operands + ")";
        case lambda_parameter: return "it";
    }
    return {};
}

/// The program's formula, or the error as a user sees it.
inline std::string outcome(const std::vector<std::string>& texts, const support::Limits& limits = {}) {
    const auto files = files_of(texts);
    support::Budget budget(limits);
    try {
        const Program program = read_program(files, few_natives(), budget);
        const Function& main = program.functions[program.main];
        return formula(program, main, main.outputs[0]);
    } catch (const support::Error& error) {
        return render_error(files, error, false);
    }
}

inline std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
        text.replace(at, old.size(), fresh);
    return text;
}

constexpr const char* difference = R"(
╔═══╗  ┌───────╖  ╔═══╗
║ 7 ╟──┤ minus ╟──╢ 2 ║
╚═══╝  ╘═══╤═══╝  ╚═══╝
           │
)";

constexpr const char* applied_lambda = R"(
        ┌───┐
╔═══╗ ╔═╧═╕ │
║ 1 ╟─╢   ├─┘
╚═══╝ ╚═╤═╛
╔═══╗ ┌─┴─╖ ┌─┐
║ 5 ╟─┤   ╟─┴─┘
╚═══╝ └─┬─╜
        │
)";

}  // namespace ways::funciton::reading
