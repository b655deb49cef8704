#include "cli/session.hpp"
#include "core/text.hpp"
#include "pool/url.hpp"

namespace adit::cli {
namespace {

std::string describe_pool(const pool::PoolSettings& pool) {
    std::string text = fmt::format("{}, {}", pool::display_url(pool),
                                   pool.algorithm ? pool.algorithm->name() : "the algorithm that its jobs name");
    if (!pool.user.empty()) text += ", user " + printable(pool.user);
    if (!pool.worker.empty()) text += ", worker " + printable(pool.worker);
    if (pool.proxy) text += ", through " + pool.proxy->text();
    if (pool.tls.enabled && !pool.tls.verify && !pool.tls.pin) text += ", certificate not checked";
    return text;
}

}  // namespace

int run_mine(Context& context) {
    const Settings& settings = context.settings;
    std::vector<engine::Device> devices = choose_devices(context, settings);
    std::vector<std::string> pools;
    pools.reserve(settings.client.pools.size());
    for (const pool::PoolSettings& pool : settings.client.pools)
        pools.push_back(fmt::format("Pool {}: {}", pools.size() + 1, describe_pool(pool)));

    if (settings.dry_run) {
        for (const std::string& pool : pools) print(pool + "\n");
        for (const engine::Device& device : devices) print(printable(describe(device)) + "\n");
        return 0;
    }

    context.log.say(Tone::strong, "adit {}", ADIT_VERSION);
    for (const std::string& pool : pools) context.log.say(Tone::plain, "{}", pool);
    Rig rig(context, std::move(devices));
    Session(context, rig, settings.client).run(settings.shares);
    return 0;
}

}  // namespace adit::cli
