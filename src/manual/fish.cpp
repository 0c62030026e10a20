#include "manual/topic.hpp"

namespace ways::manual {
namespace {

constexpr const char* fish_script = R"(# Completes the ways command in fish.

# Whether the words so far name just this command.
function __ways_at
    set -l topic ways
    for word in (commandline -opc)[2..-1]
        contains -- "$topic $word" @paths@; or break
        set topic "$topic $word"
    end
    test "$topic" = "$argv"
end

complete -c ways -f
)";

std::string fish_word(const std::string& text) {
    return "'" + replaced(replaced(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_flag(const Flag& flag) {
    std::string text;
    for (const std::string& name : flag.names) {
        text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!flag.value.empty()) text += flag.takes_file() ? " -r -F" : " -x";
    if (!flag.choices.empty()) text += " -a " + fish_word(joined(flag.choices, " "));
    return text + " -d " + fish_word(flag.help);
}

}  // namespace

std::string fish_completions(const Topic& top) {
    std::vector<std::string> paths;
    std::string rules;
    for (const Topic* topic : all_topics(top)) {
        if (topic != &top) paths.push_back(fish_word(topic->path));
        const std::string lead = "complete -c ways -n '__ways_at " + topic->path + "'";
        for (const Topic& member : topic->members) {
            rules += lead + " -a " + member.name() + " -d " + fish_word(member.summary) + "\n";
        }
        for (const Flag& flag : topic->flags) rules += lead + fish_flag(flag) + "\n";
        if (topic->members.empty() && topic->takes_files()) rules += lead + " -F\n";
    }
    return replaced(fish_script, "@paths@", joined(paths, " ")) + rules;
}

}  // namespace ways::manual
