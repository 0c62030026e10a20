#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "server/clock.hpp"
#include "server/descriptor.hpp"
#include "server/response.hpp"
#include "server/worker.hpp"

namespace ways::server {

/// The process that answers one request, as the server sees it.
class Run {
public:
    struct Message {
        Frame frame;
        std::string bytes;
    };

    /// Forks. Throws `std::system_error`.
    Run(std::string_view route, std::string_view body, const Settings& settings, Time now);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    int descriptor() const { return pipe_.number(); }

    /// Reads once from the pipe.
    void receive();
    std::optional<Message> next_message(Time now);

    /// The processor time of all its threads, or its age where the system does not tell that.
    Seconds work_done(Time now) const;

    /// Lowers the priority of a run that has gone on for a while, and refuses one that is past its time.
    std::optional<Refusal> supervise(Time now);

    /// Kills it; no more messages come. It takes a moment to end.
    void stop();
    bool is_stopped() const { return is_stopped_; }

    /// Its pipe has closed.
    bool has_ended() const { return exit_status_.has_value(); }

    /// Why it ended unasked.
    Refusal failure() const;

private:
    void reap();

    const support::Limits& limits_;
    Time start_;
    std::optional<Time> reply_start_;
    Descriptor pipe_;
    pid_t process_ = -1;
    std::string received_;
    std::optional<int> exit_status_;
    bool is_stopped_ = false;
    bool is_lowered_ = false;
};

}  // namespace ways::server
