#include "support/text.hpp"

#include <gtest/gtest.h>

namespace ways::support {

TEST(Text, ADigitOfAnyScriptHasItsValue) {
    EXPECT_EQ(digit_value(U'0'), 0);
    EXPECT_EQ(digit_value(U'९'), 9);
    EXPECT_EQ(digit_value(U'𝟼'), 6);
    EXPECT_EQ(digit_value(U'²'), std::nullopt);
    EXPECT_EQ(digit_value(U'd'), std::nullopt);
}

TEST(Text, CharactersTakeOneToFourBytes) {
    const std::string text = "aé€🎲";
    EXPECT_EQ(character_at(text, 0).code, U'a');
    EXPECT_EQ(character_at(text, 1).bytes, 2U);
    EXPECT_EQ(character_at(text, 3).code, U'€');
    EXPECT_EQ(character_at(text, 6).code, U'🎲');
    EXPECT_EQ(character_at(text, 6).bytes, 4U);
}

TEST(Text, BrokenSequencesAreNotUtf8) {
    EXPECT_TRUE(is_utf8("d6 \uFFFD 🎲"));
    for (const char* broken : {"\x80", "\xE2\x82", "\xC0\xAF", "\xED\xA0\x80", "\xF5\x80\x80\x80"}) {
        EXPECT_FALSE(is_utf8(broken));
        EXPECT_EQ(character_at(broken, 0).code, replacement_character);
    }
}

TEST(Text, WhatIsNoCharacterIsWrittenAsTheReplacement) {
    std::string text;
    append_utf8(text, 0xD800);
    append_utf8(text, 0x110000);
    EXPECT_EQ(text, "\uFFFD\uFFFD");
}

TEST(Text, CodePointNamesHaveAtLeastFourDigits) {
    EXPECT_EQ(code_point_name(0), "U+0000");
    EXPECT_EQ(code_point_name(0xA0), "U+00A0");
    EXPECT_EQ(code_point_name(U'🎲'), "U+1F3B2");
}

TEST(Text, PrintableTextCannotSteerATerminal) {
    EXPECT_EQ(printable("dé 20 骰子"), "dé 20 骰子");
    EXPECT_EQ(printable("a\tb\nc"), "a b c");
    EXPECT_EQ(printable("\x1b[2J"), "\uFFFD[2J");
    EXPECT_EQ(printable("\xC2\x9B\x7F\xFF"), "\uFFFD\uFFFD\uFFFD");
    std::string reversed;
    append_utf8(reversed, 0x202E);
    EXPECT_EQ(printable(reversed), "\uFFFD");
}

TEST(Text, WideCharactersTakeTwoColumnsAndAccentsNone) {
    EXPECT_EQ(display_width("3d6"), 3U);
    EXPECT_EQ(display_width("骰子"), 4U);
    EXPECT_EQ(display_width("e\u0301"), 1U);
    EXPECT_EQ(display_width("\t\x1b"), 2U);
}

}  // namespace ways::support
