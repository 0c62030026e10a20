#include "api/par.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "library/call.hpp"
#include "library/values.hpp"
#include "reels/files/read_game.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace ways {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// A `std::runtime_error`, so that the reader of games points at the key that named the file.
struct Unreadable : std::system_error {
    Unreadable(int code, const std::filesystem::path& path)
        : std::system_error(code, std::generic_category(),
                            "cannot read " + support::printable(path.string())) {}
};

std::string read_file(const std::filesystem::path& path, support::Budget& budget) {
    constexpr std::size_t block = std::size_t{64} << 10;
    if (path.native().find('\0') != std::string::npos) throw Unreadable(EINVAL, path);
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
    if (!file) throw Unreadable(errno, path);
    std::string bytes;
    while (std::feof(file.get()) == 0) {
        const std::size_t had = bytes.size();
        bytes.resize(had + block);
        bytes.resize(had + std::fread(&bytes[had], 1, block, file.get()));
        if (std::ferror(file.get()) != 0) throw Unreadable(errno, path);
        if (bytes.size() > budget.limits().source) {
            throw support::limit_error("the file is longer than the limit of " +
                                       support::describe_bytes(static_cast<double>(budget.limits().source)) +
                                       "; --max-source raises it");
        }
        budget.poll();
    }
    return bytes;
}

std::string game_text(const std::filesystem::path& game, support::Budget& budget) {
    if (const auto built_in = reels::built_in_game(game.native())) return std::string(*built_in);
    try {
        return read_file(game, budget);
    } catch (const Unreadable& error) {
        throw support::program_error(error.what());
    }
}

ParSheet public_sheet(const api::SolvedGame& game) {
    using library::public_fraction;
    std::string json;
    report::Stream out([&](std::string_view text) { json += text; });
    api::write_par_json(out, game, report::Confidence(exact::Ratio(9, 10)));
    out.flush();
    return {.name = game.name,
            .curve = game.curve,
            .rtp = public_fraction(game.par.rtp),
            .base_rtp = public_fraction(game.par.base_rtp()),
            .hit_rate = public_fraction(game.par.hit_rate()),
            .variance = public_fraction(game.par.variance()),
            .round_variance = public_fraction(game.par.round_variance),
            .max_win = public_fraction(game.max_win()),
            .wins = library::public_distribution({game.name, game.par.wins}),
            .unit = public_fraction(game.par.unit),
            .json = std::move(json)};
}

}  // namespace

ParSheet par(const std::filesystem::path& game, const Options& options) {
    library::Call call(options, game.string());
    support::Budget& budget = call.budget();
    const auto read_beside = [&](const std::string& path) {
        return read_file(game.parent_path() / path, budget);
    };
    return call.attempt([&] {
        const reels::ReadGame read =
            reels::read_game(call.read(game_text(game, budget)), read_beside, budget);
        for (const support::Diagnostic& warning : read.warnings) call.warn(warning);
        return public_sheet(api::solve_game(read.game, options.curve, options.threads, budget));
    });
}

}  // namespace ways
