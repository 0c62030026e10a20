// The PAR sheet of a game file.
#include <filesystem>

#include "api/files.hpp"
#include "api/par.hpp"
#include "api/programs.hpp"
#include "binding/casts.hpp"
#include "binding/work.hpp"
#include "reels/files/read_game.hpp"

namespace ways::binding {
namespace {

/// The `Sheet` of _engine.pyi.
nb::tuple sheet_of(const api::SolvedGame& game, const std::vector<Terms>& figures) {
    const reels::ParSheet& par = game.par;
    nb::list pays;
    for (const reels::Contribution& part : par.contributions) {
        pays.append(nb::make_tuple(api::feature_name(part), part.in_free_spins, part.symbol, part.length,
                                   std::vector{terms_of(part.pay), terms_of(part.hits), terms_of(part.rtp)}));
    }
    std::vector<Terms> free_spins;
    if (const auto& free = par.free_spins) {
        free_spins = {terms_of(free->trigger_rate), terms_of(free->started), terms_of(free->retriggered),
                      terms_of(free->worth)};
    }
    return nb::make_tuple(game.name, game.curve, exact::Distribution(par.wins), terms_of(par.unit), figures,
                          free_spins, pays);
}

nb::tuple solve_file(const nb::bytes& path, const nb::bytes& text, const std::string& curve, unsigned threads,
                     const Limits& limits) {
    support::Source source{std::string(view_of(path)), {}};
    const std::filesystem::path folder = std::filesystem::path(source.name).parent_path();
    std::vector<support::Diagnostic> diagnostics;
    api::SolvedGame game;
    std::vector<Terms> figures;
    work(limits, &source, [&, bytes = view_of(text)](Budget& budget) {
        if (bytes.size() > limits.source) throw api::too_long("the file", limits.source);
        source = support::decode_source(source.name, bytes);
        reels::ReadGame read = reels::read_game(
            source, [&](const std::string& name) { return api::read_file(folder / name, budget); }, budget);
        diagnostics = std::move(read.warnings);
        game = api::solve_game(read.game, curve, threads, budget);
        const reels::ParSheet& par = game.par;
        figures = {terms_of(par.rtp),        terms_of(par.base_rtp()),     terms_of(par.hit_rate()),
                   terms_of(par.variance()), terms_of(par.round_variance), terms_of(game.max_win())};
    });
    nb::list warnings;
    for (const auto& warning : diagnostics) warnings.append(remark_of(source, warning));
    return nb::make_tuple(sheet_of(game, figures), warnings);
}

}  // namespace

void bind_games(nb::module_& module) {
    module.def("par", solve_file);
    module.def("built_in_game", [](const nb::bytes& name) -> std::optional<nb::bytes> {
        const auto text = reels::built_in_game(view_of(name));
        if (!text) return {};
        return nb::bytes(text->data(), text->size());
    });
}

}  // namespace ways::binding
