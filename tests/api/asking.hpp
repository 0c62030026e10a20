// Asking a route as a page does.
#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>

#include "api/door.hpp"

namespace ways::api::asking {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

inline Json post_bytes(std::string_view route, std::string_view request, const support::Limits& limits = {}) {
    std::string reply;
    report::Stream out([&](std::string_view block) { reply += block; });
    support::Budget budget(limits);
    const Verdict verdict = answer(route, request, {}, budget, out);
    out.flush();
    EXPECT_EQ(reply.find('\n'), reply.size() - 1) << "a reply is one line";
    Json parsed = Json::parse(reply);
    EXPECT_EQ(verdict != Verdict::done, parsed.contains("error"));
    return parsed;
}

inline Json post(std::string_view route, const Json& request, const support::Limits& limits = {}) {
    return post_bytes(route, request.dump(), limits);
}

/// "KIND: MESSAGE".
inline std::string fault_of(const Json& reply) {
    if (!reply.contains("error")) return "no error";
    return reply["error"].at("kind").get<std::string>() + ": " +
           reply["error"].at("message").get<std::string>();
}

/// "LINE:COLUMN-LINE:COLUMN".
inline std::string place_of(const Json& diagnostic) {
    return diagnostic.at("line").dump() + ":" + diagnostic.at("column").dump() + "-" +
           diagnostic.at("end_line").dump() + ":" + diagnostic.at("end_column").dump();
}

inline std::string project_file(const std::string& path) {
    std::ifstream file(WAYS_SOURCE_DIR "/" + path, std::ios::binary);
    EXPECT_TRUE(file.is_open()) << path;
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Two reels, a and b, each of the numbers from 1 to `stops`.
inline std::string formula_game(int stops, const std::string& steps, const std::string& curve) {
    std::string symbols;
    for (int stop = 1; stop <= stops; ++stop) symbols += std::to_string(stop) + " ";
    std::string values;
    for (int stop = 1; stop <= stops; ++stop) values += std::to_string(stop) + ",";
    const std::string strip = "symbols = \"" + symbols + "\"\nvalues = [" + values + "]\n";
    return "format = 1\nname = \"<script>x</script>\"\nkind = \"formula\"\ntarget_rtp = \"0.5\"\n" +
           (steps.empty() ? "" : "steps = [" + steps + "]") + "\n[curves]\nonly = \"" + curve +
           "\"\n[[reel]]\nname = \"a\"\n" + strip + "[[reel]]\nname = \"b\"\n" + strip;
}

}  // namespace ways::api::asking
