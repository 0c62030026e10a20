#include "reels/files/read_game.hpp"

namespace ways::reels {

std::optional<std::string_view> built_in_game(std::string_view name) {
    // cmake/games.cmake makes this string from examples/games.
    constexpr std::string_view totient =
#include "games/totient.inc"
        ;
    if (name == "totient") return totient;
    return std::nullopt;
}

}  // namespace ways::reels
