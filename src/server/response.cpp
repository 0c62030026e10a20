#include "server/response.hpp"

#include "api/door.hpp"

namespace ways::server {
namespace {

constexpr std::string_view policy_fields =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob: data:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: same-origin\r\n"
    "Cross-Origin-Opener-Policy: same-origin\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Cache-Control: no-cache\r\n";

std::string_view reason_for(int status) {
    switch (status) {
        case 200: return "OK";
        case 304: return "Not Modified";
        case 400: return "Bad Request";
        case 403: return "Forbidden";
        case 404: return "Not Found";
        case 405: return "Method Not Allowed";
        case 408: return "Request Timeout";
        case 413: return "Content Too Large";
        case 422: return "Unprocessable Content";
        case 431: return "Request Header Fields Too Large";
        case 503: return "Service Unavailable";
        default: return "Internal Server Error";
    }
}

}  // namespace

std::string Refusal::line() const {
    std::string text;
    report::Stream out([&](std::string_view block) { text += block; });
    api::write_refusal(out, kind, message);
    out.flush();
    return text;
}

Response response_for(const Refusal& refusal) {
    return {refusal.status, json_type, refusal.line(), refusal.status == 503 ? "Retry-After: 1\r\n" : ""};
}

std::string response_head(int status, std::string_view type) {
    std::string head(status_line_start);
    head.append(std::to_string(status)).append(" ").append(reason_for(status));
    return head.append("\r\nContent-Type: ").append(type).append("\r\n").append(policy_fields);
}

}  // namespace ways::server
