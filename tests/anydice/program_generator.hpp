#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "text_generator.hpp"

namespace ways::anydice {

/// Writes small programs from a seed. They use every construct and kind of value, and most of them run.
class ProgramGenerator : TextGenerator {
public:
    explicit ProgramGenerator(std::uint64_t seed) : TextGenerator(seed) {}

    std::string program() {
        std::string text =
            "X: " + literal() + " Y: " + literal() + " L: " + list_literal() + " D: " + pool() + "\n";
        text += "set \"maximum function depth\" to " + std::to_string(between(1, 4)) + "\n";
        if (chance(4)) text += "set \"position order\" to \"lowest first\"\n";
        for (int count = between(1, 3); count > 0; --count) {
            signatures_.emplace_back();
            for (int parameters = between(1, 2); parameters > 0; --parameters)
                signatures_.back() += pick("nnssd?");
        }
        for (int round = between(1, 2); round > 0; --round) {
            for (std::size_t function = 0; function < signatures_.size(); ++function)
                text += definition(function);
            names_ = {"XY", "L", "D"};
            text += "output " + call(2) + "\nL: {L, #L} X: " + literal() + "\noutput " + call(2) +
                    "\noutput " + dice(3) + "\n";
        }
        return text;
    }

private:
    struct Names {
        std::string numbers;
        std::string lists;
        std::string dice;
    };

    std::string literal() { return std::to_string(between(-1, 4)); }
    std::string list_literal() { return join({"{", literal(), ", ", literal(), "..", literal(), "}"}); }
    std::string pool() {
        return join({pick("1223"), "d", one_of({"2", "3", "4", "{0, 0, 1}", "{-2, 3}", "(2d2)"})});
    }
    std::string infix() {
        return chance(3) ? comparison() : one_of({" + ", " + ", " - ", " * ", " / ", " & ", " | "});
    }

    std::string number(int depth) {
        if (depth <= 0) return chance(3) ? literal() : pick(names_.numbers);
        --depth;
        switch (between(0, 10)) {
            case 0:
                return join({"(", list(depth), comparison(), chance(4) ? list(depth) : number(depth), ")"});
            case 1: return join({"(", chance(3) ? list(depth) : number(depth), "@", list(depth), ")"});
            case 2: return join({"(", pick("#-!"), chance(2) ? list(depth) : number(depth), ")"});
            case 3:
                return join(
                    {"[", one_of({"highest", "lowest"}), " of ", number(depth), " and ", number(depth), "]"});
            case 4:
                return join({"[count ", chance(2) ? list(depth) : number(depth), " in ", list(depth), "]"});
            case 5: return join({"(", list(depth), " + ", number(depth), ")"});
            case 6: return number(0);
            default: return join({"(", number(depth), infix(), number(depth), ")"});
        }
    }

    std::string list(int depth) {
        if (depth <= 0 || chance(2)) return pick(names_.lists);
        --depth;
        switch (between(0, 4)) {
            case 0: return join({"{1..#", list(depth), "}"});
            case 1: return join({"[", one_of({"sort", "reverse"}), " ", list(depth), "]"});
            case 2: return join({"{", list(depth), ", ", chance(4) ? dice(depth) : number(depth), "}"});
            case 3: return join({"{", number(depth), ":", literal(), "}"});
            default: return list_literal();
        }
    }

    std::string dice(int depth) {
        if (depth <= 0) return chance(2) ? pool() : pick(names_.dice);
        --depth;
        switch (between(0, 13)) {
            case 0:
                return join(
                    {"[", one_of({"highest", "lowest", "middle"}), " ", any(0), " of ", dice(depth), "]"});
            case 1:
                return join({"[", one_of({"highest", "lowest"}), " ", literal(), " of ", dice(depth), " and ",
                             dice(0), "]"});
            case 2:
                return join(
                    {"[", one_of({"highest", "lowest"}), " of ", dice(depth), " and ", any(depth), "]"});
            case 3: return join({"[count ", any(0), " in ", any(depth), "]"});
            case 4: return join({"[", any(depth), " contains ", any(0), "]"});
            case 5:
                return join(
                    {"[", one_of({"explode", "absolute", "sort", "maximum of"}), " ", dice(depth), "]"});
            case 6: return join({"(", chance(2) ? list(0) : literal(), "@", dice(depth), ")"});
            case 7: return join({"(", one_of({"d2", "(d3 - 2)", "2", "-2", "0"}), "d", dice(0), ")"});
            case 8: return join({"(", pick("-!"), dice(depth), ")"});
            case 9: return chance(3) ? "d{}" : join({"d", list(depth)});
            case 10: return call(depth);
            case 11: return join({"(", dice(0), " + ", any(0), " + ", dice(0), " + ", dice(depth), ")"});
            default: return join({"(", dice(depth), infix(), any(depth), ")"});
        }
    }

    std::string any(int depth) { return chance(3) ? dice(depth) : chance(3) ? list(depth) : number(depth); }

    std::string call(int depth) {
        const std::size_t function = between(0, static_cast<int>(signatures_.size()) - 1);
        std::string text = "[" + std::string(function + 1, 'f');
        for (const char type : signatures_[function]) {
            text += " on " + (chance(2)     ? dice(depth - 1)
                              : chance(8)   ? any(depth)
                              : type == 's' ? list(depth)
                                            : number(depth));
        }
        return text + "]";
    }

    std::string definition(std::size_t function) {
        names_ = {"XY", "L", "D"};
        std::string text = "function: " + std::string(function + 1, 'f');
        for (const char type : signatures_[function]) {
            const std::string name = pick(type == 'n' ? "NMX" : type == 's' ? "STL" : "PQ");
            (type == 'n' ? names_.numbers : type == 's' ? names_.lists : names_.dice) += name + name;
            text += " on " + name + ":" + type;
        }
        if (chance(2))
            text += " { X: 0 Y: 1 ";
        else
            text += " { ";
        return join({text, block(2), " result: ", result(), " }\n"});
    }

    std::string result() { return chance(4) ? call(1) : any(2); }

    std::string block(int depth) {
        std::string text;
        for (int count = between(0, 2); count > 0; --count) text += statement(depth) + " ";
        return text;
    }

    std::string statement(int depth) {
        switch (between(depth > 0 ? 0 : 3, 6)) {
            case 0:
                return join({"if ", number(2), " { ", block(depth - 1), "} else { ", block(depth - 1), "}"});
            case 1: return join({"if ", number(2), " { ", block(depth - 1), "result: ", result(), " }"});
            case 2:
                return join(
                    {"loop ", pick(names_.numbers), " over {", list(1), "} { ", block(depth - 1), "}"});
            case 3: {
                const std::string name = pick(names_.lists);
                return join({name, ": {", chance(2) ? name : list_literal(), ", ", number(1), "}"});
            }
            default: return join({pick(names_.numbers), ": ", number(2)});
        }
    }

    std::vector<std::string> signatures_;  ///< The types of each function's parameters.
    Names names_;
};

}  // namespace ways::anydice
