#include "pack/packing.hpp"

#include <gtest/gtest.h>

#include "pack/songbook.hpp"

namespace ways::pack {
namespace {

TEST(Songbook, PacksIntoThePublishedNumber) {
    support::Budget budget;
    const Songbook book(budget);
    EXPECT_EQ(book.songs().size(), 13);
    EXPECT_EQ(book.packing().modulus, 25);
    EXPECT_EQ(mpz_sizeinbase(book.packing().table.get_mpz_t(), 2), 957);
    EXPECT_EQ(book.packing().table.get_str(),
              "609678112368778425678534616189712722605554111376461573643915077926310571"
              "355541007599150245813976426564826002362964111793714054902293682079346275"
              "663973372550500581508544874263187322344354338195642609790172899326178321"
              "071643306454414932126243308860823981077902637848322657399386789617074176");
}

TEST(Songbook, GivesTheNotesOfASongBack) {
    support::Budget budget;
    const Songbook book(budget);
    EXPECT_EQ(book.notes(*book.find("bof")), "VAVA>V>V");
    EXPECT_EQ(book.notes(*book.find("ZELDA’S LULLABY")), "<^><^>");
    EXPECT_EQ(book.find("abc"), nullptr);
}

TEST(Packing, AKeyIsReadWith21BitsToACharacter) {
    const Packing wide{.modulus = std::uint64_t{1} << 60, .width = 1, .table = 0};
    EXPECT_EQ(slot_of(wide, "é😀"), 0xE9 + (std::uint64_t{0x1F600} << 21));
}

TEST(Packing, TheModulusIsTheFirstThatSeparatesTheKeys) {
    // 97 and 103 differ by 6, which 2 and 3 divide.
    support::Budget budget;
    const Packing packing = pack_entries({{"a", 5}, {"g", 2}}, {}, budget);
    EXPECT_EQ(packing.modulus, 4);
    EXPECT_EQ(packing.width, 3);
    EXPECT_EQ(packing.table, 5 << 3 | 2 << 9);
    EXPECT_EQ(look_up(packing, "a"), 5);
    EXPECT_EQ(look_up(packing, "g"), 2);
}

}  // namespace
}  // namespace ways::pack
