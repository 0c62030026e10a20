#include "report/sheet/sheet.hpp"

#include <gtest/gtest.h>

#include "report/sheet/confidence.hpp"

namespace ways::report {
namespace {

TEST(Sheet, CellsRoundFromExactValues) {
    EXPECT_EQ(cell_text(Cell::count(exact::power(10, 21))), "1,000,000,000,000,000,000,000");
    EXPECT_EQ(cell_text(Cell::number(exact::ratio_of(1, 32))), "0.0313");
    EXPECT_EQ(cell_text(Cell::one_in(exact::ratio_of(3, 10'000))), "3,333.33");
    EXPECT_EQ(cell_text(Cell::one_in(0)), "");
}

TEST(Sheet, OnlyTheImpossibleAndTheCertainLookSo) {
    const exact::Ratio rare = exact::ratio_of(1, 30'000'000'000);
    EXPECT_EQ(cell_text(Cell::percent(0)), "0.0000%");
    EXPECT_EQ(cell_text(Cell::percent(rare)), "3.3e-9%");
    EXPECT_EQ(cell_text(Cell::percent(1 - rare)), ">99.9999%");
    EXPECT_EQ(cell_text(Cell::percent(1)), "100.0000%");
}

TEST(Sheet, ARangeIsNeverBelowNothing) {
    const Interval range = Confidence(exact::ratio_of(95, 100)).around(1, 400, 100);
    EXPECT_EQ(range.low, 0);
    EXPECT_NEAR(range.high.get_d(), 1 + 2 * 1.959963985, 1e-8);
}

}  // namespace
}  // namespace ways::report
