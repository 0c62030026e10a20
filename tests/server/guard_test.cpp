#include "server/guard.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace ways::server {
namespace {

int site_status(const std::optional<std::string>& host, const std::optional<std::string>& origin = {},
                const char* bound = "127.0.0.1", const std::vector<std::string>& allowed = {}) {
    const auto refusal = check_site({"POST", "/api/run", host, origin}, *parse_address(bound), allowed);
    return refusal ? refusal->status : 200;
}

TEST(Guard, LoopbackIsAnsweredUnderEachOfItsNamesAndOnAnyPort) {
    for (const char* host :
         {"127.0.0.1:6216", "127.0.0.2", "localhost:9", "LocalHost", "[::1]:6216", "[::1]"}) {
        EXPECT_EQ(site_status(host), 200) << host;
    }
}

TEST(Guard, ANameThatOnlyLooksLocalIsForbidden) {
    for (const char* host : {"dice.example", "localhost.example:6216", "127.0.0.1.example", "xlocalhost",
                             "192.0.2.1", "[2001:db8::1]", "0.0.0.0", "127.1"}) {
        EXPECT_EQ(site_status(host), 403) << host;
    }
}

TEST(Guard, AHostThatIsMissingRepeatedOrMalformedIsABadRequest) {
    EXPECT_EQ(site_status(std::nullopt), 400);
    for (const char* host : {"", ":80", "localhost, localhost", "localhost:80@dice.example", "localhost:x",
                             "::1", "[::1", "[localhost]", "localhost/", "\xff"}) {
        EXPECT_EQ(site_status(host), 400) << host;
    }
}

TEST(Guard, TheBoundAddressIsAnsweredAndAWildcardStandsForEveryAddressButNoName) {
    EXPECT_EQ(site_status("192.0.2.1:6216", {}, "192.0.2.1"), 200);
    EXPECT_EQ(site_status("192.0.2.2:6216", {}, "192.0.2.1"), 403);
    EXPECT_EQ(site_status("192.0.2.2:6216", {}, "0.0.0.0"), 200);
    EXPECT_EQ(site_status("[2001:db8::1]:6216", {}, "::"), 200);
    EXPECT_EQ(site_status("dice.example", {}, "0.0.0.0"), 403);
}

TEST(Guard, AnOriginMustBeThePagesOwn) {
    EXPECT_EQ(site_status("localhost:6216", "http://localhost:6216"), 200);
    for (const char* origin :
         {"null", "", "http://localhost", "http://localhost:62160", "https://localhost:6216",
          "http://127.0.0.1:6216", "http://localhost:6216.example",
          "http://localhost:6216, http://localhost:6216"}) {
        EXPECT_EQ(site_status("localhost:6216", origin), 403) << origin;
    }
}

TEST(Guard, AnAllowedNameMayBeBehindTlsButItsSubdomainsAreNotAllowed) {
    EXPECT_EQ(site_status("dice.example", "https://dice.example", "127.0.0.1", {"Dice.Example"}), 200);
    EXPECT_EQ(site_status("a.dice.example", {}, "127.0.0.1", {"dice.example"}), 403);
    EXPECT_EQ(site_status("dice.example", "https://a.dice.example", "127.0.0.1", {"dice.example"}), 403);
}

}  // namespace
}  // namespace ways::server
