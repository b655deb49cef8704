#include "config/pool_list.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "algo/coins.hpp"
#include "core/error.hpp"
#include "os/process.hpp"

namespace adit::config {
namespace {

using Pool = pool::PoolSettings;

bool is_about_pool(const Argument& argument) {
    return std::holds_alternative<SetPool>(argument.option->set);
}

/// A pool, and the values that it has been given.
class GivenPool {
public:
    explicit GivenPool(Pool pool = {}) : pool_(std::move(pool)) {}

    Pool& pool() { return pool_; }
    bool has(std::string_view option) const { return values_.contains(option); }

    /// A second value would replace the first in silence, and is most often meant for the next pool.
    void take(const Argument& argument, Settings& settings) {
        const std::optional<AlgorithmChoice> earlier = pool_.algorithm;
        apply_as_spelled(argument, settings, pool_);
        const Option& option = *argument.option;
        if ((option.name == "--algo" && has("--coin")) || (option.name == "--coin" && has("--algo")))
            reconcile(*earlier);
        if (names_pool(argument)) {
            if (!pool_.user.empty()) values_["--user"] = pool_.user;
            if (!pool_.worker.empty()) values_["--worker"] = pool_.worker;
            if (pool_.password != Pool().password) values_["--pass"] = pool_.password;
        } else if (!option.is_for_every_pool) {
            const std::string value = option.name == "--algo" ? std::string(pool_.algorithm->name()) : argument.value;
            if (values_.try_emplace(option.name, value).first->second != value)
                throw InputError(
                    "{} is given twice for the pool {}; write each pool's options once, after its own -o or -P",
                    argument.spelling, pool_.address.text());
        }
    }

    /// To ccminer and its kin, -u and -p are a node's RPC login. As that, no other pool takes them on.
    void settle_rpc_login() {
        if (pool_.rpc_login || !pool_.rpc_cookie.empty()) return;
        if (pool_.user.empty() || pool_.password == Pool().password) return;
        if (settled_protocol(pool_) != pool::Protocol::ravencoin_node) return;
        if (pool_.worker_came_with_user) pool_.user += '.' + std::exchange(pool_.worker, {});
        pool_.rpc_login = net::Login{std::exchange(pool_.user, {}), std::exchange(pool_.password, Pool().password)};
        values_.erase("--user");
    }

private:
    /// For a coin beside an algorithm, of which the coin says more.
    void reconcile(const AlgorithmChoice& earlier) {
        if (earlier != pool_.algorithm)
            throw InputError("the coin and the algorithm disagree: one means {}, and the other {}; keep one of the two",
                             earlier.name(), pool_.algorithm->name());
        if (earlier.coin() != nullptr) pool_.algorithm = earlier;
    }

