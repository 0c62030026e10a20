#include "manual/topic.hpp"

namespace ways::manual {
namespace {

constexpr const char* description = R"(.SH DESCRIPTION
.B ways
counts the ways in which each outcome of a game can happen, so its chances are exact fractions.
It reads AnyDice programs, tabletop dice notation and reel games.
Results go to stdout and messages to stderr.
A file named
.B \-
is stdin.
Parentheses after an option hold its default.
That of
.B \-\-max\-memory
is never more than half of the memory of the machine.
)";

constexpr const char* closing = R"(.SH EXIT STATUS
.TP
.B 0
Done, or whoever was reading the output closed the pipe.
.TP
.B 1
The input is wrong, a file cannot be read, or the results cannot be written.
.TP
.B 2
The command line is wrong.
.TP
.B 3
A limit was reached.
.TP
.B 130
Interrupted.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manuals of the languages and formats, and the examples, are in
.I share/doc/ways
under the prefix of the installation.
)";

/// Roff would otherwise set hyphens and curly quotes, which a shell does not take.
std::string roff(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        switch (character) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '\'': escaped += "\\(aq"; break;
            case '"': escaped += "\\(dq"; break;
            case '`': escaped += "\\(ga"; break;
            default: escaped += character;
        }
    }
    return escaped.starts_with('.') ? "\\&" + escaped : escaped;
}

std::string flag_list(const Topic& topic) {
    std::string text;
    for (const Flag& flag : topic.flags) {
        // The same for every command, so told once.
        if (flag.names.back() == "--help" && topic.path != "ways") continue;
        text += ".TP\n\\fB" + roff(joined(flag.names, ", ")) + "\\fR";
        if (!flag.value.empty()) text += " \\fI" + roff(flag.value) + "\\fR";
        text += "\n" + roff(flag.help) + "\n";
    }
    return text;
}

std::string example_list(const Topic& topic) {
    std::string prose;
    std::string commands;
    for (const std::string& line : split(topic.examples, "\n")) {
        if (line.starts_with("  ")) {
            commands += roff(line.substr(2)) + "\n";
        } else if (!line.empty() && line != "Examples:") {
            prose += roff(line) + "\n";
        }
    }
    return (prose.empty() ? "" : ".PP\n" + prose) + ".PP\n.EX\n" + commands + ".EE\n";
}

}  // namespace

std::string man_page(const Topic& top, std::string_view version) {
    std::string synopsis;
    std::string commands;
    for (const Topic* topic : all_topics(top)) {
        if (topic == &top) continue;
        if (topic->members.empty()) synopsis += "\\fB" + topic->path + "\\fR " + roff(topic->usage) + "\n";
        commands += ".SS " + topic->path + "\n" + roff(topic->summary) + ".\n" + flag_list(*topic) +
                    example_list(*topic);
    }
    return ".TH WAYS 1 \"\" \"ways " + std::string(version) + "\" \"User Commands\"\n.nh\n.ad l\n" +
           ".SH NAME\nways \\- " + top.summary + "\n.SH SYNOPSIS\n.nf\n" + synopsis + ".fi\n" + description +
           ".SH OPTIONS\n" + flag_list(top) + ".SH COMMANDS\n" + commands + ".SH EXAMPLES\n" +
           example_list(top) + closing;
}

}  // namespace ways::manual
