// cli: the `ways` command. Each subcommand is one file, declared below and listed in commands.cpp; only
// command_line.cpp sees the argument parser. No rule of any game lives here.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ways::cli {

enum class Status : std::uint8_t { done = 0, wrong_input = 1, wrong_usage = 2, limit = 3, interrupted = 130 };

/// The command line is wrong.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// To refuse a value, `take` throws a `UsageError` that says what it wants: "a whole number".
struct Option {
    std::string names;  ///< "--format", or "-f,--format".
    std::string value;  ///< What the help calls its value; empty for a flag.
    std::string help;
    std::function<void(const std::string&)> take;  ///< Called for each use.
    std::string group = "Options";
};

struct Syntax {
    std::string usage;  ///< What follows the command's name.
    std::vector<Option> options;
    std::string examples;
    bool signed_operands = false;  ///< Whether -d6 is an operand rather than an unknown option.
};

struct Describer;

/// The arguments of one subcommand.
struct Invocation {
    std::string_view name;
    std::string_view summary;
    std::span<const char* const> arguments;
    const Describer* describer = nullptr;  ///< If set, the command is described to it and does nothing.
};

/// Thrown by `parse` once it has answered `--help` or a `Describer`.
struct HelpShown {};

/// Hands each option its values and returns the operands. Throws `UsageError` or `HelpShown`.
std::vector<std::string> parse(const Invocation& invocation, const Syntax& syntax);

struct Command {
    std::string_view name;
    std::string_view summary;
    Status (*main)(const Invocation&);
};

/// Runs the command, and answers for its `UsageError` and `HelpShown`. `name` is all that follows "ways".
Status invoke(const Command& command, const std::string& name, std::span<const char* const> arguments);

/// Commands under one name, as in `ways reels par`.
struct Family {
    std::span<const Command> commands;
    std::string_view operand;  ///< What the help calls it.
    std::string_view examples;
    std::string_view extension;  ///< A file of this kind, with no command, was meant for the first.
};

/// How the manual and the completions learn what a command takes. One of the two is called.
struct Describer {
    std::function<void(const Syntax&)> command;
    std::function<void(const Family&)> family;
};

/// All that may follow `ways`.
Family top_commands();

/// Invokes the member that the first argument names, or else helps.
Status choose_command(const Invocation& invocation, const Family& family);

/// For a help page.
std::string list_commands(std::span<const Command> commands);

Status run_main(const Invocation& invocation);
Status odds_main(const Invocation& invocation);
Status roll_main(const Invocation& invocation);
Status reels_main(const Invocation& invocation);
Status funciton_main(const Invocation& invocation);
Status pack_main(const Invocation& invocation);
Status ocarina_main(const Invocation& invocation);
Status serve_main(const Invocation& invocation);

}  // namespace ways::cli
