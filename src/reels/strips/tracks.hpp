// A game as machines that read it reel by reel. A track is one line, or one symbol's ways, with only as much
// of its past as can still change what it pays.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reels/strips/spin.hpp"
#include "support/budget.hpp"

namespace ways::reels {

/// A column, and the weight of all the stops that show it.
struct Window {
    Column column;
    std::uint64_t weight = 0;
};

/// A reel's distinct windows, without those of no weight.
using Reel = std::vector<Window>;

std::uint64_t weight_of(const Reel& reel);

std::vector<Reel> reels_of(const StripGame& game, std::span<const Strip> strips, support::Budget& budget);

/// Tracks are numbered anew before each reel.
using Track = std::uint32_t;

/// The track that pays nothing more, whatever comes.
constexpr Track ended = 0;

struct Move {
    Track track = ended;
    Credits gain = 0;  ///< What has become sure.

    auto operator<=>(const Move&) const = default;
};

struct Tracks {
    std::vector<Move> starts;
    std::vector<std::vector<Move>> moves;  ///< For each reel: by track, then by window.
};

Tracks tracks_of_lines(const Paytable& paytable, std::span<const Reel> reels, support::Budget& budget);
Tracks tracks_of_ways(const Paytable& paytable, std::span<const Reel> reels, support::Budget& budget);

}  // namespace ways::reels
