#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>

namespace ways::support {

/// A thread with a stack of a chosen size, which `std::thread` cannot give. `body` must not throw.
class Thread {
public:
    /// Throws `std::bad_alloc` if the system has no room for it.
    Thread(std::size_t stack_bytes, std::function<void()> body);
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;
    ~Thread() { join(); }

    void join();

private:
    std::function<void()> body_;
    pthread_t handle_{};
    bool joined_ = false;
};

/// While this lives, its thread calls `check` many times a second whenever it waits to join another, on
/// Linux. A caller that must notice signals would otherwise be deaf for as long as a worker runs.
class WhileJoining {
public:
    explicit WhileJoining(std::function<void()> check);
    WhileJoining(const WhileJoining&) = delete;
    WhileJoining& operator=(const WhileJoining&) = delete;
    ~WhileJoining();

private:
    std::function<void()> check_;
    const std::function<void()>* outer_;
};

/// The number of processors that this process may use.
unsigned available_threads();

/// Calls `task(worker, index)` for each index below `tasks`, on up to `workers` threads. Worker 0 is the
/// caller. If tasks throw, the exception of the lowest index is rethrown, as it would be with one thread.
void run_tasks(unsigned workers, std::size_t tasks, const std::function<void(unsigned, std::size_t)>& task);

}  // namespace ways::support
