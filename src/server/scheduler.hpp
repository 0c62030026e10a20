#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "server/clock.hpp"

namespace ways::server {

/// Decides which requests run, so that small ones are answered promptly however many endless ones are in.
///
/// Nobody knows a program's cost in advance, so each gets a trial. While nothing waits, a trial lasts as long
/// as it likes. Otherwise one that outstays a moment becomes a long run, which is left alone; and if half the
/// slots already hold long runs, it is stopped, and waits to start afresh as one.
class Scheduler {
public:
    using Ticket = std::uint64_t;

    struct Order {
        enum class Kind : std::uint8_t {
            start,
            stop,    ///< It will be started again or refused.
            refuse,  ///< It is stopped if it runs, and is then `withdraw`n.
        };
        Kind kind;
        Ticket ticket;

        bool operator==(const Order&) const = default;
    };

    static constexpr Seconds longest_wait{10};

    explicit Scheduler(std::size_t slots) : slots_(slots) {}

    /// The most requests that can be running or waiting.
    std::size_t capacity() const { return slots_ * (1 + fresh_to_a_slot + deferred_to_a_slot); }
    bool has_waiting() const { return !fresh_.empty() || !deferred_.empty(); }

    /// False if the queue is full.
    [[nodiscard]] bool admit(Ticket ticket, Time now);

    /// The processor time that the run has used so far.
    void note_work(Ticket ticket, Seconds work);

    /// The run has begun to send its reply, so it cannot start again.
    void note_reply(Ticket ticket, Time now);

    /// The request needs no further run. A slot that it holds stays taken until `vacate`.
    void withdraw(Ticket ticket);

    /// The run's process, and so its memory, has gone.
    void vacate(Ticket ticket);

    /// Call until there is none.
    std::optional<Order> next_order(Time now);

private:
    static constexpr std::size_t fresh_to_a_slot = 16;
    static constexpr std::size_t deferred_to_a_slot = 4;

    enum class Stage : std::uint8_t { trial, replying, long_run, ending };

    struct Entry {
        Ticket ticket;
        Time since;
        Stage stage = Stage::trial;
        Seconds work{};
    };

    Entry* running(Ticket ticket);
    std::size_t count(Stage stage) const;
    bool has_room_for_long_run() const { return count(Stage::long_run) < (slots_ + 1) / 2; }
    Order start_first_of(std::deque<Entry>& queue, Stage stage, Time now);
    std::optional<Order> make_room(Time now);

    std::size_t slots_;
    std::vector<Entry> running_;  // Oldest first.
    std::deque<Entry> fresh_;
    std::deque<Entry> deferred_;
};

}  // namespace ways::server
