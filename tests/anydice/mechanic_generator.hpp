#pragma once

#include <cstdint>
#include <string>

#include "text_generator.hpp"

namespace ways::anydice {

/// Writes functions of rolled pools as designers do: folds, counts, positions, early results, helpers and
/// lists that are built on the way. They are made to reach every rule of merging.
class MechanicGenerator : TextGenerator {
public:
    explicit MechanicGenerator(std::uint64_t seed) : TextGenerator(seed) {}

    std::string program() {
        std::string text = chance(4) ? "set \"position order\" to \"lowest first\"\n" : "";
        if (chance(8)) text += "set \"maximum function depth\" to " + pick("123") + "\n";
        text += join(
            {"K: ", literal(), " R: 1\nfunction: help N:n S:s { ", block(1), "result: ", result(), " }\n"});
        may_call_ = true;
        text += join({"function: judge A:s and B:s and M:n { X: ", literal(), " Y: 0 T: 0 N: M S: A L: {} ",
                      block(2), block(2), chance(12) ? "" : "result: " + result(), " }\n"});
        return join({text, "output [judge ", pick("12334455"), "d", die(), " and ",
                     one_of({"{}", "{3, 1}", "d" + die(), "2d3", "2d2", "3d2"}), " and ",
                     one_of({"2", "1", "d3", "d4 - 2"}), "]"});
    }

private:
    std::string die() {
        return one_of({"2", "3", "3", "4", "4", "{-1, 0, 1}", "{1, 1, 2, 5}", "{0, 9, 12}", "(2d2)"});
    }
    std::string literal() { return std::to_string(between(-1, 5)); }
    std::string variable() { return pick("XXYYN"); }
    std::string condition(int depth) {
        if (depth > 0 && chance(4))
            return join({condition(depth - 1), one_of({" & ", " | "}), condition(depth - 1)});
        return chance(8) ? number(depth) : join({number(depth), comparison(), number(0)});
    }

    std::string number(int depth) {
        if (depth <= 0)
            return chance(3) ? literal() : chance(3) ? join({pick("1123"), "@", list(0)}) : pick("XYNNMK");
        --depth;
        switch (between(0, 15)) {
            case 0:
            case 1: return join({"(", list(depth), comparison(), number(depth), ")"});
            case 2:
                return join({"(", chance(3) ? list(depth) : number(depth), "@",
                             chance(9) ? number(depth) : list(depth), ")"});
            case 3: return join({"(", pick("#-!"), chance(3) ? number(depth) : list(depth), ")"});
            case 4:
                return join(
                    {"[", one_of({"highest", "lowest"}), " of ", number(depth), " and ", number(depth), "]"});
            case 5:
                return join({"[count ", chance(2) ? list(depth) : number(depth), " in ", list(depth), "]"});
            case 6: return join({"(", list(depth), one_of({" + ", " - "}), number(depth), ")"});
            case 7: return join({"(", list(depth), comparison(), list(depth), ")"});
            case 8:
                return chance(2) ? join({"[absolute ", number(depth), "]"})
                                 : join({"[", list(depth), " contains ", number(depth), "]"});
            case 9:
                return may_call_ ? join({"[help ", number(depth), " (", list(depth), ")]"}) : number(depth);
            case 10: return join({"(", condition(depth), ")"});
            case 11:
                return join(
                    {"(", number(depth), one_of({" * ", " * ", " / ", " / ", " ^ "}), number(0), ")"});
            case 12: return number(0);
            default: return join({"(", number(depth), one_of({" + ", " - "}), number(depth), ")"});
        }
    }

    std::string list(int depth) {
        if (depth <= 0 || chance(2)) return pick("AAASBL");
        --depth;
        switch (between(0, 6)) {
            case 0: return join({"{", literal(), "..#", list(depth), "}"});
            case 1: return join({"{", pick("12N"), "..", one_of({"1@A", "3", "M", "(A = 1)"}), "}"});
            case 2: return join({"[reverse ", pick("AAS"), "]"});
            case 3: return join({"{", list(depth), ", ", chance(2) ? list(depth) : number(depth), "}"});
            case 4:
                return join(
                    {"{", chance(3) ? list(0) : number(depth), ":", one_of({"2", "M", "(A > 2)"}), "}"});
            default: return join({"[sort {", list(depth), ", ", chance(2) ? list(0) : number(depth), "}]"});
        }
    }

    std::string result() {
        switch (between(0, 15)) {
            case 0: return "d{}";
            case 1: return join({number(1), one_of({" + d2", " > 2d2", " * d{0, 1}"})});
            case 2:
                return join({one_of({"[highest 1 of ", "[lowest of d3 and ", "[explode ", "[maximum of "}),
                             chance(2) ? list(1) : number(1), "]"});
            case 3:
                return may_call_ ? join({"[help ", chance(2) ? "d2 + X" : list(0), " (",
                                         chance(2) ? "2d2" : list(1), ")]"})
                                 : list(1);
            case 4: return list(2);
            case 6:
            case 7: return one_of({"T", "T + X", "#T", "1@T", "T > A"});
            case 5: return join({one_of({"d", "2d", "Md"}), "{", list(1), "}"});
            default: return number(2);
        }
    }

    std::string block(int depth) {
        std::string text;
        for (int count = between(1, 2); count > 0; --count) text += statement(depth) + " ";
        return text;
    }

    std::string statement(int depth) {
        const std::string name = variable();
        switch (between(depth > 0 ? 0 : 6, 13)) {
            case 0: return join({"if ", condition(1), " { ", block(depth - 1), "}"});
            case 1:
                return join({"if ", condition(1), " { ", block(depth - 1), "} else if ", condition(0), " { ",
                             block(0), "} else { ", block(0), "}"});
            case 2: return join({"if ", condition(1), " { result: ", result(), " }"});
            case 3: return join({"loop N over ", list(1), " { ", block(depth - 1), "}"});
            case 4:
                return join(
                    {"loop N over ", one_of({"A", "{1..#A}", "{1..4}"}), " { ", block(depth - 1), "}"});
            case 5: return join({"loop N over A { if ", condition(0), " { ", block(0), "} Y: N }"});
            case 6: return join({name, ": ", name, " + ", number(1)});
            case 7: {
                const std::string value = number(1);
                return join(
                    {"if ", value, one_of({" > ", " >= ", " < "}), name, " { ", name, ": ", value, " }"});
            }
            case 12:
                return join({"T: ", one_of({"T + d2", "T + 2d2", "T + N", "X + T", "d3", "2d2", "T + d{}",
                                            "T * 2"})});
            case 13:
                return join({"if X > ", literal(), " { R: ", number(1), " } if ",
                             one_of({"X < 2", "X < 9", condition(0)}), " { R: ", number(0), " } ",
                             chance(2) ? "Y: R" : "if X > 4 { Y: R }"});
            case 8: return join({"L: {L, ", number(1), "}"});
            case 9: return join({pick("SL"), ": ", list(1)});
            default: return join({name, ": ", number(2)});
        }
    }

    bool may_call_ = false;
};

}  // namespace ways::anydice
