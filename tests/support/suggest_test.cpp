#include "support/suggest.hpp"

#include <gtest/gtest.h>

namespace ways::support {

TEST(Suggest, EachSlipOfTheFingersCountsOnce) {
    EXPECT_EQ(edit_distance("explode", "EXPLODE"), 0U);
    EXPECT_EQ(edit_distance("explode", "exlode"), 1U);
    EXPECT_EQ(edit_distance("explode", "expllode"), 1U);
    EXPECT_EQ(edit_distance("explode", "exploda"), 1U);
    EXPECT_EQ(edit_distance("explode", "expolde"), 1U);
    EXPECT_EQ(edit_distance("", "sort"), 4U);
}

TEST(Suggest, TheNearestNameWinsAndThenTheFirst) {
    EXPECT_EQ(nearest_name("DAMAG", {"DAMAGES", "DAMAGE"}), 1U);
    EXPECT_EQ(nearest_name("HAT", {"HIT", "HOT"}), 0U);
}

TEST(Suggest, UnlikeNamesAreNotOffered) {
    EXPECT_EQ(nearest_name("X", {"Y"}), std::nullopt);
    EXPECT_EQ(nearest_name("ATTACK", {"DAMAGE"}), std::nullopt);
    EXPECT_EQ(nearest_name("ATTACK", {}), std::nullopt);
}

}  // namespace ways::support
