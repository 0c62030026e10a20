#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace ways::anydice::syntax {

struct Token {
    enum class Kind : std::uint8_t {
        end,
        number,
        variable,
        word,  ///< Keywords too: they are special only where a statement starts.
        text,  ///< Its span takes in the quotes.
        d,
        plus,
        minus,
        times,
        slash,
        caret,
        at,
        hash,
        bang,
        ampersand,
        bar,
        equal,
        unequal,
        less,
        greater,
        at_most,
        at_least,
        colon,
        comma,
        range,
        question,
        open_round,
        close_round,
        open_square,
        close_square,
        open_curly,
        close_curly,
        // No rule of the grammar accepts these.
        stray,
        unclosed_text,
        unclosed_comment,
    };

    Kind kind = Kind::end;
    support::Span span;
};

/// Reads any text to its end without failing. Typographic and full-width characters, and the digits of any
/// script, count as the ASCII that they stand for.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Token next();

private:
    /// The character at `offset_` as ASCII, without moving on; sets `after_`.
    char peek();
    bool accept(char wanted);
    template <class Test>
    void accept_all(Test test);
    Token::Kind finish_token(char first);
    Token::Kind finish_text(bool curly);
    Token::Kind finish_dots();

    std::string_view text_;
    std::uint32_t offset_ = 0;
    std::uint32_t after_ = 0;
};

/// A number, variable or word in ASCII. The view is of `text` or, for full-width letters, of `scratch`.
std::string_view spelling(std::string_view text, Token token, std::string& scratch);

/// What stands between the quotes of a text token.
support::Span inside_quotes(std::string_view text, Token token);

}  // namespace ways::anydice::syntax
