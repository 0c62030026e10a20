// Graphs written as formulas, so that a test of the machine needs no drawing.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "funciton/library/library.hpp"
#include "funciton/machine/machine.hpp"
#include "funciton/machine/strings.hpp"

namespace ways::funciton::formulas {

/// `12`, `'text`, `input`, `(nand a b)`, `(NAME a b c)` for a library function, `(do lambda argument)`, and
/// `(fn x result1 result2)`, inside which `@x` is the lambda itself. `NAME.1` and `do.1` are second outputs.
/// `boom` fails if it is evaluated. A node's column is the count of the words before it.
class Formula {
public:
    /// `recursive` is the body of the function `f`, whose parameter is `n`. Functions of `drawn` are called
    /// in place of the library's.
    explicit Formula(const std::string& text, const std::string& recursive = "0", Program drawn = {})
        : program_(std::move(drawn)), f_(static_cast<std::uint32_t>(program_.functions.size())) {
        program_.main = f_ + 1;
        add_function({"f", {Direction::down}, {Direction::down}}, recursive);
        add_function({"", {}, {Direction::down}}, text);
    }

    mpz_class value(const support::Limits& limits = {}, const Console& console = {}) const {
        support::Budget budget(limits);
        const auto rules = library::rules_for(program_);
        return machine::Machine(program_, rules, console, budget).evaluate();
    }

private:
    void add_function(const Signature& signature, const std::string& text) {
        std::string spaced;
        for (const char letter : text) {
            const bool bracket = letter == '(' || letter == ')';
            spaced += bracket ? std::string{' ', letter, ' '} : std::string{letter};
        }
        std::istringstream stream(spaced);
        for (std::string word; stream >> word;) words_.push_back(word);
        column_ = 0;
        if (!signature.inputs.empty()) names_["n"] = add(Node::Kind::parameter);
        const NodeId output = expression();
        program_.functions.push_back({signature, {}, std::exchange(nodes_, {}), {output}});
    }

    std::string take() {
        if (words_.empty()) throw std::invalid_argument("the formula ends early");
        std::string word = words_.front();
        words_.pop_front();
        ++column_;
        return word;
    }

    NodeId add(Node::Kind kind, std::size_t index = 0, const std::vector<NodeId>& operands = {}) {
        Node node{kind,
                  static_cast<std::uint8_t>(operands.size()),
                  static_cast<std::uint32_t>(index),
                  {},
                  {0, 1, column_}};
        std::ranges::copy(operands, node.operands.begin());
        nodes_.push_back(node);
        return static_cast<NodeId>(nodes_.size() - 1);
    }

    NodeId literal(const mpz_class& value) {
        program_.literals.push_back(value);
        return add(Node::Kind::literal, program_.literals.size() - 1);
    }

    NodeId expression() {
        const std::string word = take();
        if (word == "(") return form();
        if (word == "input") return add(Node::Kind::standard_input);
        if (word == "boom") return box("do", 0, {literal(0), literal(0)});
        if (word[0] == '\'') return literal(machine::encode_string(word.substr(1)));
        return names_.contains(word) ? names_[word] : literal(mpz_class(word));
    }

    std::vector<NodeId> operands() {
        std::vector<NodeId> list;
        while (words_.at(0) != ")") list.push_back(expression());
        take();
        return list;
    }

    NodeId form() {
        const std::string name = take();
        const std::size_t dot = name.find('.');
        if (dot != std::string::npos) return box(name.substr(0, dot), name[dot + 1] - '0', operands());
        if (name != "fn") return box(name, 0, operands());
        const std::string parameter = take();
        const NodeId lambda = names_["@" + parameter] = add(Node::Kind::lambda);
        names_[parameter] = add(Node::Kind::lambda_parameter, lambda);
        std::vector<NodeId> results = operands();
        if (results.size() == 1) results.push_back(literal(0));
        nodes_[lambda].arity = 2;
        nodes_[lambda].operands = {results[0], results[1]};
        return lambda;
    }

    NodeId box(const std::string& name, std::size_t output, const std::vector<NodeId>& inputs) {
        const auto result = [&](NodeId call, std::size_t index) {
            return add(Node::Kind::result, index, {call});
        };
        if (name == "nand") return add(Node::Kind::nand, 0, inputs);
        if (name == "do") return result(add(Node::Kind::invocation, 0, inputs), output);
        if (name == "f") return result(add(Node::Kind::call, f_, inputs), 0);
        const Signature native = library::natives().find(name).value();
        if (native.inputs.size() != inputs.size()) throw std::invalid_argument("wrong inputs to " + name);
        for (std::size_t index = 0; index < f_; ++index) {
            const Signature& drawn = program_.functions[index].signature;
            if (drawn.name != name) continue;
            std::vector<NodeId> rearranged(inputs.size());
            for (std::size_t port = 0; port < inputs.size(); ++port)
                rearranged.at(position(drawn.inputs, native.inputs[port])) = inputs[port];
            return result(add(Node::Kind::call, index, rearranged),
                          position(drawn.outputs, native.outputs[output]));
        }
        program_.natives.push_back(native);
        return result(add(Node::Kind::native_call, program_.natives.size() - 1, inputs), output);
    }

    static std::size_t position(const std::vector<Direction>& ports, Direction port) {
        const auto found = std::ranges::find(ports, port);
        if (found == ports.end()) throw std::invalid_argument("the drawn function has other ports");
        return static_cast<std::size_t>(found - ports.begin());
    }

    Program program_;
    std::uint32_t f_;
    std::deque<std::string> words_;
    std::uint32_t column_ = 0;
    std::vector<Node> nodes_;
    std::map<std::string, NodeId> names_;
};

/// The value in decimal, or the error's message.
inline std::string outcome(const Formula& formula, const support::Limits& limits = {}) {
    try {
        return formula.value(limits).get_str();
    } catch (const support::Error& error) {
        return error.what();
    }
}

inline std::string outcome(const std::string& text) {
    return outcome(Formula(text));
}

}  // namespace ways::funciton::formulas
