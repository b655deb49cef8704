#pragma once

#include <span>

#include "api/conversation.hpp"
#include "net/json.hpp"

namespace adit::api {

struct PageFile {
    std::string_view path;
    std::string_view type;
    std::string_view content;
};

/// All of web/.
std::span<const PageFile> page_files();

struct HttpStatus {
    int code;
    std::string_view phrase;
    std::string_view headers;  ///< That HTTP demands with this code.
};

inline constexpr HttpStatus forbidden{403, "Forbidden"};
inline constexpr HttpStatus not_found{404, "Not Found"};

struct Response {
    std::string body;
    std::string_view type = "application/json";
    HttpStatus status{200, "OK"};

    static Response document(const boost::json::value& value);
    static Response metrics(std::string text) { return {std::move(text), "text/plain; version=0.0.4; charset=utf-8"}; }
    static Response refusal(const HttpStatus& status, std::string_view reason);
};

/// What an HTTP port serves to those who may use it.
struct Site {
    std::string_view front_page;  ///< The path of one of the page files.
    std::string machine_name;
    std::function<Response(std::string_view path)> read;
    /// Answers a JSON-RPC request. Null if nothing can be controlled.
    std::function<boost::json::object(net::Field request)> call;
};

/// Speaks HTTP, and guards the site against other web sites and with the token. `access` outlives it.
std::unique_ptr<Conversation> site_conversation(const Access& access, Site site);

}  // namespace adit::api
