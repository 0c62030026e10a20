#include "cli/process.hpp"

#include <gmp.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/command.hpp"
#include "cli/files.hpp"
#include "cli/terminal.hpp"

namespace ways::cli {
namespace {

// A run leaves nothing to save, so it need not wait for the next poll of its budget.
void stop(int /*signal*/) {
    _exit(static_cast<int>(Status::interrupted));
}

void erase_progress_and_stop(int signal) {
    write_message(erase_line);
    stop(signal);
}

void handle_signals() {
    // With these ignored, the write fails and says why.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGINT, is_screen(STDERR_FILENO) ? erase_progress_and_stop : stop);
}

// GMP cannot be unwound from a failed allocation: it may have freed the block that it meant to replace.
void* or_exit(void* block) {
    if (block != nullptr) return block;
    write_message(out_of_memory);
    _exit(static_cast<int>(Status::limit));
}

void tune_allocators() {
    mp_set_memory_functions([](std::size_t bytes) { return or_exit(std::malloc(bytes)); },
                            [](void* block, std::size_t /*old*/, std::size_t bytes) {
                                return or_exit(std::realloc(block, bytes));
                            },
                            nullptr);
#ifdef __GLIBC__
    // Freed tables stay in the heap, so that the next one does not fault its pages in again.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_TOP_PAD, 1 << 20);
    // Each arena reserves 64 MiB of address space, which counts against `ulimit -v`.
    mallopt(M_ARENA_MAX, 8);
#endif
}

}  // namespace

void prepare_process() {
    handle_signals();
    tune_allocators();
}

}  // namespace ways::cli
