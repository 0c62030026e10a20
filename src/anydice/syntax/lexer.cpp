#include "anydice/syntax/lexer.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace ways::anydice::syntax {
namespace {

using Kind = Token::Kind;

// Stand-ins for the characters that have no single ASCII twin.
constexpr char foreign = '\0';
constexpr char at_most_sign = '\1';
constexpr char at_least_sign = '\2';
constexpr char unequal_sign = '\3';
constexpr char ellipsis = '\4';
constexpr char curly_quote = '\5';

/// What word processors, forums and the keyboards of other scripts put in place of ASCII.
char ascii_twin(char32_t code) {
    if (code == U'＂') return curly_quote;
    if (code >= U'！' && code <= U'～') return static_cast<char>(code - U'！' + '!');
    if (code >= 0x2000 && code <= 0x200F) return ' ';
    if (code >= 0x2010 && code <= 0x2015) return '-';
    switch (code) {
        case 0x0085:
        case 0x00A0:
        case 0x00AD:
        case 0x2028:
        case 0x2029:
        case 0x202F:
        case 0x205F:
        case 0x2060:
        case 0x3000:
        case 0xFEFF: return ' ';
        case U'−': return '-';
        case U'×':
        case U'∗': return '*';
        case U'÷':
        case U'∕': return '/';
        case U'≤': return at_most_sign;
        case U'≥': return at_least_sign;
        case U'≠': return unequal_sign;
        case U'…':
        case U'‥': return ellipsis;
        case U'“':
        case U'”':
        case U'„':
        case U'‟':
        case U'«':
        case U'»':
        case U'″': return curly_quote;
        default: break;
    }
    const auto digit = support::digit_value(code);
    return digit ? static_cast<char>('0' + *digit) : foreign;
}

bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
bool is_capital(char c) {
    return (c >= 'A' && c <= 'Z') || c == '_';
}

}  // namespace

inline char Lexer::peek() {
    after_ = offset_;
    if (offset_ == text_.size()) return foreign;
    const auto byte = static_cast<unsigned char>(text_[offset_]);
    if (byte < 0x80) [[likely]] {
        ++after_;
        return byte < '\t' ? foreign : static_cast<char>(byte);
    }
    const auto [code, bytes] = support::character_at(text_, offset_);
    after_ += static_cast<std::uint32_t>(bytes);
    return ascii_twin(code);
}

inline bool Lexer::accept(char wanted) {
    if (peek() != wanted) return false;
    offset_ = after_;
    return true;
}

template <class Test>
void Lexer::accept_all(Test test) {
    while (offset_ < text_.size() && test(peek())) offset_ = after_;
}

Token Lexer::next() {
    while (true) {
        accept_all(is_space);
        const std::uint32_t begin = offset_;
        if (begin == text_.size()) return {Kind::end, {begin, begin}};
        const char first = peek();
        offset_ = after_;
        if (first != '\\') {
            const Kind kind = finish_token(first);
            return {kind, {begin, offset_}};
        }
        // A comment ends with the very character that began it.
        const std::string_view mark = text_.substr(begin, offset_ - begin);
        const std::size_t close = text_.find(mark, offset_);
        if (close == std::string_view::npos) return {Kind::unclosed_comment, {begin, offset_}};
        offset_ = static_cast<std::uint32_t>(close + mark.size());
    }
}

Kind Lexer::finish_token(char first) {
    if (is_digit(first)) {
        accept_all(is_digit);
        return Kind::number;
    }
    if (is_capital(first)) {
        accept_all(is_capital);
        return Kind::variable;
    }
    if (is_lower(first)) {
        if (first == 'd' && !is_lower(peek())) return Kind::d;
        accept_all(is_lower);
        return Kind::word;
    }
    switch (first) {
        case '+': return Kind::plus;
        case '-': return Kind::minus;
        case '*': return Kind::times;
        case '/': return Kind::slash;
        case '^': return Kind::caret;
        case '@': return Kind::at;
        case '#': return Kind::hash;
        case '&': return Kind::ampersand;
        case '|': return Kind::bar;
        case '=': return Kind::equal;
        case '!': return accept('=') ? Kind::unequal : Kind::bang;
        case '<': return accept('=') ? Kind::at_most : Kind::less;
        case '>': return accept('=') ? Kind::at_least : Kind::greater;
        case unequal_sign: return Kind::unequal;
        case at_most_sign: return Kind::at_most;
        case at_least_sign: return Kind::at_least;
        case ':': return Kind::colon;
        case ',': return Kind::comma;
        case '.': return finish_dots();
        case ellipsis: return Kind::range;
        case '?': return Kind::question;
        case '(': return Kind::open_round;
        case ')': return Kind::close_round;
        case '[': return Kind::open_square;
        case ']': return Kind::close_square;
        case '{': return Kind::open_curly;
        case '}': return Kind::close_curly;
        case '"': return finish_text(false);
        case curly_quote: return finish_text(true);
        default: return Kind::stray;
    }
}

Kind Lexer::finish_dots() {
    const std::uint32_t after_first = offset_;
    accept_all(is_space);
    if (accept('.')) return Kind::range;
    offset_ = after_first;
    return Kind::stray;
}

Kind Lexer::finish_text(bool curly) {
    // Between straight quotes, curly ones are part of the text.
    if (const std::size_t close = curly ? std::string_view::npos : text_.find('"', offset_);
        close != std::string_view::npos) {
        offset_ = static_cast<std::uint32_t>(close + 1);
        return Kind::text;
    }
    const std::uint32_t after_quote = offset_;
    accept_all([](char c) { return c != '"' && c != curly_quote; });
    if (accept('"') || accept(curly_quote)) return Kind::text;
    offset_ = static_cast<std::uint32_t>(std::min(text_.find('\n', after_quote), text_.size()));
    return Kind::unclosed_text;
}

std::string_view spelling(std::string_view text, Token token, std::string& scratch) {
    const std::string_view typed = text.substr(token.span.begin, token.span.end - token.span.begin);
    if (std::ranges::none_of(typed, support::continues_character)) return typed;
    scratch.clear();
    for (std::size_t offset = 0; offset < typed.size();) {
        const auto [code, bytes] = support::character_at(typed, offset);
        scratch += code < 0x80 ? static_cast<char>(code) : ascii_twin(code);
        offset += bytes;
    }
    return scratch;
}

support::Span inside_quotes(std::string_view text, Token token) {
    support::Span span = token.span;
    span.begin += static_cast<std::uint32_t>(support::character_at(text, span.begin).bytes);
    while (support::continues_character(text[--span.end])) {
    }
    return span;
}

}  // namespace ways::anydice::syntax
