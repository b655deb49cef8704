#include "server/service.hpp"

namespace adit::server {

void Service::refuse(const json::value& id, std::string_view reason) {
    desk_.send(error_reply(id, -1, reason));
}

void Service::reply(const json::value& id, const json::value& result) {
    desk_.send({{"id", id}, {"jsonrpc", "2.0"}, {"result", result}, {"error", nullptr}});
}

json::object error_reply(const json::value& id, int code, std::string_view reason) {
    return {{"id", id},
            {"jsonrpc", "2.0"},
            {"result", nullptr},
            {"error", json::object{{"code", code}, {"message", reason}}}};
}

std::unique_ptr<Service> make_service(Field request, bool is_http, const Service::Desk& desk) {
    constexpr std::array families{make_ethash_service, make_kawpow_service, make_cryptonote_service};
    static_assert(families.size() == family_count);
    return families.at(static_cast<size_t>(desk.rounds.current().work.algorithm->family()))(request, is_http, desk);
}

}  // namespace adit::server
