#include "cli/watch.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "cli/files.hpp"
#include "cli/terminal.hpp"

namespace ways::cli {
namespace {

// Looking a path up again follows renames, links and network folders, which change notifications do not.
constexpr int milliseconds_between_looks = 50;

constexpr std::string_view clear_screen = "\x1b[H\x1b[2J";

/// Differs after a save of any kind; zeros for a missing file.
using Stamp = std::array<std::int64_t, 4>;

std::vector<Stamp> stamps_of(const std::vector<std::string>& paths) {
    std::vector<Stamp> stamps;
    for (const std::string& path : paths) {
        struct stat file{};
        stat(path.c_str(), &file);
        stamps.push_back({static_cast<std::int64_t>(file.st_ino), file.st_size, file.st_ctim.tv_sec,
                          file.st_ctim.tv_nsec});
    }
    return stamps;
}

void pause_while_read() {
    pollfd output{STDOUT_FILENO, 0, 0};
    if (poll(&output, 1, milliseconds_between_looks) > 0) throw ClosedPipe{};
}

/// Returns once the files differ from `seen` and have stopped changing, since a save takes several steps.
std::vector<Stamp> wait_for_change(const std::vector<std::string>& paths, const std::vector<Stamp>& seen) {
    for (std::vector<Stamp> before = seen;;) {
        pause_while_read();
        std::vector<Stamp> now = stamps_of(paths);
        if (now != seen && now == before) return now;
        before = std::move(now);
    }
}

}  // namespace

void watch(const std::vector<std::string>& paths, const std::function<void()>& refresh) {
    for (std::vector<Stamp> seen = stamps_of(paths);; seen = wait_for_change(paths, seen)) {
        if (is_screen(STDOUT_FILENO)) write_output(clear_screen);
        refresh();
        if (is_screen(STDERR_FILENO)) write_message("\nwatching for changes (Ctrl-C stops)\n");
    }
}

}  // namespace ways::cli
