#include "support/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <exception>
#include <list>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

namespace ways::support {
namespace {

constexpr std::size_t worker_stack = std::size_t{4} << 20;

thread_local const std::function<void()>* joining_check = nullptr;

}  // namespace

WhileJoining::WhileJoining(std::function<void()> check)
    : check_(std::move(check)), outer_(std::exchange(joining_check, &check_)) {}

WhileJoining::~WhileJoining() {
    joining_check = outer_;
}

Thread::Thread(std::size_t stack_bytes, std::function<void()> body) : body_(std::move(body)) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const auto start = [](void* self) -> void* {
        static_cast<Thread*>(self)->body_();
        return nullptr;
    };
    const int status = pthread_create(&handle_, &attributes, start, this);
    pthread_attr_destroy(&attributes);
    if (status != 0) throw std::bad_alloc();
}

void Thread::join() {
    if (std::exchange(joined_, true)) return;
#ifdef __linux__
    while (joining_check != nullptr) {
        using namespace std::chrono;
        const nanoseconds until = system_clock::now().time_since_epoch() + 50ms;
        const timespec deadline{until / 1s, (until % 1s).count()};
        if (pthread_timedjoin_np(handle_, nullptr, &deadline) != ETIMEDOUT) return;
        (*joining_check)();
    }
#endif
    pthread_join(handle_, nullptr);
}

unsigned available_threads() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

void run_tasks(unsigned workers, std::size_t tasks, const std::function<void(unsigned, std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> end = tasks;
    std::exception_ptr failure;
    std::mutex failing;
    const auto work = [&](unsigned worker) {
        for (std::size_t index = next++; index < end; index = next++) {
            try {
                task(worker, index);
            } catch (...) {
                const std::scoped_lock lock(failing);
                if (index < end) {
                    end = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::list<Thread> threads;
        for (unsigned worker = 1; worker < workers && worker < tasks; ++worker) {
            try {
                threads.emplace_back(worker_stack, [&work, worker] { work(worker); });
            } catch (const std::bad_alloc&) {
                break;  // Fewer threads give the same answer.
            }
        }
        work(0);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace ways::support
