#include "server/page.hpp"

#include <gmock/gmock.h>

#include <array>

namespace ways::server {
namespace {

constexpr std::array two_files{Asset{"index.html", "aa", "<p>"}, Asset{"main.js", "bb", "f()"}};

TEST(Page, TheRootIsTheIndexAndEachFileHasItsType) {
    EXPECT_EQ(response_from(two_files, {"GET", "/"}).file, "<p>");
    EXPECT_EQ(response_from(two_files, {"GET", "/"}).type, "text/html; charset=utf-8");
    EXPECT_EQ(response_from(two_files, {"GET", "/main.js"}).type, "text/javascript; charset=utf-8");
}

TEST(Page, AFileIsSentAgainOnlyIfItsTagDiffers) {
    Request request{.method = "GET", .path = "/main.js", .if_none_match = R"("aa", W/"bb")"};
    EXPECT_EQ(response_from(two_files, request).status, 304);
    EXPECT_EQ(response_from(two_files, request).file, "");
    request.if_none_match = R"("aa")";
    EXPECT_EQ(response_from(two_files, request).file, "f()");
}

TEST(Page, OnlyAnExactNameIsFound) {
    for (const char* path : {"", "main.js", "//main.js", "/./main.js", "/main.js/", "/%6dain.js"}) {
        EXPECT_EQ(response_from(two_files, {"GET", path}).status, 404) << path;
    }
}

TEST(Page, ABuildWithoutOneSaysSo) {
    EXPECT_THAT(response_from({}, {"GET", "/"}).body, testing::HasSubstr("has no page"));
}

}  // namespace
}  // namespace ways::server
