#include <gtest/gtest.h>

#include <limits>

#include "report/chart/axes.hpp"
#include "report/chart/charts.hpp"
#include "reporting.hpp"

namespace ways::report {
namespace {

bool shows(const std::string& chart, const std::string& text) {
    return chart.find(">" + text + "</text>") != std::string::npos;
}

TEST(Chart, OneOutputHasLabelledBars) {
    const std::string chart = report_of({two_coins_and_a_d3()[0]}, {.format = Format::svg});
    for (const char* text : {"coins", "25.00%", "50.00%", "0", "1", "2", "50%"})
        EXPECT_TRUE(shows(chart, text)) << text;
    EXPECT_FALSE(shows(chart, "60%"));
}

TEST(Chart, SeveralOutputsHaveALegend) {
    const std::string chart = report_of(two_coins_and_a_d3(), {.format = Format::svg});
    for (const char* text : {"coins", "1.00 ± 0.71", "d3", "2.00 ± 0.82"})
        EXPECT_TRUE(shows(chart, text)) << text;
}

TEST(Chart, YesOrNoQuestionsGetBarsSideBySide) {
    const std::string chart = report_of({output_of("a", {{0, 1}, {1, 3}}), output_of("b", {{0, 2}, {1, 3}})},
                                        {.format = Format::svg});
    for (const char* text : {"25.00%", "75.00%", "40.00%", "60.00%"}) EXPECT_TRUE(shows(chart, text)) << text;
}

TEST(Chart, ManyOutcomesMakeASmallFileThatKeepsASpike) {
    std::map<exact::Outcome, exact::Count> ways;
    for (int outcome = 0; outcome < 100'000; ++outcome) ways[outcome] = outcome == 54'321 ? 100'000 - 1 : 1;
    const std::string chart = report_of({output_of("spike", ways)}, {.format = Format::svg});
    EXPECT_LT(chart.size(), 150'000);
    EXPECT_TRUE(shows(chart, "50%"));
    EXPECT_NE(chart.find(" 96L"), std::string::npos) << "the curve should touch the top of the plot";
}

TEST(Chart, ALineDropsToZeroWhereNothingCanHappen) {
    const auto touches_axis = [](const Output& output) {
        const std::string chart = report_of({output, output}, {.format = Format::svg});
        const std::size_t end = chart.find(R"(" fill="none")");
        const std::size_t start = chart.rfind('M', end);
        return chart.substr(start, end - start).find(" 436L") != std::string::npos;
    };
    EXPECT_TRUE(touches_axis(output_of("miss or hit", {{0, 2}, {7, 1}, {8, 1}})));
    EXPECT_FALSE(touches_axis(output_of("tens", {{10, 1}, {20, 2}, {30, 1}})));
}

TEST(Chart, UnseenTailsAreLeftOutAndOwnedUpTo) {
    const std::vector outputs{output_of("jackpot", {{1, 500'000}, {2, 500'000}, {9999, 1}})};
    EXPECT_EQ(likely_window(outputs), (Window{1, 2}));
    EXPECT_NE(report_of(outputs, {.format = Format::svg}).find("from 1 to 9999"), std::string::npos);
}

TEST(Chart, ExtremeOutcomesStayOnThePage) {
    using Range = std::numeric_limits<exact::Outcome>;
    for (const exact::Outcome lowest : {Range::min(), Range::max() - 1}) {
        const OutcomeAxis axis(lowest, Range::max(), 100, 800);
        EXPECT_GT(axis.x(lowest), 100);
        EXPECT_GT(axis.x(Range::max()), axis.x(lowest) + 300);
        EXPECT_LT(axis.x(Range::max()), 800);
    }
}

TEST(Chart, StepsAreRound) {
    EXPECT_TRUE(round_step(0.2) == 1 && round_step(3) == 5 && round_step(5.1) == 10 &&
                round_step(1200) == 2000);
    EXPECT_TRUE(multiple_below(-1, 5) == -5 && multiple_below(10, 5) == 10);
}

}  // namespace
}  // namespace ways::report
