#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cctype>

#include "cli/command.hpp"
#include "cli/files.hpp"

namespace ways::cli {
namespace {

constexpr std::size_t help_indent = 26;

class HelpFormatter : public CLI::Formatter {
public:
    explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(help_indent); }

    std::string make_usage(const CLI::App* /*app*/, std::string name) const override {
        return "\nUsage: " + name + " " + usage_ + "\n";
    }
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_type_name().empty() ? "" : " " + option->get_type_name();
    }

private:
    std::string usage_;
};

CLI::Option* declare(CLI::App& app, const Option& option) {
    CLI::Option* declared = app.add_option(option.names, CLI::callback_t{}, option.help);
    declared->group(option.group)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return option.value.empty() ? declared->expected(0)->disable_flag_override()
                                : declared->type_name(option.value);
}

// CLI11's own positionals would read an operand such as [1,2] as a list of two.
std::vector<std::string> operands_among(const std::vector<std::string>& unclaimed, const Syntax& syntax) {
    std::vector<std::string> operands;
    bool options_ended = false;
    for (const std::string& argument : unclaimed) {
        const bool like_option =
            argument.size() > 1 && argument[0] == '-' &&
            (syntax.signed_operands ? argument[1] == '-'
                                    : std::isdigit(static_cast<unsigned char>(argument[1])) == 0);
        if (options_ended || !like_option) {
            operands.push_back(argument);
        } else if (argument == "--") {
            options_ended = true;
        } else {
            throw UsageError("there is no option " + argument);
        }
    }
    return operands;
}

}  // namespace

std::vector<std::string> parse(const Invocation& invocation, const Syntax& syntax) {
    if (invocation.describer != nullptr) {
        invocation.describer->command(syntax);
        throw HelpShown{};
    }
    CLI::App app(std::string(invocation.summary), "ways " + std::string(invocation.name));
    app.allow_extras()->set_help_flag("-h,--help", "show this help");
    std::vector<CLI::Option*> declared;
    declared.reserve(syntax.options.size());
    for (const Option& option : syntax.options) declared.push_back(declare(app, option));

    try {
        app.parse(std::vector<std::string>(invocation.arguments.rbegin(), invocation.arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        app.formatter(std::make_shared<HelpFormatter>(syntax.usage));
        std::string help = app.help();
        help.erase(help.find_last_not_of('\n') + 1);
        // CLI11 leaves two empty lines after the group that holds --help.
        if (const std::size_t gap = help.find("\n\n\n"); gap != std::string::npos) help.erase(gap, 1);
        write_output(help + "\n\nExamples:\n" + syntax.examples);
        throw HelpShown{};
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }

    std::vector<std::string> operands = operands_among(app.remaining(), syntax);
    for (std::size_t index = 0; index < declared.size(); ++index) {
        for (const std::string& value : declared[index]->results()) {
            try {
                syntax.options[index].take(value);
            } catch (const UsageError& error) {
                throw UsageError(declared[index]->get_name() + " takes " + error.what() + ", not \"" + value +
                                 "\"");
            }
        }
    }
    return operands;
}

}  // namespace ways::cli
