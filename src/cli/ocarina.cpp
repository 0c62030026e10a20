// ways ocarina: a song of the packed songbook, as a staff and as sound.
#include <unistd.h>

#include "cli/command.hpp"
#include "cli/files.hpp"
#include "cli/terminal.hpp"
#include "pack/songbook.hpp"
#include "report/columns.hpp"
#include "report/wav.hpp"

namespace ways::cli {
namespace {

constexpr const char* ocarina_examples = R"(  ways ocarina zel
  ways ocarina song of storms --wav storms.wav
  ways ocarina --list
)";

std::string song_list(const pack::Songbook& book) {
    constexpr std::size_t name_columns = 20;
    std::string text;
    for (const pack::Song& song : book.songs()) {
        text.append(song.code).append("  ").append(report::aligned_left(song.name, name_columns));
        text.append(book.notes(song)).append("\n");
    }
    return text;
}

void write_wav(const std::string& path, const std::string& notes) {
    const std::string sound = report::wav_file(pack::pitches_of(notes));
    if (path == "-") {
        if (isatty(STDOUT_FILENO) != 0) throw UsageError("a terminal cannot play a WAV; name a file");
        write_output(sound);
        return;
    }
    OutputFile file(path);
    file.write(sound);
    file.commit();
}

}  // namespace

Status ocarina_main(const Invocation& invocation) {
    bool list = false;
    std::optional<std::string> wav;
    Syntax syntax{"CODE|NAME [OPTIONS]", {}, ocarina_examples};
    syntax.options.push_back({"--list", "", "list the songs", [&](const std::string&) { list = true; }});
    syntax.options.push_back({"--wav", "FILE", "also write the notes as sound; - for stdout alone",
                              [&](const std::string& path) { wav = path; }});
    std::string typed;
    for (const std::string& word : parse(invocation, syntax))
        typed.append(typed.empty() ? "" : " ").append(word);
    if (list && (wav || !typed.empty())) throw UsageError("--list takes no song and no --wav");
    if (!list && typed.empty()) throw UsageError("name a song; ways ocarina --list lists them");

    support::Budget budget;
    const pack::Songbook book(budget);
    if (list) {
        write_output(song_list(book));
        return Status::done;
    }
    const pack::Song* song = book.find(typed);
    if (song == nullptr) {
        show_error("there is no song " + typed, "give one of these codes or names");
        write_message(song_list(book));
        return Status::wrong_input;
    }
    const std::string notes = book.notes(*song);
    if (wav) write_wav(*wav, notes);
    if (wav != "-") write_output(pack::staff_of(notes));
    return Status::done;
}

}  // namespace ways::cli
