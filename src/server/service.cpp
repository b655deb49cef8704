#include "server/service.hpp"

namespace adit::server {

void Service::refuse(const json::value& id, std::string_view reason) {
    context_.send(net::rpc_error(id, -1, reason, style()));
}

void Service::reply(const json::value& id, const json::value& result) {
    context_.send(net::rpc_result(id, result, style()));
}

std::unique_ptr<Service> make_service(Field request, bool is_http, const Service::Context& context) {
    constexpr std::array families{make_ethash_service, make_kawpow_service, make_cryptonote_service};
    static_assert(families.size() == family_count);
    return families.at(static_cast<size_t>(context.rounds.current().work.algorithm->family()))(request, is_http,
                                                                                               context);
}

}  // namespace adit::server
