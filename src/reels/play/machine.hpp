#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reels/par.hpp"
#include "reels/play/rounds.hpp"

namespace ways::reels {

/// A spin as a player sees it. Its texts hold the game file's names as they were written.
struct ShownSpin {
    bool is_free = false;
    std::vector<std::vector<std::string>> window;  ///< By reel, then from the top.
    std::vector<std::string> working;              ///< How the win comes about, a line at a time.
};

/// A solved game, ready to be played with one of its curves. The game must outlive it.
class Machine {
public:
    /// `curve` is for a formula game, and empty for its default. Throws what `solve` does.
    Machine(const Game& game, std::string_view curve, support::Budget& budget);

    const ParSheet& sheet() const { return sheet_; }

    /// Empty in a strip game.
    std::string_view curve() const { return curve_ != nullptr ? curve_->name : std::string_view(); }

    /// Shows a paid spin and each of its free spins, and returns what they won in all, in stakes.
    Ratio play_round(Thrower& thrower, support::Budget& budget,
                     const std::function<void(const ShownSpin&)>& show);

private:
    const Game& game_;
    const NamedFormula* curve_ = nullptr;
    ParSheet sheet_;
    std::optional<StripRounds> strips_;
};

}  // namespace ways::reels
