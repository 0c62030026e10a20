// Usage: write_manual FOLDER
#include <iostream>

#include "cli/files.hpp"
#include "manual/topic.hpp"

int main(int argc, char** argv) {
    using namespace ways::manual;
    if (argc != 2) {
        std::cerr << "usage: write_manual FOLDER\n";
        return 2;
    }
    const auto write = [folder = std::string(argv[1])](const char* name, const std::string& text) {
        ways::cli::OutputFile file(folder + "/" + name);
        file.write(text);
        file.commit();
    };
    try {
        const Topic top = describe_command();
        write("ways.1", man_page(top, WAYS_VERSION));
        write("ways.bash", bash_completions(top));
        write("_ways", zsh_completions(top));
        write("ways.fish", fish_completions(top));
    } catch (const std::exception& error) {
        std::cerr << "write_manual: " << error.what() << '\n';
        return 1;
    }
}