    Pool pool_;
    std::map<std::string_view, std::string> values_;
};

/// Each URL starts a pool. Pool options belong to the URL before them, or to the first.
std::vector<GivenPool> pools_of(std::span<const Argument> arguments, Settings& settings) {
    std::vector<GivenPool> pools(std::ranges::count_if(arguments, names_pool));
    // URLs go first, so that an option adds to what its URL says wherever it stands.
    for (const bool urls : {true, false}) {
        size_t named = 0;
        for (const Argument& argument : arguments) {
            named += names_pool(argument) ? 1 : 0;
            if (!is_about_pool(argument) || names_pool(argument) != urls) continue;
            for (size_t i = 0; i < pools.size(); ++i)
                if (argument.option->is_for_every_pool || argument.is_for_every_pool ||
                    i + 1 == std::max<size_t>(named, 1))
                    pools[i].take(argument, settings);
        }
    }
    return pools;
}

/// Gives each pool that lacks something to `inherit`, with the nearest one before it that has it, or else after it.
template <class Has, class Inherit>
void fill_gaps(std::span<GivenPool> pools, const Has& has, const Inherit& inherit) {
    std::vector<bool> owns(pools.size());
    for (size_t i = 0; i < pools.size(); ++i) owns[i] = has(pools[i]);
    size_t owner = std::ranges::find(owns, true) - owns.begin();
    for (size_t i = 0; i < pools.size() && owner < pools.size(); ++i) {
        if (owns[i])
            owner = i;
        else
            inherit(pools[i], pools[owner].pool());
    }
}

/// The login goes only as protected as it would have gone to its own pool, unless the user has said otherwise.
void inherit_login(GivenPool& heir, const Pool& owner) {
    Pool& pool = heir.pool();
    pool.user = owner.user;
    if (!heir.has("--worker")) {
        pool.worker = owner.worker;
        pool.worker_came_with_user = owner.worker_came_with_user;
    }
    if (!heir.has("--pass")) pool.password = owner.password;
    if (pool.names_scheme || pool.tls.enabled || !owner.tls.enabled) return;
    const net::TlsSettings own = std::exchange(pool.tls, owner.tls);
    pool.tls.is_pin_inherited = true;
    pool.tls.verify &= own.verify;
    pool.tls.sni &= own.sni;
}

/// ethminer and its forks have no option for the algorithm. Their lines mine Ethash wherever a job could be of it.
void assume_ethash(Settings& settings, bool is_ethminer_line) {
    using enum pool::Protocol;
    bool assumed = false;
    for (pool::PoolSettings& pool : settings.client.pools) {
        const bool names_dialect =
            pool.protocol == eth_proxy || pool.protocol == ethereum_stratum1 || pool.protocol == ethereum_stratum2;
        if (pool.algorithm || !(is_ethminer_line || names_dialect)) continue;
        pool.algorithm = find_algorithm("ethash");
        pool.is_algorithm_assumed = true;
        assumed = true;
    }
    if (assumed)
        settings.notes.emplace_back(
            "No algorithm is named, so it is ethash unless the pool's jobs show another; -a settles it");
}

/// Only a warning, since some pools pay in another coin.
void warn_of_wallets(Settings& settings) {
    for (const Pool& pool : settings.client.pools) {
        if (!pool.algorithm || !pool.algorithm->fixed()) continue;
        const std::string doubt = doubt_about_wallet(pool.user, *pool.algorithm->fixed(), pool.algorithm->coin());
        if (!doubt.empty())
            settings.notes.push_back(fmt::format("Check who is paid at {}: {}", pool.address.text(), doubt));
    }
}

}  // namespace

bool names_pool(const Argument& argument) {
    return argument.option->name == "--url" || argument.option->name == "--pool" || argument.option->name == "--node";
}

void set_pools(std::span<const Argument> arguments, Settings& settings) {
    std::vector<GivenPool> pools = pools_of(arguments, settings);
    fill_gaps(
        pools, [](GivenPool& given) { return given.pool().algorithm.has_value(); },
        [](GivenPool& heir, const Pool& owner) { heir.pool().algorithm = owner.algorithm; });
    for (GivenPool& given : pools) given.settle_rpc_login();
    fill_gaps(pools, [](GivenPool& given) { return given.has("--user"); }, inherit_login);

    for (const Pool& of_file : std::exchange(settings.client.pools, {})) {
        GivenPool& given = pools.emplace_back(of_file);
        for (const Argument& argument : arguments)
            if (is_about_pool(argument)) given.take(argument, settings);
        given.settle_rpc_login();
    }
    fill_gaps(
        pools, [](GivenPool& given) { return given.pool().proxy.has_value(); },
        [](GivenPool& heir, const Pool& owner) {
            if (heir.pool().refuses_proxy) return;
            heir.pool().proxy = owner.proxy;
            heir.pool().proxy_login = owner.proxy_login;
        });
    for (GivenPool& given : pools) settings.client.pools.push_back(std::move(given.pool()));

    assume_ethash(settings, std::ranges::count(arguments, find_option("--pool"), &Argument::option) > 0);
    warn_of_wallets(settings);
    if (os::environment("SSL_NOVERIFY"))
        settings.notes.emplace_back("SSL_NOVERIFY is ignored: pin a pool's own certificate with --tls-fingerprint");
}

}  // namespace adit::config
