#include "manual/topic.hpp"

namespace ways::manual {
namespace {

std::string zsh_word(const std::string& text) {
    return "'" + replaced(text, "'", R"('\'')") + "'";
}

std::string zsh_function_name(const Topic& topic) {
    return "_" + replaced(topic.path, " ", "_");
}

std::string zsh_flag(const Flag& flag, const std::string& name) {
    const std::string help = "[" + replaced(replaced(flag.help, "[", "\\["), "]", "\\]") + "]";
    if (flag.value.empty()) return zsh_word(name + help);
    const std::string action = flag.takes_file()      ? "_files"
                               : flag.choices.empty() ? " "
                                                      : "(" + joined(flag.choices, " ") + ")";
    // The star lets it be given again, as --set and -e often are.
    return zsh_word("*" + name + (name.starts_with("--") ? "=" : "+") + help + ":" + flag.value + ":" +
                    action);
}

std::string zsh_function(const Topic& topic) {
    std::vector<std::string> words{"    _arguments -S"};
    for (const Flag& flag : topic.flags) {
        for (const std::string& name : flag.names) words.push_back(zsh_flag(flag, name));
    }
    const std::string head = zsh_function_name(topic) + "() {\n";
    if (topic.members.empty()) {
        words.emplace_back(topic.takes_files() ? "'*:file:_files'" : "'*: : '");
        return head + joined(words, " \\\n        ") + "\n}\n\n";
    }
    words.emplace_back("'1: :->command' '*:: :->member' && return");
    std::string commands;
    std::string members;
    for (const Topic& member : topic.members) {
        commands += "        " + zsh_word(member.name() + ":" + member.summary) + "\n";
        members += "        member:" + member.name() + ") " + zsh_function_name(member) + " ;;\n";
    }
    return head +
           "    local context state state_descr line\n    local -A opt_args\n    local -a members=(\n" +
           commands + "    )\n" + joined(words, " \\\n        ") +
           "\n    case $state:$words[1] in\n        command:*) _describe command members ;;\n" + members +
           "    esac\n}\n\n";
}

}  // namespace

std::string zsh_completions(const Topic& top) {
    std::string text = "#compdef ways\n\n";
    for (const Topic* topic : all_topics(top)) text += zsh_function(*topic);
    return text + "_ways \"$@\"\n";
}

}  // namespace ways::manual
