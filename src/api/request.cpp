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
        if (request_.fault.empty()) request_.fault = fault_of_members();
        if (has_notation_)
            request_.notation =
                NotationOptions{dialect_given_.value_or(notation::Dialect::standard), depth_given_};
        return std::move(request_);
    }

    bool null() { return scalar("null"); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(Json::number_integer_t value) { return scalar(std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& digits) { return scalar(digits); }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool number_unsigned(Json::number_unsigned_t value) {
        if (is_member("depth") && value <= most_depth) depth_given_ = static_cast<notation::Number>(value);
        return scalar(std::to_string(value));
    }

    bool string(std::string& value) {
        if (is_member("dialect")) dialect_given_ = dialect_named(value);
        if (!is_member("program") && !is_member("notation")) return scalar(report::json_string(value));
        (member_ == "program" ? has_program_ : has_notation_) = true;
        request_.text = std::move(value);
        return true;
    }

    bool start_object(std::size_t /*size*/) { return open("{"); }
    bool start_array(std::size_t /*size*/) { return nesting_ > 0 ? open("[") : refuse_other_than_object(); }
    bool end_object() { return close('}'); }
    bool end_array() { return close(']'); }

    bool key(std::string& name) {
        if (nesting_ > 1) {
            copy(report::json_string(name) + ":");
        } else {
            member_ = std::move(name);
            has_dialect_ |= member_ == "dialect";
            has_depth_ |= member_ == "depth";
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& /*error*/) {
        request_.fault = "the request is not valid JSON in UTF-8, at byte " + std::to_string(position);
        return false;
    }

private:
    bool is_member(std::string_view name) const { return nesting_ == 1 && member_ == name; }

    std::string fault_of_members() const {
        if (!has_program_ && !has_notation_) return R"(the request has no "program" or "notation" string)";
        if (!has_notation_) return {};
        if (has_program_) return R"(the request has both a "program" and a "notation")";
        if (has_dialect_ && !dialect_given_) return R"("dialect" must be )" + std::string(dialect_names);
        if (has_depth_ && !depth_given_) {
            return R"("depth" must be a whole number from 0 to )" + std::to_string(most_depth);
        }
        return {};
    }

    bool refuse_other_than_object() {
        request_.fault = "the request is not a JSON object";
        return false;
    }

    bool scalar(const std::string& text) {
        if (nesting_ == 0) return refuse_other_than_object();
        copy(text);
        end_value();
        return true;
    }

    bool open(const std::string& bracket) {
        copy(bracket);
        ++nesting_;
        return true;
    }

    bool close(char bracket) {
        if (--nesting_ > 0 && member_ == "id") id_ += bracket;
        end_value();
        return true;
    }

    void copy(const std::string& token) {
        if (member_ != "id") return;
        if (!id_.empty() && id_.back() != '[' && id_.back() != '{' && id_.back() != ':') id_ += ',';
        id_ += token;
    }

    void end_value() {
        if (nesting_ == 1 && member_ == "id") request_.id = std::exchange(id_, {});
    }

    Request request_;
    bool has_program_ = false;
    bool has_notation_ = false;
    bool has_dialect_ = false;
    bool has_depth_ = false;
    std::optional<notation::Dialect> dialect_given_;
    std::optional<notation::Number> depth_given_;
    std::size_t nesting_ = 0;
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
