#include "api/request.hpp"

#include <gtest/gtest.h>

namespace ways::api {
namespace {

TEST(Request, AnyIdComesBackAsItWasSent) {
    for (const std::string id : {"1", "-2.50", "123456789012345678901234567890", R"("a\"b:")", "null", "true",
                                 "[]", R"([1,[],{"id":"x","b":[null,{}]},"["])"}) {
        const Request request =
            parse_request(R"({"before": [1], "id": )" + id + R"(, "program": "p", "after": {"id": 9}})");
        EXPECT_EQ(request.id, id);
        EXPECT_EQ(request.text, "p");
        EXPECT_EQ(request.fault, "");
    }
}

TEST(Request, ABrokenRequestKeepsItsIdOnlyIfThatWasWhole) {
    EXPECT_EQ(parse_request(R"({"id": 4, "program": "outp)").id, "4");
    EXPECT_EQ(parse_request(R"({"id": [4, )").id, "null");
}

TEST(Request, DeepNestingDoesNotOverflowTheStack) {
    const std::string id = std::string(500'000, '[') + std::string(500'000, ']');
    EXPECT_TRUE(parse_request(R"({"program": "", "id": )" + id + "}").id == id);
}

}  // namespace
}  // namespace ways::api
