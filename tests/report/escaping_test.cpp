#include "report/escaping.hpp"

#include <gtest/gtest.h>

namespace ways::report {
namespace {

TEST(Escaping, JsonHidesQuotesControlsAndClosingTags) {
    EXPECT_EQ(json_string("a\"b\\c\n\x1b\xC2\x9B é < 3"), R"("a\"b\\c\n\u001b\u009b é < 3")");
    EXPECT_EQ(json_string("</script>"), R"("\u003c/script>")");
}

TEST(Escaping, ASpreadsheetTakesNoNameForAFormula) {
    EXPECT_EQ(csv_field("=cmd()"), "'=cmd()");
    EXPECT_EQ(csv_field("\t@SUM(A1)"), "' @SUM(A1)");
    EXPECT_EQ(csv_field("+3"), "'+3");
    EXPECT_EQ(csv_field("d20 + 3"), "d20 + 3");
}

TEST(Escaping, CsvQuotesSeparatorsAndDoublesQuotes) {
    EXPECT_EQ(csv_field("a, \"b\""), "\"a, \"\"b\"\"\"");
    EXPECT_EQ(csv_field("a;=b"), "\"a;=b\"");
}

TEST(Escaping, XmlHasNoMarkupAndNoForbiddenCharacters) {
    EXPECT_EQ(xml_text("<a b='&\"'>"), "&lt;a b=&#39;&amp;&quot;&#39;&gt;");
    EXPECT_EQ(xml_text("\x01\xEF\xBF\xBF"), "\uFFFD\uFFFD");
}

}  // namespace
}  // namespace ways::report
