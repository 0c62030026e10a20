#include "funciton/library/library.hpp"

#include "funciton/library/family.hpp"

namespace ways::funciton::library {
namespace {

constexpr std::array families{logic_family, arithmetic_family, string_family,
                              list_family,  sequence_family,   arrangement_family};

const Entry* find_entry(std::string_view name) {
    for (const auto family : families)
        for (const Entry& entry : family())
            if (entry.name == name) return &entry;
    return nullptr;
}

std::vector<Direction> directions_of(std::string_view ports) {
    std::vector<Direction> directions;
    directions.reserve(ports.size());
    for (const char port : ports)
        directions.push_back(static_cast<Direction>(std::string_view("urdl").find(port)));
    return directions;
}

std::optional<Signature> find_signature(std::string_view name) {
    const Entry* entry = find_entry(name);
    if (!entry) return std::nullopt;
    Signature signature{std::string(name), directions_of(entry->inputs), directions_of(entry->outputs)};
    if (name == "·") signature.hands_on = {std::uint8_t{0}, std::uint8_t{1}};
    return signature;
}

std::vector<std::string> all_names() {
    std::vector<std::string> names;
    for (const auto family : families) {
        names.reserve(names.size() + family().size());
        for (const Entry& entry : family()) names.emplace_back(entry.name);
    }
    return names;
}

}  // namespace

Natives natives() {
    return {find_signature, all_names};
}

std::vector<machine::NativeRules> rules_for(const Program& program) {
    std::vector<machine::NativeRules> rules;
    rules.reserve(program.natives.size());
    for (const Signature& native : program.natives) rules.push_back(find_entry(native.name)->rules);
    return rules;
}

}  // namespace ways::funciton::library
