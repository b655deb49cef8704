#include "server/service.hpp"

#include <map>

#include "core/error.hpp"

namespace adit::server {

void Service::refuse(const json::value& id, std::string_view reason) {
    context_.send(net::rpc_error(id, -1, reason, style()));
}

void Service::reply(const json::value& id, const json::value& result) {
    context_.send(net::rpc_result(id, result, style()));
}

const Offer& Service::offer() const {
    if (const Offer* latest = context_.offers.latest()) return *latest;
    throw InputError("{}", context_.rounds.current() ? "Unauthenticated" : "the node has given no work yet");
}

std::unique_ptr<Service> make_service(Field request, bool is_http, const Service::Context& context) {
    constexpr std::array families{make_ethash_service,    make_kawpow_service, make_cryptonote_service,
                                  make_iron_fish_service, make_ergo_service,   make_conflux_service};
    static_assert(families.size() == family_count);
    static const std::map<std::string_view, decltype(&make_service)> named{{"eth-proxy", make_eth_proxy_service},
                                                                           {"karlsen", make_karlsen_service}};
    const Algorithm& algorithm = context.algorithm;
    const auto make =
        algorithm.dialect.empty() ? families.at(static_cast<size_t>(algorithm.family())) : named.at(algorithm.dialect);
    return make(request, is_http, context);
}

}  // namespace adit::server
