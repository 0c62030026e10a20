#include <algorithm>
#include <array>
#include <new>

#include "cli/command.hpp"
#include "cli/files.hpp"
#include "cli/process.hpp"
#include "cli/terminal.hpp"

namespace ways::cli {
namespace {

using Arguments = std::span<const char* const>;

constexpr std::array commands{
    Command{"run", "Work out the exact odds of AnyDice programs", run_main},
    Command{"odds", "Work out the exact odds of dice notation, such as 4d6kh3", odds_main},
    Command{"roll", "Roll dice, replayably, and say how likely the total was", roll_main},
    Command{"reels", "Work out, simulate and play reel games", reels_main},
    Command{"funciton", "Run and repair drawings in the language Funciton", funciton_main},
    Command{"pack", "Pack a small table into one integer, with a perfect hash", pack_main},
    Command{"ocarina", "Show and play a song of Ocarina of Time", ocarina_main},
    Command{"serve", "Serve the workbench to a browser, and the JSON API", serve_main},
};

std::string overview() {
    const std::string text =
        "Exact odds for games of chance\n\nUsage: ways COMMAND [ARGUMENTS]\n\n" + list_commands(commands);
    return text + R"(
Examples:
  ways run -e 'output 3d6'    the odds of three six-sided dice
  ways run attack.dice        the odds of a saved AnyDice program
  ways odds 2d20kh1+5         the odds of a roll with advantage
  ways roll 2d6 --seed 1      a roll that anyone can replay
  ways reels par totient      the PAR sheet of a reel game
  ways serve --open           the workbench, in a browser
  ways run --help             every option of a command
  ways --version
)";
}

const Command* find_command(std::string_view name) {
    const auto* found = std::find_if(commands.begin(), commands.end(),
                                     [&](const Command& command) { return command.name == name; });
    return found != commands.end() ? found : nullptr;
}

Status dispatch(Arguments arguments) {
    if (arguments.empty()) {
        write_message(overview());
        return Status::wrong_usage;
    }
    const std::string first = arguments[0];
    if (const Command* command = find_command(first)) return invoke(*command, first, arguments.subspan(1));
    if (first == "--version") {
        write_output("ways " WAYS_VERSION "\n");
        return Status::done;
    }
    if (first == "--help" || first == "-h" || first == "help") {
        const Command* topic = arguments.size() > 1 ? find_command(arguments[1]) : nullptr;
        if (topic != nullptr) return invoke(*topic, arguments[1], std::array{"--help"});
        write_output(overview());
        return Status::done;
    }
    const bool meant_run = first == "-e" || first.ends_with(".dice") || first.ends_with(".txt");
    show_error("there is no command " + first,
               meant_run ? "write ways run " + first : "ways --help lists the commands");
    return Status::wrong_usage;
}

Status dispatch_safely(Arguments arguments) {
    try {
        return dispatch(arguments);
    } catch (const ClosedPipe&) {
        return Status::done;
    } catch (const std::bad_alloc&) {
        write_message(out_of_memory);
        return Status::limit;
    } catch (const std::exception& error) {
        show_error(error.what());
        return Status::wrong_input;
    }
}

}  // namespace
}  // namespace ways::cli

int main(int argc, char** argv) {
    ways::cli::prepare_process();
    return static_cast<int>(ways::cli::dispatch_safely({argv + std::min(argc, 1), argv + argc}));
}
