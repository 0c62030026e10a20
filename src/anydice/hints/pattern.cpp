#include "anydice/hints/pattern.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "support/text.hpp"

namespace ways::anydice::hints {
namespace {

using Kind = Token::Kind;

struct Match {
    std::size_t end = 0;
    std::vector<std::string> captures;
};

bool is_among(std::string_view word, std::string_view choices) {
    if (word == choices) return true;
    while (!choices.empty()) {
        if (take_until(choices, '|') == word) return !word.empty();
    }
    return false;
}

std::size_t skip_list(const Line& line, std::size_t first) {
    std::size_t end = line.skip_value(first);
    if (end == first || line[end].kind != Kind::comma) return first;
    while (line[end].kind == Kind::comma && line.skip_value(end + 1) > end + 1)
        end = line.skip_value(end + 1);
    return end;
}

std::size_t skip_words(const Line& line, std::size_t first) {
    std::size_t end = first;
    if (line[first].kind != Kind::word) return first;
    while (!line.ends_value(end)) ++end;
    return end;
}

std::size_t skip(const Line& line, std::size_t first, std::string_view element) {
    const Piece& piece = line[first];
    if (!element.starts_with('<') || !element.ends_with('>')) return first + is_among(piece.lower, element);
    if (element == "<n>") return first + (piece.kind == Kind::number);
    if (element == "<variable>") return first + (piece.kind == Kind::variable);
    if (element == "<word>") return first + (piece.kind == Kind::word);
    if (element == "<text>") return first + (piece.kind == Kind::text);
    if (element == "<operand>") return line.skip_operand(first);
    if (element == "<dice>") return line.skip_dice(first);
    if (element == "<value>") return line.skip_value(first);
    if (element == "<list>") return skip_list(line, first);
    if (element == "<words>") return skip_words(line, first);
    return line.size();
}

std::optional<Match> match_at(const Line& line, std::size_t first, std::string_view pattern) {
    Match match{first, {}};
    while (!pattern.empty()) {
        std::string_view element = take_until(pattern, ' ');
        if (element == "<start>") {
            if (!line.starts_statement(match.end)) return std::nullopt;
        } else if (element == "<end>") {
            if (!line.ends_value(match.end)) return std::nullopt;
        } else if (element == "<bare>") {
            if (match.end > 0 && line[match.end - 1].kind == Kind::open_square) return std::nullopt;
        } else {
            const bool optional = element.ends_with('?');
            if (optional) element.remove_suffix(1);
            const std::size_t end = skip(line, match.end, element);
            if (end == match.end && !optional) return std::nullopt;
            if (element.starts_with('<') && element.ends_with('>')) {
                match.captures.push_back(end == match.end && element == "<n>" ? "1"
                                                                              : line.text_of(match.end, end));
            }
            match.end = end;
        }
    }
    if (match.end == first) return std::nullopt;
    return match;
}

/// 0 if it is no number or too large.
int number_in(const std::string& digits) {
    int number = 0;
    for (std::size_t offset = 0; offset < digits.size();) {
        const support::Character character = support::character_at(digits, offset);
        const std::optional<int> digit = support::digit_value(character.code);
        if (!digit || number >= std::numeric_limits<int>::max() / 10) return 0;
        number = 10 * number + *digit;
        offset += character.bytes;
    }
    return number;
}

std::optional<std::string> fill(std::string_view replacement, const std::vector<std::string>& captures) {
    std::string text(take_until(replacement, '$'));
    while (!replacement.empty()) {
        if (replacement.front() == '-') {
            const int difference = number_in(captures.front()) - number_in(captures.back());
            if (difference <= 0) return std::nullopt;
            text += std::to_string(difference);
        } else {
            text += captures.at(static_cast<std::size_t>(replacement.front() - '1'));
        }
        replacement.remove_prefix(1);
        text += take_until(replacement, '$');
    }
    return text;
}

/// Whether a piece is the second half of a die, like the 6 of `2d6`.
bool is_inside_dice(const Line& line, std::size_t index) {
    if (index == 0) return false;
    const Kind before = line[index - 1].kind;
    if (line[index].kind == Kind::d)
        return before == Kind::number && line[index - 1].span.end == line[index].span.begin;
    return before == Kind::d && (line[index].kind == Kind::number || line[index].kind == Kind::variable);
}

}  // namespace

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::vector<std::string> replace_pattern(const Line& line, std::string_view pattern,
                                         std::string_view replacement) {
    std::vector<std::string> texts;
    for (std::size_t first = 0; first < line.size(); ++first) {
        if (pattern.starts_with('<') && is_inside_dice(line, first)) continue;
        const auto match = match_at(line, first, pattern);
        if (!match) continue;
        // A call must not close in the middle of a die, as in `[highest 2 of 3]d6`.
        if (replacement.ends_with(']') && line[match->end].lower == "d") continue;
        if (const auto filled = fill(replacement, match->captures)) {
            texts.push_back(line.replacing(first, match->end, *filled));
        }
    }
    return texts;
}

}  // namespace ways::anydice::hints
