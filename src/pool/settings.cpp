#include "pool/settings.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"

namespace adit::pool {
namespace {

/// The dialects of an algorithm.
struct Dialects {
    Protocol stratum;  ///< `automatic` for those of `probing_order`, among which the pool's must be found.
    std::optional<Protocol> http;
};

/// The first does the least harm where it is wrong, and most pools take it.
constexpr std::array probing_order{Protocol::ethereum_stratum1, Protocol::eth_proxy, Protocol::stratum,
                                   Protocol::ethereum_stratum2};

/// With those, all ways to open a connection. The other dialects show in the jobs that a subscription brings.
constexpr std::array further_openings{Protocol::cryptonote, Protocol::iron_fish, Protocol::conflux};

constexpr Dialects cryptonote_dialects{Protocol::cryptonote, Protocol::daemon};

/// This layer's table of families, and of the dialects that a row can name in place of its family's.
Dialects dialects_of(const Algorithm& algorithm) {
    constexpr std::array families{Dialects{Protocol::automatic, Protocol::getwork},
                                  Dialects{Protocol::kawpow, Protocol::ravencoin_node},
                                  cryptonote_dialects,
                                  Dialects{Protocol::iron_fish, Protocol::iron_fish_node},
                                  Dialects{Protocol::ergo, Protocol::ergo_node},
                                  Dialects{Protocol::conflux}};
    static_assert(families.size() == family_count);
    static const std::map<std::string_view, Protocol> named{{"eth-proxy", Protocol::eth_proxy},
                                                            {"karlsen", Protocol::karlsen}};
    if (algorithm.name == "firopow") return {Protocol::kawpow, Protocol::firo_node};
    if (!algorithm.dialect.empty()) return {named.at(algorithm.dialect)};
    return families.at(static_cast<size_t>(algorithm.family()));
}

/// A pool with no algorithm is most likely one whose jobs name theirs.
Dialects dialects_of(const PoolSettings& pool) {
    return pool.algorithm ? dialects_of(*pool.algorithm->candidates().front()) : cryptonote_dialects;
}

void validate_payee(const PoolSettings& pool) {
    const std::string name = pool.address.text();
    const Protocol protocol = settled_protocol(pool);
    // Getwork has no login. A pool that speaks it reads the wallet from the path.
    const std::string login = protocol == Protocol::getwork ? pool.path.substr(pool.path.empty() ? 0 : 1) : pool.user;
    // A proxy or test pool on this machine pays no wallet of ours, so any word will do for it.
    if (is_placeholder(login) || (is_bare_placeholder(login) && !pool.address.is_loopback()))
        throw InputError("{}: {} is a placeholder, and would earn you nothing; put your own wallet in its place", name,
                         quote(public_login(login)));
    const std::string_view wallet = std::string_view(login).substr(address_prefix(login).size());
    if (protocol == Protocol::getwork || picks_payee(pool)) return;
    if (!trimmed(wallet.substr(0, wallet.find_first_of(".:/+"))).empty()) return;
    if (is_node(pool)) throw InputError("{} is a node, which needs an address to pay; give it with -u", name);
    throw InputError(R"({} has no wallet or account to pay; give it with -u, or as "user" in config.json)", name);
}

void validate_node(const PoolSettings& pool) {
    const std::string name = pool.address.text();
    if (!pool.algorithm) throw InputError("{} is a node, which names no algorithm; give one with -a", name);
    const auto [stratum, http] = dialects_of(pool);
    if (http) return;
    if (stratum == Protocol::karlsen)
        throw InputError("{}: {} cannot be mined over HTTP; put a stratum proxy before the node", name,
                         pool.algorithm->name());
    if (pool.protocol != Protocol::daemon)
        throw InputError("{}: {} is not mined over HTTP, but at its node's stratum port; write --daemon -o HOST:{}",
                         name, pool.algorithm->name(), stratum == Protocol::conflux ? 32'525 : 11'777);
}

void validate_pool(const PoolSettings& pool) {
    if (pool.address.host.empty() || pool.address.port == 0) throw InputError("a pool needs a host and a port above 0");
    const std::string name = pool.address.text();
    if (uses_http(pool.protocol)) validate_node(pool);
    if ((pool.rpc_login || !pool.rpc_cookie.empty()) && !uses_http(settled_protocol(pool)))
        throw InputError("{} has an RPC login but is no node; begin its URL with http://", name);
    if (pool.rpc_login && !pool.rpc_cookie.empty())
        throw InputError("{} has both an RPC login and a cookie file; keep one of the two", name);
    validate_payee(pool);
    if (pool.tls.pin && !pool.tls.enabled)
        throw InputError("{} has a TLS fingerprint but would be reached in clear text; add --tls", name);
    if (pool.poll_interval <= Duration(0) && pool.poll_interval)
        throw InputError("{}: the poll interval must be above zero", name);
    if (pool.keep_alive <= Duration(0) && pool.keep_alive)
        throw InputError("{}: the keep-alive interval must be above zero", name);
}

}  // namespace

std::string_view protocol_name(Protocol protocol) {
    switch (protocol) {
        case Protocol::automatic:
            return "automatic";
        case Protocol::eth_proxy:
            return "eth-proxy";
        case Protocol::stratum:
            return "plain stratum";
        case Protocol::ethereum_stratum1:
            return "EthereumStratum/1.0.0";
        case Protocol::ethereum_stratum2:
            return "EthereumStratum/2.0.0";
        case Protocol::getwork:
            return "getwork";
        case Protocol::kawpow:
            return "KawPow stratum";
        case Protocol::cryptonote:
            return "CryptoNote stratum";
        case Protocol::daemon:
            return "CryptoNote daemon";
        case Protocol::iron_fish:
            return "Iron Fish stratum";
        case Protocol::karlsen:
            return "Karlsen stratum";
        case Protocol::ergo:
            return "Ergo stratum";
        case Protocol::conflux:
            return "Conflux stratum";
        case Protocol::ravencoin_node:
            return "Ravencoin RPC";
        case Protocol::firo_node:
            return "Firo RPC";
        case Protocol::ergo_node:
            return "Ergo REST";
        case Protocol::iron_fish_node:
            return "Iron Fish RPC";
    }
    return {};
}

Protocol settled_protocol(const PoolSettings& pool) {
    const Dialects dialects = dialects_of(pool);
    if (uses_http(pool.protocol) && dialects.http) return *dialects.http;
    if (dialects.stratum != Protocol::automatic) return dialects.stratum;
    return std::ranges::count(probing_order, pool.protocol) != 0 ? pool.protocol : Protocol::automatic;
}

std::vector<Protocol> protocols_to_try(const PoolSettings& pool) {
    const Protocol first = settled_protocol(pool);
    if (uses_http(first)) return {first};
    std::vector<Protocol> protocols;
    if (first != Protocol::automatic) protocols.push_back(first);
    const auto add = [&](const auto& more) { std::ranges::remove_copy(more, std::back_inserter(protocols), first); };
    // Pool pages write stratum+tcp:// for every dialect of Ethash, so there the scheme is only a first guess.
    if (pool.is_algorithm_open() || dialects_of(pool).stratum == Protocol::automatic) add(probing_order);
    if (pool.is_algorithm_open()) add(further_openings);
    return protocols;
}

bool is_node(const PoolSettings& pool) {
    return pool.protocol == Protocol::daemon ||
           (uses_http(pool.protocol) && settled_protocol(pool) != Protocol::getwork);
}

bool picks_payee(const PoolSettings& pool) {
    constexpr std::array take_an_address{Protocol::daemon, Protocol::firo_node, Protocol::eth_proxy};
    return is_node(pool) && std::ranges::count(take_an_address, settled_protocol(pool)) == 0;
}

bool speaks(const Algorithm& algorithm, Protocol protocol) {
    const auto [stratum, http] = dialects_of(algorithm);
    return protocol == stratum || protocol == http ||
           (stratum == Protocol::automatic && std::ranges::count(probing_order, protocol) != 0);
}

std::string stratum_login(const PoolSettings& pool) {
    const std::string_view name(pool.user.data(), pool.user.size() - private_part(pool.user).size());
    const std::string worker = "." + pool.worker;
    const bool is_said = pool.worker.empty() || name.ends_with(worker) || pool.user.ends_with(worker);
    return pool.user + (is_said ? "" : worker) + pool.path;
}

void validate(const ClientSettings& settings) {
    if (settings.pools.empty()) throw InputError("no pool is named; give one with -o or -P");
    for (const PoolSettings& pool : settings.pools) validate_pool(pool);
    const Timeouts& timeouts = settings.timeouts;
    for (const Duration timeout : {timeouts.connect, timeouts.probe, timeouts.response})
        if (timeout <= Duration(0)) throw InputError("a timeout must be above zero");
    if (settings.hashrate_interval <= Duration(0)) throw InputError("the hashrate interval must be above zero");
}

}  // namespace adit::pool
