#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/response.hpp"

namespace ways::server {

/// The parts of a request that the server looks at. A repeated field reads as a list: "a, b".
struct Request {
    std::string method;
    std::string path;  ///< Without the query.
    std::optional<std::string> host = {};
    std::optional<std::string> origin = {};
    std::string if_none_match = {};
    bool wants_progress = false;
    bool expects_continue = false;
    bool keeps_alive = false;
    bool takes_chunks = false;
    std::string body = {};
};

/// Reads one request from bytes that come in pieces.
class RequestReader {
public:
    static constexpr std::size_t longest_head = std::size_t{32} << 10;

    RequestReader();
    ~RequestReader();

    /// Takes the head, or a piece of the body, from the front of `bytes`. Returns how many it took: none if
    /// it needs more of them, is done or has met a fault.
    std::size_t read(std::string_view bytes);

    const std::optional<Refusal>& fault() const { return fault_; }
    bool has_head() const;
    bool is_done() const;

    /// What the head announced, or else what has come so far. No memory is taken for it with the head.
    std::uint64_t body_size() const;

    /// Filled in with the head, and given its body when done.
    Request& request() { return request_; }

private:
    struct Parser;

    void take_head();

    std::unique_ptr<Parser> parser_;
    Request request_;
    std::optional<Refusal> fault_;
};

}  // namespace ways::server
