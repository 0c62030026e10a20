#include "pack/songbook.hpp"

#include <algorithm>
#include <array>

#include "pack/cells.hpp"
#include "pack/emit.hpp"
#include "support/text.hpp"

namespace ways::pack {
namespace {

// A song is a staff with one bit to a cell, row by row from the top left.
constexpr std::string_view buttons = "^<>VA";
constexpr std::size_t beats = 8;
constexpr std::array button_pitches{86, 83, 81, 77, 74};  // D, B, A, F, D

// cmake/songbook.cmake makes this string from songbook.tsv.
constexpr std::string_view songbook_text =
#include "songbook.inc"
    ;

mpz_class staff_bits(std::string_view notes) {
    mpz_class bits;
    for (std::size_t beat = 0; beat < notes.size(); ++beat) {
        mpz_setbit(bits.get_mpz_t(), buttons.find(notes[beat]) * beats + beat);
    }
    return bits;
}

std::u32string folded(std::string_view text) {
    constexpr std::u32string_view ignored = U" \t\r\n\u00A0'’-_";
    std::u32string letters;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto [code, bytes] = support::character_at(text, offset);
        offset += bytes;
        if (ignored.find(code) != std::u32string_view::npos) continue;
        letters += code >= 'A' && code <= 'Z' ? static_cast<char32_t>(code - 'A' + 'a') : code;
    }
    return letters;
}

}  // namespace

Songbook::Songbook(support::Budget& budget) {
    const std::vector<support::Span> lines = lines_in(songbook_text);
    std::vector<Entry> entries;
    entries.reserve(lines.size());
    songs_.reserve(lines.size());
    for (std::size_t line = 1; line < lines.size(); ++line) {
        const std::vector<Cell> cells = cells_in(songbook_text, lines[line], '\t');
        songs_.push_back({cells.at(0).text, cells.at(1).text});
        entries.push_back({cells.at(0).text, staff_bits(cells.at(2).text)});
    }
    packing_ = pack_entries(entries, buttons.size() * beats, budget);
}

const Song* Songbook::find(std::string_view typed) const {
    const std::u32string wanted = folded(typed);
    const auto found = std::ranges::find_if(
        songs_, [&](const Song& song) { return folded(song.code) == wanted || folded(song.name) == wanted; });
    return found != songs_.end() ? &*found : nullptr;
}

std::string Songbook::notes(const Song& song) const {
    const mpz_class bits = look_up(packing_, song.code);
    std::string notes;
    for (std::size_t beat = 0; beat < beats; ++beat) {
        for (std::size_t row = 0; row < buttons.size(); ++row) {
            if (mpz_tstbit(bits.get_mpz_t(), row * beats + beat) != 0) notes += buttons[row];
        }
    }
    return notes;
}

std::string Songbook::drawing(support::Budget& budget) const {
    std::vector<Entry> entries;
    entries.reserve(songs_.size());
    std::u32string codes;
    for (const Song& song : songs_) {
        entries.push_back({song.code, number_of_text(notes(song))});
        codes.append(codes.empty() ? U"" : U" ").append(folded(song.code));
    }
    return funciton_text_drawing(pack_entries(entries, std::nullopt, budget),
                                 {U"Give a song's code as the input, with no line break after it:", codes,
                                  U"Its notes are (table >> width × (code % modulus)) % 2^width"});
}

std::string staff_of(std::string_view notes) {
    std::string staff;
    for (const char button : buttons) {
        for (std::size_t beat = 0; beat < beats; ++beat) {
            staff += '-';
            staff += beat < notes.size() && notes[beat] == button ? button : '-';
        }
        staff += "-\n";
    }
    return staff;
}

std::vector<int> pitches_of(std::string_view notes) {
    std::vector<int> pitches;
    pitches.reserve(notes.size());
    for (const char note : notes) pitches.push_back(button_pitches.at(buttons.find(note)));
    return pitches;
}

}  // namespace ways::pack
