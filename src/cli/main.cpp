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

std::string overview() {
    const Family top = top_commands();
    return "Exact odds for games of chance\n\nUsage: ways COMMAND " + std::string(top.operand) + "\n\n" +
           list_commands(top.commands) + std::string(top.examples);
}

const Command* find_command(std::string_view name) {
    const std::span<const Command> commands = top_commands().commands;
    const auto found = std::ranges::find(commands, name, &Command::name);
    return found != commands.end() ? &*found : nullptr;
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
