// api: the one JSON door. A request goes in and a reply comes out, whatever carries them.
#pragma once

#include <cstdint>
#include <string_view>

#include "anydice/run.hpp"
#include "report/stream.hpp"
#include "support/budget.hpp"

namespace ways::api {

/// How a request ended. All but the first are the `kind` of the reply's error.
enum class Verdict : std::uint8_t { done, request, program, limit, cancelled };

/// The most bytes that a request may have. A transport need keep only one byte more than this.
std::uint64_t longest_request(const support::Limits& limits);

/// Answers `{"id": …, "program": "…"}` or `{"id": …, "notation": "…"}` in one line, without flushing it. Any
/// bytes get a reply; only what the stream's sink throws, or a lack of memory while writing, gets past.
Verdict answer(std::string_view request, const anydice::Options& options, support::Budget& budget,
               report::Stream& reply);

}  // namespace ways::api
