#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "algo/names.hpp"
#include "net/address.hpp"
#include "net/login.hpp"
#include "net/tls_settings.hpp"

namespace adit::pool {

using Duration = std::chrono::milliseconds;

enum class Protocol {
    automatic,
    eth_proxy,
    stratum,            ///< Plain stratum for Ethash.
    ethereum_stratum1,  ///< EthereumStratum/1.0.0, NiceHash's.
    ethereum_stratum2,  ///< EthereumStratum/2.0.0, EIP-1571.
    getwork,            ///< HTTP, to an Ethash node.
    kawpow,
    cryptonote,
    daemon,  ///< HTTP, to a CryptoNote node. Like getwork, as a setting it stands for the node of any algorithm.
    iron_fish,
    karlsen,
    ergo,
    conflux,
    ravencoin_node,  ///< HTTP, as are those below. Also for the nodes that descend from it.
    firo_node,
    ergo_node,
    iron_fish_node,
};

inline constexpr size_t protocol_count = static_cast<size_t>(Protocol::iron_fish_node) + 1;

/// "eth-proxy", "EthereumStratum/1.0.0" and so on.
std::string_view protocol_name(Protocol protocol);

constexpr bool uses_http(Protocol protocol) {
    return protocol == Protocol::getwork || protocol == Protocol::daemon || protocol >= Protocol::ravencoin_node;
}

/// One pool or node.
struct PoolSettings {
    net::Address address;
    bool names_scheme = false;  ///< Its URL does, and so settles whether it uses TLS.
    /// Where the search for the dialect starts. The algorithm has the last word: most have one stratum dialect,
    /// whatever the scheme says.
    Protocol protocol = Protocol::automatic;
    /// What the user asked to mine. Without it every dialect is tried, and the jobs show or name their algorithm.
    std::optional<AlgorithmChoice> algorithm;
    bool is_algorithm_assumed = false;  ///< Nobody named it, so it holds only for the jobs that it fits.

    std::string user;    ///< Sent as it is. For a node, the address that is to be paid.
    std::string worker;  ///< Joined to the user with a dot or sent apart, as the dialect has it; XMRig's rig id.
    bool worker_came_with_user = false;  ///< As user.worker in a URL, which a CryptoNote pool must get whole.
    std::string password = "x";
    std::string path;  ///< Empty, or from its first slash on. It ends a stratum login, and is the path for HTTP.

    std::optional<net::Login> rpc_login;  ///< For HTTP. No other pool ever takes it on.
    std::string rpc_cookie;               ///< A file in which the node keeps such a login.

    net::TlsSettings tls;
    std::optional<net::Address> proxy;  ///< SOCKS5. The proxy resolves the pool's name.
    std::optional<net::Login> proxy_login;
    bool refuses_proxy = false;  ///< It is reached directly even if other pools have one.

    bool nicehash = false;               ///< Leave the top byte of a CryptoNote nonce alone even if nothing says so.
    std::optional<Duration> keep_alive;  ///< Send CryptoNote keep-alives this often even if the pool offers none.
    bool subscribe_to_extranonce = true;
    bool report_hashrate = false;

    std::optional<Duration> poll_interval;  ///< For HTTP. Unset: 500 ms for getwork and Ergo, and otherwise 1 s.
    Duration template_lifetime = std::chrono::seconds(15);  ///< A daemon is asked for a new template this often.

    bool is_algorithm_open() const { return !algorithm || is_algorithm_assumed; }
};

/// Every stage of a connection has a deadline.
struct Timeouts {
    Duration connect = std::chrono::seconds(10);  ///< Name, TCP, proxy and TLS together.
    Duration probe = std::chrono::seconds(5);     ///< The first answer, while the dialect is a guess.
    /// Every other answer; also the first job after the login, and a good job after a bad one.
    Duration response = std::chrono::seconds(20);
    Duration job = std::chrono::seconds(600);  ///< The longest wait for fresh work; zero for no limit.
};

struct ClientSettings {
    std::vector<PoolSettings> pools;  ///< In order of preference.
    Timeouts timeouts;

    u32 retries = 3;  ///< Failures in a row on one pool before the next is tried.
    /// The pause after a failure. It doubles with each round of the list that yields no job, up to the limit.
    Duration retry_pause = std::chrono::seconds(2);
    Duration retry_pause_limit = std::chrono::seconds(60);
    /// While a backup is mined, the pools before it are tried this often; zero for never.
    Duration return_interval = std::chrono::seconds(30);
    bool give_up_after_last_pool = false;  ///< `-P exit`. Otherwise the list is cycled for ever.

    bool follow_redirects_anywhere = false;  ///< Let client.reconnect name another host.
    Duration hashrate_interval = std::chrono::seconds(60);
    std::string agent = "adit";  ///< "name/version", as pools are told it.
};

/// The protocol that the algorithm and the scheme leave to try first, or `automatic` if they say nothing.
Protocol settled_protocol(const PoolSettings& pool);

/// That one first, and then those that the pool may speak if it does not.
std::vector<Protocol> protocols_to_try(const PoolSettings& pool);

/// Whether it is the user's own node and no pool. Only --daemon tells that of getwork or a stratum port.
bool is_node(const PoolSettings& pool);

/// Whether it is a node that pays an address of its own choosing, whatever the user is.
bool picks_payee(const PoolSettings& pool);

/// Whether the algorithm's pools or nodes may speak this dialect.
bool speaks(const Algorithm& algorithm, Protocol protocol);

/// `user.worker/path`, as most dialects send it. A worker that the user's name already ends in is not repeated.
std::string stratum_login(const PoolSettings& pool);

/// Throws an InputError if the settings cannot work. The client calls it; so can a dry run.
void validate(const ClientSettings& settings);

}  // namespace adit::pool
