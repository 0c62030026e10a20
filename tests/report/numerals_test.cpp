#include "report/numerals.hpp"

#include <gtest/gtest.h>

namespace ways::report {
namespace {

std::string percentage_of(const exact::Count& ways, const exact::Count& total) {
    return percentage(exact::limbs_of(ways), exact::limbs_of(total));
}

TEST(Numerals, PercentagesRoundHalvesUp) {
    EXPECT_EQ(percentage_of(1, 32), "3.13%");
    EXPECT_EQ(percentage_of(1, 216), "0.46%");
    EXPECT_EQ(percentage_of(1, 10'000), "0.01%");
}

TEST(Numerals, APercentageOnAHairOfATieFallsOnItsSide) {
    const exact::Count fine = exact::power(7, 60);
    for (long tie = 3; tie < 19'999; tie += 2) {
        const std::string up = two_places(tie + 1, 200) + "%";
        ASSERT_EQ(percentage_of(tie, 20'000), up);
        ASSERT_EQ(percentage_of(tie * fine, 20'000 * fine), up);
        ASSERT_EQ(percentage_of(tie * fine - 1, 20'000 * fine), two_places(tie - 1, 200) + "%");
        ASSERT_EQ(percentage_of(tie + 1, 20'000), up);
    }
    EXPECT_EQ(percentage_of(19'999, 20'000), ">99.99%");
}

TEST(Numerals, ATinyPercentageHasTwoRightDigitsAtEverySize) {
    const exact::Count fine = exact::power(7, 60);
    for (std::uint64_t places = 6; places < 340; ++places) {
        const exact::Count total = exact::power(10, places + 4) * fine;
        const std::string size = "e-" + std::to_string(places) + "%";
        ASSERT_EQ(percentage_of(100 * fine, total), "1.0" + size);
        ASSERT_EQ(percentage_of(100 * fine - 1, total), "1.0" + size);
        ASSERT_EQ(percentage_of(125 * fine - 1, total), "1.2" + size);
        ASSERT_EQ(percentage_of(125 * fine, total), "1.3" + size);
        ASSERT_EQ(percentage_of(994 * fine, total), "9.9" + size);
        ASSERT_EQ(percentage_of(996 * fine, total), "1.0e-" + std::to_string(places - 1) + "%");
    }
}

TEST(Numerals, OnlyTheImpossibleIsZeroPercent) {
    EXPECT_EQ(percentage_of(0, 6), "0.00%");
    EXPECT_EQ(percentage_of(1, 10'001), "0.01%");
    EXPECT_EQ(percentage_of(1, 46'656), "0.0021%");
    EXPECT_EQ(percentage_of(1, 100'001), "0.0010%");
    EXPECT_EQ(percentage_of(1, exact::power(6, 10)), "1.7e-6%");
    EXPECT_EQ(percentage_of(1, exact::power(100, 1000)), "1.0e-1998%");
}

TEST(Numerals, OnlyTheCertainIsAHundredPercent) {
    EXPECT_EQ(percentage_of(6, 6), "100.00%");
    EXPECT_EQ(percentage_of(9'999, 10'000), "99.99%");
    EXPECT_EQ(percentage_of(exact::power(6, 100) - 1, exact::power(6, 100)), ">99.99%");
}

TEST(Numerals, MeansKeepDigitsThatADoubleWouldLose) {
    EXPECT_EQ(two_places(exact::Count("18000000000000000003"), 2), "9000000000000000001.50");
    EXPECT_EQ(two_places(-1, 8), "-0.13");
    EXPECT_EQ(two_places(-1, 1000), "0.00");
}

TEST(Numerals, TheDeviationOfThreeD6Is296) {
    EXPECT_EQ(root_to_two_places(35, 4), "2.96");
    EXPECT_EQ(root_to_two_places(1, 64), "0.13");
}

TEST(Numerals, FractionsAreInLowestTermsAndAlwaysHaveADenominator) {
    EXPECT_EQ(fraction(27, 216), "1/8");
    EXPECT_EQ(fraction(6, 6), "1/1");
    EXPECT_EQ(fraction(0, 6), "0/1");
}

}  // namespace
}  // namespace ways::report
