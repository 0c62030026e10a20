#include "api/members.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/notations.hpp"
#include "api/programs.hpp"
#include "api/request.hpp"
#include "support/wording.hpp"

namespace ways::api {
namespace {

// Far beyond what any route takes; they keep the tree small.
constexpr int most_request_nesting = 32;
constexpr std::size_t most_request_values = 10'000;

BadRequest wrong_member(const std::string& name, const std::string& wanted) {
    return BadRequest('"' + name + "\" must be " + wanted);
}

nlohmann::json parse_bounded(std::string_view text) {
    using Event = nlohmann::json::parse_event_t;
    std::size_t values = 0;
    const auto check = [&](int depth, Event event, const nlohmann::json& /*parsed*/) {
        if (depth > most_request_nesting) {
            throw BadRequest("the request is nested more than " + std::to_string(most_request_nesting) +
                             " deep");
        }
        const bool begins =
            event == Event::value || event == Event::array_start || event == Event::object_start;
        if (begins && ++values > most_request_values) {
            throw BadRequest("the request has more than " + support::describe_count(most_request_values) +
                             " values");
        }
        return true;
    };
    try {
        return nlohmann::json::parse(text.begin(), text.end(), check);
    } catch (const nlohmann::json::parse_error& error) {
        const bool is_surrogate =
            std::string_view(error.what()).find("invalid string: surrogate") != std::string_view::npos;
        throw BadRequest(std::string(is_surrogate ? "the request has half of a surrogate pair"
                                                  : "the request is not valid JSON in UTF-8") +
                         ", at byte " + std::to_string(error.byte));
    } catch (const nlohmann::json::out_of_range&) {
        throw BadRequest("the request has a number that is too large");
    }
}

}  // namespace

Members::Members(Call& call) : longest_source_(call.budget.limits().source) {
    // That reader keeps an id digit for digit, and even when the rest is wrong.
    call.id = parse_request(call.request).id;
    object_ = std::make_shared<const nlohmann::json>(parse_bounded(call.request));
    if (!object_->is_object()) throw BadRequest("the request is not a JSON object");
    call.start = std::chrono::steady_clock::now();
}

bool Members::has(const std::string& name) const {
    return object_->contains(name) && !object_->at(name).is_null();
}

const nlohmann::json& Members::required(const std::string& name) const {
    if (!has(name)) throw BadRequest("the request has no \"" + name + '"');
    return object_->at(name);
}

std::string Members::text(const std::string& name) const {
    const nlohmann::json& value = required(name);
    if (!value.is_string()) throw wrong_member(name, "a string");
    return value.get<std::string>();
}

std::uint64_t Members::whole(const std::string& name, std::uint64_t most) const {
    const nlohmann::json& value = required(name);
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > most) {
        throw wrong_member(name, "a whole number from 0 to " + std::to_string(most));
    }
    return value.get<std::uint64_t>();
}

std::vector<std::uint64_t> Members::wholes(const std::string& name) const {
    const nlohmann::json& value = required(name);
    const auto is_whole = [](const nlohmann::json& item) { return item.is_number_unsigned(); };
    if (!value.is_array() || !std::all_of(value.begin(), value.end(), is_whole)) {
        throw wrong_member(name, "an array of whole numbers from 0");
    }
    return value.get<std::vector<std::uint64_t>>();
}

std::size_t Members::choice(const std::string& name, std::initializer_list<std::string_view> choices) const {
    const auto* found = std::ranges::find(choices, text(name));
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    std::string listed;
    for (const std::string_view& each : choices) {
        if (!listed.empty()) listed += &each + 1 == choices.end() ? " or " : ", ";
        listed += each;
    }
    throw wrong_member(name, listed);
}

support::Source Members::source(const std::string& name) const {
    const std::string bytes = text(name);
    require_short(name, bytes);
    return support::decode_source(name, bytes);
}

bool Members::flag(const std::string& name) const {
    if (!has(name)) return false;
    if (!required(name).is_boolean()) throw wrong_member(name, "true or false");
    return required(name).get<bool>();
}

std::map<std::string, std::string> Members::texts_by_key(const std::string& name) const {
    if (!has(name)) return {};
    const nlohmann::json& value = required(name);
    const auto is_text = [](const nlohmann::json& item) { return item.is_string(); };
    if (!value.is_object() || !std::all_of(value.begin(), value.end(), is_text)) {
        throw wrong_member(name, "an object of strings");
    }
    return value.get<std::map<std::string, std::string>>();
}

notation::Dialect Members::dialect() const {
    if (!has("dialect")) return notation::Dialect::standard;
    if (const auto named = dialect_named(text("dialect"))) return *named;
    throw wrong_member("dialect", std::string(dialect_names));
}

void Members::require_short(const std::string& name, std::string_view text) const {
    if (text.size() > longest_source_) throw too_long('"' + name + '"', longest_source_);
}

}  // namespace ways::api
