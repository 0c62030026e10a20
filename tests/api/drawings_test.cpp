// The routes songs, funciton and repair.
#include "asking.hpp"

namespace ways::api::asking {
namespace {

TEST(SongsRoute, TheDrawingPrintsTheNotesOfEverySong) {
    const Json book = post("songs", Json::object());
    ASSERT_EQ(book.at("songs").size(), 13);
    EXPECT_EQ(book["songs"][0].at("notes"), "<^><^>");
    EXPECT_EQ(book["songs"][0].at("pitches"), Json({83, 86, 81, 83, 86, 81}));
    for (const Json& song : book["songs"]) {
        EXPECT_EQ(
            post("funciton", {{"drawing", book.at("drawing")}, {"input", song.at("code")}}).at("output"),
            song.at("notes"));
    }
}

TEST(FuncitonRoute, ADrawingReadsItsInput) {
    const std::string drawing = project_file("examples/funciton/triangle.fnc");
    EXPECT_THAT(post("funciton", {{"drawing", drawing}, {"input", "100"}}).at("output").get<std::string>(),
                HasSubstr("5050"));
    EXPECT_THAT(
        fault_of(post("funciton", {{"drawing", drawing}, {"input", "1000000000"}}, {.memory = 1'000'000})),
        testing::StartsWith("limit: "));
}

TEST(FuncitonRoute, AFaultIsPlacedByCharacters) {
    const Json reply = post("funciton", {{"drawing", "\r\n╔════╗\r\n║ 65 ╟──┐\r\n╚════╝  ╳\r\n"}});
    EXPECT_THAT(fault_of(reply), testing::StartsWith("program: "));
    EXPECT_EQ(place_of(reply.at("error")), "4:9-4:10");
    EXPECT_TRUE(post("funciton", {{"drawing", ""}}).at("error").at("line").is_null());
}

TEST(RepairRoute, ACollapsedDrawingRunsAgain) {
    std::string drawing = project_file("examples/funciton/triangle.fnc");
    const auto extra = std::ranges::unique(drawing, [](char a, char b) { return a == ' ' && b == ' '; });
    drawing.erase(extra.begin(), extra.end());
    EXPECT_TRUE(post("funciton", {{"drawing", drawing}, {"input", "100"}}).contains("error"));
    const Json repaired = post("repair", {{"drawing", drawing}}).at("drawing");
    EXPECT_THAT(post("funciton", {{"drawing", repaired}, {"input", "100"}}).at("output").get<std::string>(),
                HasSubstr("5050"));
}

TEST(RepairRoute, ARivalLayoutIsAWarning) {
    const Json reply = post("repair", {{"drawing", "╓───╖\n║ f ║\n╙─┬─╜\n┌───┴─┐\n│ │\n└─\n"}});
    EXPECT_EQ(place_of(reply.at("warnings").at(0)), "5:1-5:2");
}

TEST(RepairRoute, WhatLostMoreThanSpacesIsRefusedAtItsRow) {
    EXPECT_EQ(post("repair", {{"drawing", "╔═══╗\n║ 1 ╟─\n╚═══\n"}}).at("error").at("line"), 3);
}

}  // namespace
}  // namespace ways::api::asking
