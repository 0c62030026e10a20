// ways roll: a roll that can be replayed and knows its own odds.
#include "api/programs.hpp"
#include "api/roller.hpp"
#include "cli/command.hpp"
#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "cli/results.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"

namespace ways::cli {
namespace {

constexpr std::uint64_t most_rolls = 1'000'000'000;

constexpr const char* roll_examples = R"(  ways roll 2d6 + 3
  ways roll 4d6kh3 --times 6 --seed 2026
  ways roll '8d6! [fire]' --format json
  ways roll d100 --secure
)";

struct RollSettings {
    api::NotationOptions options;
    std::optional<std::uint32_t> seed;
    bool secure = false;
    std::uint64_t times = 1;
    report::Style style;
    support::Limits limits;
};

Syntax syntax_for(RollSettings& settings) {
    using report::Format;
    Syntax syntax{"NOTATION [OPTIONS]", {}, roll_examples};
    const auto add = [&](Option option) { syntax.options.push_back(std::move(option)); };
    add_seed_option(syntax, settings.seed);
    add({"--secure", "", "use the system's generator, which has no replay",
         [&](const std::string&) { settings.secure = true; }});
    add({"--times", "N", "roll N times from one stream",
         [&](const std::string& text) { settings.times = parse_whole_number(text, 1, most_rolls); }});
    add_notation_options(syntax, settings.options, "no bound");
    add({"--format", "FORMAT", "table (default) or json", [&](const std::string& text) {
             settings.style.format =
                 parse_choice<Format>(text, {{"table", Format::table}, {"json", Format::json}});
         }});
    add_limit_options(syntax, settings.limits);
    return syntax;
}

api::Roller roller_for(const support::Source& source, const RollSettings& settings) {
    support::Budget budget(settings.limits);
    const ProgressLine progress(budget, source);
    return {source, settings.options, settings.seed, budget};
}

}  // namespace

Status roll_main(const Invocation& invocation) {
    RollSettings settings;
    std::string text;
    for (const std::string& word : parse(invocation, syntax_for(settings))) {
        text.append(text.empty() ? "" : " ").append(word);
    }
    if (text.empty()) throw UsageError("name the dice, as in ways roll 2d6");
    if (settings.secure && settings.seed) throw UsageError("a --secure roll cannot have a --seed");
    if (!settings.secure && !settings.seed) settings.seed = api::fresh_seed();

    support::Source source{"<notation>", {}};
    report::Stream out(write_output);
    try {
        source = api::read_program(source.name, text, settings.limits);
        api::Roller roller = roller_for(source, settings);
        report::RollReport rolls(out, for_stdout(settings.style), settings.times);
        for (std::uint64_t done = 0; done < settings.times; ++done) {
            // A budget for each, so that a slow reader does not use up the time.
            support::Budget budget(settings.limits);
            rolls.write(roller.next(budget));
        }
    } catch (const support::Error& error) {
        out.flush();
        return show_failure(source, error);
    }
    out.flush();
    return Status::done;
}

}  // namespace ways::cli
