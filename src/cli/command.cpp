#include "cli/command.hpp"

#include "cli/terminal.hpp"

namespace ways::cli {

Status invoke(const Command& command, const std::string& name, std::span<const char* const> arguments) {
    try {
        return command.main({name, command.summary, arguments});
    } catch (const HelpShown&) {
        return Status::done;
    } catch (const UsageError& error) {
        show_error(error.what(), "ways " + name + " --help lists the options, with examples");
        return Status::wrong_usage;
    }
}

std::string list_commands(std::span<const Command> commands) {
    constexpr std::size_t name_width = 10;
    std::string text = "Commands:\n";
    for (const Command& command : commands) {
        text.append("  ").append(command.name).append(name_width - command.name.size(), ' ');
        text.append(command.summary).append("\n");
    }
    return text;
}

}  // namespace ways::cli
