// manual: the man page and the shells' completions. It runs during the build and asks each command for its
// own table of options, so that none of them can go stale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ways::manual {

struct Flag {
    std::vector<std::string> names;
    std::string value;  ///< What the help calls it; empty if it takes none.
    std::string help;
    std::vector<std::string> choices = {};  ///< If it takes only certain words.

    bool takes_file() const { return value == "FILE"; }
};

/// A command, or a family of them.
struct Topic {
    std::string path;  ///< "ways reels par".
    std::string summary;
    std::string usage = {};
    std::string examples = {};  ///< As in the help: commands are indented, and prose is not.
    std::vector<Flag> flags = {};
    std::vector<Topic> members = {};

    std::string name() const { return path.substr(path.rfind(' ') + 1); }
    bool takes_files() const;
};

Topic describe_command();

/// `topic` and all below it, each before its members.
std::vector<const Topic*> all_topics(const Topic& topic);

std::string joined(const std::vector<std::string>& words, std::string_view between);
std::vector<std::string> split(std::string_view text, std::string_view between);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

std::string man_page(const Topic& top, std::string_view version);
std::string bash_completions(const Topic& top);
std::string zsh_completions(const Topic& top);
std::string fish_completions(const Topic& top);

}  // namespace ways::manual
