// reels: games of independent reels. A file is read into a `Game`, which is then solved into a PAR sheet,
// simulated or played.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "reels/formula/formula_game.hpp"
#include "reels/strips/strip_game.hpp"

namespace ways::reels {

struct Game {
    std::string name;
    std::vector<std::int64_t> stakes;  ///< The coins that a player may stake on a spin. At least one.
    std::int64_t default_stake = 1;
    std::variant<StripGame, FormulaGame> rules;
};

}  // namespace ways::reels
