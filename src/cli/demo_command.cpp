#include <algorithm>

#include "cli/commands.hpp"
#include "cli/local_pool.hpp"
#include "miner/session.hpp"
#include "search/samples.hpp"

namespace adit::cli {
namespace {

constexpr u64 usual_demo_shares = 5;

/// A share every 0.7 s: quick, yet slow enough to read and to leave the CPU time for checking.
u64 demo_difficulty(double hashes_per_second) {
    return static_cast<u64>(std::max(0.7 * hashes_per_second, 1.0));
}

}  // namespace

int run_demo(const Settings& settings, Context& context) {
    const Algorithm& algorithm = fixed_algorithm(settings);
    const Work trial = sample_work(algorithm, settings.height);
    context.log.say(Tone::strong,
                    "adit {} mines {} on a pool of its own. Nothing leaves this machine, and nothing is earned",
                    ADIT_VERSION, algorithm.name);
    miner::Rig rig(context, miner::choose_devices(context, settings));
    const double trial_rate = settings.difficulty ? 0 : rig.warm_up(trial, Seconds(0.3));

    server::Settings pool = local_pool_settings(settings, algorithm, demo_difficulty(trial_rate));
    pool.listen.port = 0;
    server::Listener silent;
    server::Server server(pool, context.verifier, silent);
    // The CPU becomes a hundred times faster once it has its dataset.
    const auto follow_rate = [&](double rate) {
        if (settings.difficulty || demo_difficulty(rate) < 3 * pool.difficulty) return;
        pool.difficulty = demo_difficulty(rate);
        server.set_difficulty(pool.difficulty);
    };

    pool::ClientSettings client = settings.client;
    client.pools = {{.address = server.address(), .algorithm = algorithm, .user = "demo"}};
    const u64 wanted = settings.shares.value_or(usual_demo_shares);
    miner::Ledger ledger;
    const miner::ShareCounts tally = miner::Session(context, rig, ledger, client).run(wanted, follow_rate);
    if (tally.refused > 0) throw Error("the pool refused {}", counted(tally.refused, "share"));
    for (const engine::DeviceStatus& device : rig.engine().devices())
        if (device.wrong_hits > 0) throw Error("{} found {}", device.label(), counted(device.wrong_hits, "wrong hit"));
    context.log.say(Tone::good, "It works. To earn, run: adit -a {} -o POOL:PORT -u WALLET", algorithm.name);
    return 0;
}

}  // namespace adit::cli
