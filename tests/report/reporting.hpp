#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace ways::report {

inline Output output_of(std::string name, const std::map<exact::Outcome, exact::Count>& ways) {
    support::Budget budget;
    return {std::move(name), exact::Distribution::of_ways(ways, budget)};
}

inline std::string report_of(const std::vector<Output>& outputs, const Style& style) {
    std::string text;
    Stream out([&](std::string_view block) { text += block; });
    write_report(out, outputs, style);
    out.flush();
    return text;
}

inline std::vector<Output> two_coins_and_a_d3() {
    return {output_of("coins", {{0, 1}, {1, 2}, {2, 1}}), output_of("d3", {{1, 1}, {2, 1}, {3, 1}})};
}

}  // namespace ways::report
