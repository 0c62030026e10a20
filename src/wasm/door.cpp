// wasm: the JSON door as a WebAssembly module. Its host is web/src/site/engine.ts.
#include "api/door.hpp"

#include <gmp.h>

#include <cstdint>
#include <cstdlib>
#include <new>
#include <string>

// Defined in host.js.
extern "C" {
void host_read(char* into);
void host_write(const char* text, std::size_t size);
/// `fraction` is negative if it is unknown.
void host_progress(double seconds, double fraction);
[[noreturn]] void host_out_of_memory();
}

namespace ways::wasm {
namespace {

// GMP cannot be unwound from a failed allocation: it may have freed the block that it meant to replace.
void* or_give_up(void* block) {
    if (block == nullptr) host_out_of_memory();
    return block;
}

void guard_allocations() {
    mp_set_memory_functions([](std::size_t bytes) { return or_give_up(std::malloc(bytes)); },
                            [](void* block, std::size_t /*old*/, std::size_t bytes) {
                                return or_give_up(std::realloc(block, bytes));
                            },
                            nullptr);
}

void answer(std::string_view route, std::string_view request) {
    support::Budget budget;
    budget.on_progress(
        [](const support::Progress& state) { host_progress(state.seconds, state.fraction.value_or(-1)); });
    report::Stream reply([](std::string_view block) { host_write(block.data(), block.size()); });
    api::answer(route, request, {.threads = 1}, budget, reply);
    reply.flush();
}

}  // namespace
}  // namespace ways::wasm

/// Reads from the host a route's name followed by a request, and writes the reply to it.
extern "C" void ways_answer(std::uint32_t route_size, std::uint32_t request_size) {
    ways::wasm::guard_allocations();
    try {
        std::string input(std::size_t{route_size} + request_size, '\0');
        host_read(input.data());
        const std::string_view text = input;
        ways::wasm::answer(text.substr(0, route_size), text.substr(route_size));
    } catch (const std::bad_alloc&) {
        host_out_of_memory();
    }
}
