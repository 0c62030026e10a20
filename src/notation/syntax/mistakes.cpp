#include "notation/syntax/mistakes.hpp"

#include <string>
#include <vector>

#include "notation/syntax/spellings.hpp"
#include "support/suggest.hpp"

namespace ways::notation::syntax {
namespace {

constexpr const char* anydice_hint = "if this is an AnyDice program, give it to `ways run`";

/// The word that stands next, or else the one character.
Span next_piece(Scanner scanner) {
    const Span first = scanner.here();
    return is_letter(scanner.peek()) && scanner.take(scanner.word()) ? scanner.since(first.begin) : first;
}

std::string hint_for_value(const Scanner& scanner) {
    const std::string word = scanner.word();
    if (scanner.peek() == '[' || word == "output" || word == "function" || word == "loop" || word == "set") {
        return anydice_hint;
    }
    if (scanner.at_any("@?$")) return "attributes and queries are not supported: write the number itself";
    if (word == "max") return "for the highest of several, write `{d6, d8}kh1`";
    if (word == "min") return "for the lowest of several, write `{d6, d8}kl1`";
    if (word == "adv" || word == "dis") return "it goes last: `d20+5 " + word + "`";
    const std::vector<std::string> functions{"floor", "ceil", "round", "abs"};
    if (const auto nearest = support::nearest_name(word, functions)) {
        return "did you mean `" + functions[*nearest] + "( )`?";
    }
    return "dice are written like `2d6+3` or `4d6kh3`";
}

std::string hint_for_stray(const Scanner& scanner) {
    const std::string word = scanner.word();
    if (word == "adv" || word == "advantage") return "write `adv` last, as in `d20+5 adv`, or `2d20kh1+5`";
    if (word == "dis" || word == "disadvantage") return "write `dis` last, as in `d20+5 dis`, or `2d20kl1+5`";
    if (word == "named" || word == "output" || scanner.at_any("@:")) return anydice_hint;
    if (word == "x" || scanner.peek() == '(') return "to multiply, write `*`";
    if (is_digit(scanner.peek()) || word == "d") return "is a `+` missing before it?";
    if (spelling_at(scanner, Dialect::standard)) {
        return "a modifier goes straight after its dice, before any label: `4d6kh3[fire]+2`";
    }
    if (scanner.peek() == ',') return "a group goes in braces, as in `{d6, d8}kh1`; a number has no commas";
    if (!word.empty())
        return "a comment goes after `#`, and a label in square brackets: `2d6[fire] # damage`";
    return {};
}

}  // namespace

support::Error missing_value(const Scanner& scanner) {
    if (scanner.peek() == Scanner::end) {
        return support::program_error("the text ends where a number or dice should follow", scanner.here());
    }
    const Span span = next_piece(scanner);
    return support::program_error("expected a number or dice, but found " + scanner.quote(span), span,
                                  hint_for_value(scanner));
}

support::Error missing_sides(const Scanner& scanner) {
    if (scanner.at_any("{[") && !scanner.at("[[")) {
        return support::program_error("dice with a list of faces are not supported", scanner.here(),
                                      "`ways run` has them: `output 2d{1, 1, 2}`");
    }
    return support::program_error("dice need a number of sides after the `d`", next_piece(scanner),
                                  "such as `d6`, `d%`, `dF` or `d(2*4)`");
}

support::Error stray_text(const Scanner& scanner) {
    const Span span = next_piece(scanner);
    const std::string quoted = scanner.quote(span);
    if (scanner.peek() == '%') return support::program_error("the remainder (`%`) is not supported", span);
    if (scanner.peek() == '^') return support::program_error("powers are not supported", span, anydice_hint);
    if (scanner.at_any(")}]"))
        return support::program_error("this " + quoted + " has no bracket to match", span);
    return support::program_error("unexpected " + quoted, span, hint_for_stray(scanner));
}

}  // namespace ways::notation::syntax
