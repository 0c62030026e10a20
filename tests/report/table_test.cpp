#include <gtest/gtest.h>

#include <sstream>

#include "report/columns.hpp"
#include "reporting.hpp"
#include "support/text.hpp"

namespace ways::report {
namespace {

TEST(Table, TheLikeliestOutcomeFillsTheWidth) {
    EXPECT_EQ(report_of({two_coins_and_a_d3()[0]}, {.columns = 25}),
              "coins\n"
              "mean 1.00  deviation 0.71\n"
              "min 0  max 2\n"
              "\n"
              "0   25.00%  ██████▌\n"
              "1   50.00%  █████████████\n"
              "2   25.00%  ██████▌\n");
}

TEST(Table, CumulativeViewsAddUpExactly) {
    const Output coins = two_coins_and_a_d3()[0];
    EXPECT_TRUE(report_of({coins}, {.view = View::at_least, .exact = true, .columns = 20})
                    .ends_with(">= 0  100.00%  1/1\n>= 1   75.00%  3/4\n>= 2   25.00%  1/4\n"));
    EXPECT_TRUE(report_of({coins}, {.view = View::at_most, .exact = true, .columns = 20})
                    .ends_with("<= 0   25.00%  1/4\n<= 1   75.00%  3/4\n<= 2  100.00%  1/1\n"));
}

TEST(Table, TheSummaryHasARowForEachOutput) {
    std::vector<Output> outputs = two_coins_and_a_d3();
    outputs.push_back({"none", {}});
    EXPECT_EQ(report_of(outputs, {.view = View::summary}),
              "       mean  deviation  min  max\n"
              "coins  1.00       0.71    0    2\n"
              "d3     2.00       0.82    1    3\n"
              "none      -          -    -    -\n");
}

TEST(Table, TransposedGroupsOutputsUnderEachOutcome) {
    EXPECT_EQ(report_of(two_coins_and_a_d3(), {.view = View::transposed, .columns = 18}),
              "0\n  coins   25.00%\n\n"
              "1\n  coins   50.00%\n  d3      33.33%\n\n"
              "2\n  coins   25.00%\n  d3      33.33%\n\n"
              "3\n  d3      33.33%\n");
}

TEST(Table, EveryViewFitsEveryWidth) {
    const std::vector<Output> outputs{
        output_of("a long name, 骰子骰子骰子骰子骰子骰子骰子骰子骰子骰子骰子, that needs several lines",
                  {{-1000, 1}, {5, exact::power(10, 30)}}),
        output_of(std::string(200, 'x'), {{7, 1}}),
        {"", {}}};
    for (const View view : {View::normal, View::at_least, View::at_most, View::summary, View::transposed}) {
        for (std::size_t columns = 26; columns <= 130; ++columns) {
            std::istringstream lines(report_of(outputs, {.view = view, .columns = columns}));
            for (std::string line; std::getline(lines, line);)
                ASSERT_LE(support::display_width(line), columns) << line;
        }
    }
}

TEST(Table, ANameCannotSteerTheTerminal) {
    for (const View view : {View::normal, View::summary, View::transposed}) {
        EXPECT_EQ(report_of({output_of("\x1b[2J", {{1, 1}})}, {.view = view}).find('\x1b'),
                  std::string::npos);
    }
}

TEST(Table, AShortenedNameKeepsBothEnds) {
    EXPECT_EQ(shortened("attack against armour 15", 11), "attac…ur 15");
    EXPECT_EQ(shortened("骰子骰子骰子", 7), "骰…子");
}

}  // namespace
}  // namespace ways::report
