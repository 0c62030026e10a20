#include "api/request.hpp"

#include <cstddef>
#include <nlohmann/json.hpp>
#include <utility>

#include "report/escaping.hpp"

namespace ways::api {
namespace {

using Json = nlohmann::json;

/// Takes the parser's events. With no tree there is no recursion, and an id comes back digit for digit.
class Reader {
public:
    Request finish() && {
        if (request_.fault.empty() && !has_program_)
            request_.fault = R"(the request has no "program" string)";
        return std::move(request_);
    }

    bool null() { return scalar("null"); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(Json::number_integer_t value) { return scalar(std::to_string(value)); }
    bool number_unsigned(Json::number_unsigned_t value) { return scalar(std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& digits) { return scalar(digits); }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool string(std::string& value) {
        if (depth_ != 1 || member_ != "program") return scalar(report::json_string(value));
        request_.program = std::move(value);
        has_program_ = true;
        return true;
    }

    bool start_object(std::size_t /*size*/) { return open("{"); }
    bool start_array(std::size_t /*size*/) { return depth_ > 0 ? open("[") : refuse_other_than_object(); }
    bool end_object() { return close('}'); }
    bool end_array() { return close(']'); }

    bool key(std::string& name) {
        if (depth_ > 1) {
            copy(report::json_string(name) + ":");
        } else {
            member_ = std::move(name);
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& /*error*/) {
        request_.fault = "the request is not valid JSON in UTF-8, at byte " + std::to_string(position);
        return false;
    }

private:
    bool refuse_other_than_object() {
        request_.fault = "the request is not a JSON object";
        return false;
    }

    bool scalar(const std::string& text) {
        if (depth_ == 0) return refuse_other_than_object();
        copy(text);
        end_value();
        return true;
    }

    bool open(const std::string& bracket) {
        copy(bracket);
        ++depth_;
        return true;
    }

    bool close(char bracket) {
        if (--depth_ > 0 && member_ == "id") id_ += bracket;
        end_value();
        return true;
    }

    void copy(const std::string& token) {
        if (member_ != "id") return;
        if (!id_.empty() && id_.back() != '[' && id_.back() != '{' && id_.back() != ':') id_ += ',';
        id_ += token;
    }

    void end_value() {
        if (depth_ == 1 && member_ == "id") request_.id = std::exchange(id_, {});
    }

    Request request_;
    bool has_program_ = false;
    std::size_t depth_ = 0;
    std::string member_;  // Of the outermost object.
    std::string id_;      // As far as it has been read.
};

}  // namespace

Request parse_request(std::string_view text) {
    Reader reader;
    Json::sax_parse(text.begin(), text.end(), &reader);
    return std::move(reader).finish();
}

}  // namespace ways::api
