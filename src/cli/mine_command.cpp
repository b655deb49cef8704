#include "cli/monitoring.hpp"
#include "config/command_line.hpp"
#include "core/login.hpp"
#include "core/text.hpp"
#include "miner/reboot.hpp"
#include "miner/session.hpp"
#include "pool/secret.hpp"
#include "pool/url.hpp"

namespace adit::cli {
namespace {

std::string describe_payee(const pool::PoolSettings& pool) {
    const pool::Protocol protocol = settled_protocol(pool);
    if (protocol != pool::Protocol::getwork) {
        if (picks_payee(pool)) return "the node pays its own address";
        const std::string worker = uses_http(protocol) ? "" : pool::public_worker(pool);
        return fmt::format("user {}{}{}", printable(public_login(pool.user)), worker.empty() ? "" : ", worker ",
                           printable(worker));
    }
    const std::string_view unused = pool.user.empty() ? "" : "; getwork has no login, so the user is not sent";
    const std::string wallet = pool.path.empty() ? "" : public_login(pool.path.substr(1));
    if (wallet.starts_with("0x")) return fmt::format("paying {} by the URL's path{}", printable(wallet), unused);
    return fmt::format("the node pays its own address{}", unused);
}

std::string describe_pool(const pool::PoolSettings& pool) {
    std::string text = fmt::format("{}, {}", pool::display_url(pool),
                                   pool.algorithm ? pool.algorithm->name() : "the algorithm that its jobs name");
    text += ", " + describe_payee(pool);
    if (pool.proxy) text += ", through " + pool.proxy->text();
    if (pool.tls.enabled && !pool.tls.verify && !pool.tls.pin) text += ", certificate not checked";
    return text;
}

std::vector<std::string> describe_pools(const pool::ClientSettings& client) {
    std::vector<std::string> lines;
    lines.reserve(client.pools.size());
    for (const pool::PoolSettings& pool : client.pools)
        lines.push_back(fmt::format("Pool {}: {}", lines.size() + 1, describe_pool(pool)));
    return lines;
}

/// logrotate sends SIGHUP too, so files that have not changed cost no connection.
miner::Session::Reload reloader(const Settings& settings, Log& log, api::Monitor* monitor) {
    return [&log, monitor, origin = settings.origin](const auto& use) mutable {
        const std::optional<Settings> fresh = config::read_again(origin);
        if (!fresh) {
            log.say(Tone::plain, "The pools stay as they were: {}",
                    origin.files.empty() ? "they come from no file" : "their file has not changed");
            return;
        }
        for (const std::string& note : fresh->notes) log.say(Tone::warning, "{}", note);
        use(fresh->client);
        origin = fresh->origin;
        if (monitor != nullptr) monitor->set_pool_urls(pool_urls(fresh->client));
        log.say(Tone::strong, "Reloaded the pools. Any other change takes effect at the next start");
        for (const std::string& pool : describe_pools(fresh->client)) log.say(Tone::plain, "{}", pool);
    };
}

std::vector<engine::Device> devices_or_reboot(const Settings& settings, Context& context) {
    try {
        return miner::choose_devices(context, settings);
    } catch (const miner::CardsLost& lost) {
        if (!settings.dry_run && !settings.exit_on_error) miner::ask_for_reboot(context, lost.cards, lost.what());
        throw;
    }
}

}  // namespace

int run_mine(const Settings& settings, Context& context) {
    std::vector<engine::Device> devices = devices_or_reboot(settings, context);
    const std::vector<std::string> pools = describe_pools(settings.client);

    if (settings.dry_run) {
        for (const std::string& pool : pools) print(pool + "\n");
        for (const engine::Device& device : devices) print(printable(miner::describe(device)) + "\n");
        return 0;
    }

    context.log.say(Tone::strong, "adit {}", ADIT_VERSION);
    for (const std::string& pool : pools) context.log.say(Tone::plain, "{}", pool);
    miner::Rig rig(context, std::move(devices));
    miner::Ledger ledger;
    const auto monitor = start_monitor(settings, context, rig, ledger);
    miner::Session(context, rig, ledger, settings.client, reloader(settings, context.log, monitor.get()))
        .run(settings.shares);
    return 0;
}

}  // namespace adit::cli
