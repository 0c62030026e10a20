#include "manual/topic.hpp"

#include <algorithm>

#include "cli/command.hpp"

namespace ways::manual {
namespace {

Flag help_flag() {
    return {{"-h", "--help"}, "", "show the help"};
}

/// An option that takes only certain words refuses any other by listing them: "table, json or csv".
std::vector<std::string> choices_of(const cli::Option& option) {
    try {
        option.take("?");
    } catch (const cli::UsageError& refusal) {
        std::vector<std::string> words = split(replaced(refusal.what(), " or ", ", "), ", ");
        const auto is_word = [](const std::string& word) { return word.find(' ') == std::string::npos; };
        if (words.size() > 1 && std::ranges::all_of(words, is_word)) {
            for (const std::string& word : words) option.take(word);  // A wrong guess stops the build.
            return words;
        }
    }
    return {};
}

void add_syntax(Topic& topic, const cli::Syntax& syntax) {
    topic.usage = syntax.usage;
    topic.examples = syntax.examples;
    for (const cli::Option& option : syntax.options) {
        topic.flags.push_back({split(option.names, ","), option.value, option.help, choices_of(option)});
    }
}

void add_family(Topic& topic, const cli::Family& family) {
    topic.usage = "COMMAND " + std::string(family.operand);
    topic.examples = family.examples;
    for (const cli::Command& command : family.commands) {
        Topic member{.path = topic.path + " " + std::string(command.name),
                     .summary = std::string(command.summary),
                     .flags = {help_flag()}};
        const cli::Describer describer{[&](const cli::Syntax& syntax) { add_syntax(member, syntax); },
                                       [&](const cli::Family& inner) { add_family(member, inner); }};
        try {
            command.main({command.name, command.summary, {}, &describer});
        } catch (const cli::HelpShown&) {  // NOLINT(bugprone-empty-catch): it has described itself
        }
        topic.members.push_back(std::move(member));
    }
}

}  // namespace

bool Topic::takes_files() const {
    return std::ranges::any_of(std::initializer_list<const char*>{"FILE", "GAME", "TABLE"},
                               [&](const char* operand) { return usage.find(operand) != std::string::npos; });
}

Topic describe_command() {
    Topic top{.path = "ways",
              .summary = "exact odds for games of chance",
              .flags = {help_flag(), {{"--version"}, "", "show the version"}}};
    add_family(top, cli::top_commands());
    return top;
}

std::vector<const Topic*> all_topics(const Topic& topic) {
    std::vector<const Topic*> topics{&topic};
    for (const Topic& member : topic.members)
        std::ranges::copy(all_topics(member), std::back_inserter(topics));
    return topics;
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
    std::string text;
    for (const std::string& word : words) text.append(&word == words.data() ? "" : between).append(word);
    return text;
}

std::vector<std::string> split(std::string_view text, std::string_view between) {
    std::vector<std::string> words;
    for (std::size_t end = 0; (end = text.find(between)) != std::string::npos;) {
        words.emplace_back(text.substr(0, end));
        text.remove_prefix(end + between.size());
    }
    words.emplace_back(text);
    return words;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return joined(split(text, from), to);
}

}  // namespace ways::manual
