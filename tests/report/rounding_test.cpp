#include "report/rounding.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

namespace ways::report {
namespace {

using exact::Count;
using exact::Ratio;

class RandomCounts {
public:
    explicit RandomCounts(unsigned seed) : sizes_(seed) { bits_.seed(seed); }

    /// Positive, and often with long runs of like bits, which is where rounding goes wrong.
    Count next(unsigned most_bits) {
        const unsigned size = 1 + sizes_() % most_bits;
        if (sizes_() % 2 == 0) return bits_.get_z_bits(size) + 1;
        return (Count(1) << size) - (Count(1) << sizes_() % size) + sizes_() % 2;
    }

private:
    std::mt19937 sizes_;
    gmp_randclass bits_{gmp_randinit_default};
};

double quickly(const Count& numerator, const Count& denominator) {
    return nearest_double(exact::limbs_of(numerator), exact::limbs_of(denominator));
}

Ratio halfway_from(double value, double towards) {
    return (Ratio(value) + Ratio(std::nextafter(value, towards))) / 2;
}

TEST(Rounding, NoDoubleIsNearerThanTheOneChosen) {
    RandomCounts random(1);
    for (int trial = 0; trial < 5000; ++trial) {
        const Count numerator = random.next(300);
        const Count denominator = random.next(1400);
        const double chosen = nearest_double(numerator, denominator);
        ASSERT_TRUE(halfway_from(chosen, -1) * denominator <= numerator) << "trial " << trial;
        ASSERT_TRUE(halfway_from(chosen, HUGE_VAL) * denominator >= numerator) << "trial " << trial;
    }
}

TEST(Rounding, NoDoubleIsNearerToASquareRoot) {
    RandomCounts random(2);
    for (int trial = 0; trial < 3000; ++trial) {
        const Count numerator = random.next(400);
        const Count denominator = random.next(2000);
        const double chosen = nearest_square_root(numerator, denominator);
        const Ratio below = halfway_from(chosen, 0);
        const Ratio above = halfway_from(chosen, HUGE_VAL);
        ASSERT_TRUE(below * below * denominator <= numerator) << "trial " << trial;
        ASSERT_TRUE(above * above * denominator >= numerator) << "trial " << trial;
    }
}

TEST(Rounding, TheQuickPathAgreesWithLongDivision) {
    RandomCounts random(3);
    for (const unsigned bits : {60U, 200U, 1300U, 7000U}) {
        for (int trial = 0; trial < 10000; ++trial) {
            const Count numerator = random.next(bits);
            const Count denominator = random.next(bits);
            ASSERT_EQ(quickly(numerator, denominator), nearest_double(numerator, denominator))
                << numerator.get_str() << "/" << denominator.get_str();
        }
    }
}

TEST(Rounding, TheLastOfTwoThousandDigitsBreaksATie) {
    const Count huge = exact::power(10, 2000);
    const Count total = huge << 54;
    const Count tie = huge * ((Count(1) << 53) + 1);
    EXPECT_EQ(quickly(tie, total), 0.5);
    EXPECT_EQ(quickly(tie + 1, total), std::nextafter(0.5, 1));
    EXPECT_EQ(quickly(tie + 2 * huge, total), std::nextafter(std::nextafter(0.5, 1), 1));
}

TEST(Rounding, TheSmallestChancesBecomeSubnormalAndThenZero) {
    EXPECT_EQ(quickly(1, Count(1) << 1074), std::numeric_limits<double>::denorm_min());
    EXPECT_EQ(quickly(3, Count(1) << 1076), std::numeric_limits<double>::denorm_min());
    EXPECT_EQ(quickly(1, Count(1) << 1075), 0);
}

TEST(Rounding, ANegativeMeanKeepsItsSign) {
    EXPECT_EQ(nearest_double(Count(-1), Count(3)), -1.0 / 3);
}

}  // namespace
}  // namespace ways::report
