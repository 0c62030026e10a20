// ways reels: chooses among the commands for reel games.
#include "cli/reels.hpp"

#include <array>

#include "cli/files.hpp"
#include "cli/terminal.hpp"

namespace ways::cli {
namespace {

constexpr std::array reels_commands{
    Command{"par", "Work out a reel game's exact PAR sheet", reels_par_main},
    Command{"simulate", "Set seeded spins beside the exact figures", reels_simulate_main},
    Command{"play", "Play a few spins for virtual coins", reels_play_main},
};

constexpr const char* reels_examples = R"(
GAME is a file, - for stdin, or totient, which is built in.

Examples:
  ways reels par totient
  ways reels par game.toml --output sheet.xlsx
  ways reels simulate game.toml --spins 1,000,000 --seed 1
  ways reels play totient
  ways reels par --help
)";

}  // namespace

Status reels_main(const Invocation& invocation) {
    const std::string first = invocation.arguments.empty() ? "" : invocation.arguments[0];
    for (const Command& command : reels_commands) {
        if (command.name != first) continue;
        return invoke(command, "reels " + first, invocation.arguments.subspan(1));
    }
    const std::string help = std::string(invocation.summary) +
                             "\n\nUsage: ways reels COMMAND GAME [OPTIONS]\n\n" +
                             list_commands(reels_commands) + reels_examples;
    if (first == "--help" || first == "-h") {
        write_output(help);
        return Status::done;
    }
    if (first.empty()) {
        write_message(help);
    } else {
        show_error("there is no command reels " + first, first.ends_with(".toml")
                                                             ? "write ways reels par " + first
                                                             : "ways reels --help lists the commands");
    }
    return Status::wrong_usage;
}

}  // namespace ways::cli
