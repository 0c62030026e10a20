#include "cli/command.hpp"

#include "cli/files.hpp"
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

Status choose_command(const Invocation& invocation, const Family& family) {
    if (invocation.describer != nullptr) {
        invocation.describer->family(family);
        return Status::done;
    }
    const std::string lead = std::string(invocation.name) + " ";
    const std::string first = invocation.arguments.empty() ? "" : invocation.arguments[0];
    for (const Command& command : family.commands) {
        if (command.name == first) return invoke(command, lead + first, invocation.arguments.subspan(1));
    }
    const std::string help = std::string(invocation.summary) + "\n\nUsage: ways " + lead + "COMMAND " +
                             std::string(family.operand) + " [OPTIONS]\n\n" + list_commands(family.commands) +
                             std::string(family.examples);
    if (first == "--help" || first == "-h") {
        write_output(help);
        return Status::done;
    }
    if (first.empty()) {
        write_message(help);
    } else {
        show_error("there is no command " + lead + first,
                   first.ends_with(family.extension)
                       ? "write ways " + lead + std::string(family.commands[0].name) + " " + first
                       : "ways " + lead + "--help lists the commands");
    }
    return Status::wrong_usage;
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
