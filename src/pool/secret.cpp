#include "pool/secret.hpp"

#include <boost/json/serialize.hpp>

#include "core/text.hpp"

namespace adit::pool {
namespace {

std::string starred(std::string_view text, std::string_view secret) {
    std::string result;
    for (size_t at = text.find(secret); at != std::string_view::npos; at = text.find(secret)) {
        result.append(text.substr(0, at)).append("***");
        text.remove_prefix(at + secret.size());
    }
    return result.append(text);
}

}  // namespace

std::string hide_password(std::string_view text, std::string_view password) {
    if (password.size() < 3) return std::string(text);
    const std::string in_json = boost::json::serialize(boost::json::string_view(password));
    const std::string without_json = starred(text, std::string_view(in_json).substr(1, in_json.size() - 2));
    return starred(starred(without_json, password), printable(password, password.size()));
}

}  // namespace adit::pool
