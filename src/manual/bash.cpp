#include "manual/topic.hpp"

namespace ways::manual {
namespace {

// Bash parts --format=json at the sign. Files are left to readline, which quotes them.
constexpr const char* bash_script = R"sh(# Completes the ways command in bash.
_ways() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} topic=ways i
    local commands= flags= words= files=
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    for ((i = 1; i < COMP_CWORD; i++)); do
        case "$topic ${COMP_WORDS[i]}" in
            @paths@) topic+=" ${COMP_WORDS[i]}" ;;
            *) break ;;
        esac
    done
    case $topic in
@topics@    esac
    if [[ $word == -* ]]; then words=$flags files=; else words=$commands; fi
    case "$topic $before" in
@values@    esac
    if [[ $files ]]; then
        compopt -o default 2>/dev/null
        COMPREPLY=()
    else
        COMPREPLY=($(compgen -W "$words" -- "$word"))
    fi
}
complete -F _ways ways
)sh";

std::string bash_topic(const Topic& topic) {
    std::vector<std::string> commands;
    std::vector<std::string> flags;
    commands.reserve(topic.members.size());
    flags.reserve(topic.flags.size());
    for (const Topic& member : topic.members) commands.push_back(member.name());
    for (const Flag& flag : topic.flags) flags.push_back(joined(flag.names, " "));
    return "        '" + topic.path + "') commands='" + joined(commands, " ") + "' flags='" +
           joined(flags, " ") + (commands.empty() && topic.takes_files() ? "' files=1 ;;\n" : "' ;;\n");
}

std::string bash_values(const Topic& topic) {
    std::string text;
    for (const Flag& flag : topic.flags) {
        if (flag.value.empty()) continue;
        for (const std::string& name : flag.names) {
            text += "        '" + topic.path + " " + name + "') words='" + joined(flag.choices, " ") +
                    (flag.takes_file() ? "' files=1 ;;\n" : "' files= ;;\n");
        }
    }
    return text;
}

}  // namespace

std::string bash_completions(const Topic& top) {
    std::vector<std::string> paths;
    std::string topics;
    std::string values;
    for (const Topic* topic : all_topics(top)) {
        if (topic != &top) paths.push_back("'" + topic->path + "'");
        topics += bash_topic(*topic);
        values += bash_values(*topic);
    }
    return replaced(replaced(replaced(bash_script, "@paths@", joined(paths, " | ")), "@topics@", topics),
                    "@values@", values);
}

}  // namespace ways::manual
