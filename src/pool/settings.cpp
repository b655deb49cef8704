#include "pool/settings.hpp"

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"

namespace adit::pool {
namespace {

/// The dialects of a family.
struct Dialects {
    Protocol stratum;  ///< `automatic` where there are several, and the pool's must be found.
    std::optional<Protocol> http;
};

/// This layer's table of families. A pool with no algorithm is one whose jobs name theirs.
const Dialects& dialects_of(const PoolSettings& pool) {
    static constexpr std::array families{Dialects{Protocol::automatic, Protocol::getwork}, Dialects{Protocol::kawpow},
                                         Dialects{Protocol::cryptonote, Protocol::daemon}};
    static_assert(families.size() == family_count);
    return families.at(static_cast<size_t>(pool.algorithm ? pool.algorithm->family() : Family::cryptonight));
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
    if (protocol == Protocol::getwork || !trimmed(login.substr(0, login.find_first_of(".:/+"))).empty()) return;
    if (protocol == Protocol::daemon)
        throw InputError("{} is a daemon, which needs an address to pay; give it with -u", name);
    throw InputError(R"({} has no wallet or account to pay; give it with -u, or as "user" in config.json)", name);
}

void validate_pool(const PoolSettings& pool) {
    if (pool.address.host.empty() || pool.address.port == 0) throw InputError("a pool needs a host and a port above 0");
    const std::string name = pool.address.text();
    if (uses_http(pool.protocol)) {
        if (!pool.algorithm) throw InputError("{} is a node, which names no algorithm; give one with -a", name);
        if (!dialects_of(pool).http)
            throw InputError("{}: {} cannot be mined over HTTP; put a stratum proxy before the node", name,
                             pool.algorithm->name());
    }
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
    }
    return {};
}

Protocol settled_protocol(const PoolSettings& pool) {
    const Dialects& dialects = dialects_of(pool);
    if (uses_http(pool.protocol) && dialects.http) return *dialects.http;
    if (dialects.stratum != Protocol::automatic) return dialects.stratum;
    const bool is_foreign = pool.protocol == Protocol::kawpow || pool.protocol == Protocol::cryptonote;
    return is_foreign ? Protocol::automatic : pool.protocol;
}

std::string stratum_login(const PoolSettings& pool) {
    return pool.user + (pool.worker.empty() ? "" : ".") + pool.worker + pool.path;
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
