#include "api/monitor.hpp"

#include "api/services.hpp"
#include "os/process.hpp"

namespace adit::api {
namespace {

std::vector<DeviceReport> report_devices(std::vector<engine::DeviceStatus> devices, const engine::Engine& engine,
                                         const miner::PoolStatus& pool, Seconds uptime) {
    const miner::ShareCounts none{.credited_rate = pool.jobs > 0 ? std::optional(0.0) : std::nullopt};
    std::vector<DeviceReport> reports;
    for (engine::DeviceStatus& status : devices) {
        status.info.name = as_utf8(status.info.name);
        status.problem = as_utf8(status.problem);
        const auto shares = pool.shares_by_device.find(status.number);
        reports.push_back(
            {.status = std::move(status), .shares = shares == pool.shares_by_device.end() ? none : shares->second});
        if (!reports.back().shares.credited_rate) reports.back().shares.credited_rate = none.credited_rate;
    }
    // The shortest window is given as soon as it can be, and the others once they are full.
    for (size_t window = 0; window < rate_windows.size() && (window == 0 || uptime >= rate_windows[window]); ++window) {
        const auto rates = engine.recent_rates(rate_windows[window]);
        for (size_t i = 0; i < reports.size(); ++i) reports[i].rates[window] = rates[i];
    }
    return reports;
}

}  // namespace

struct Monitor::State {
    State(Settings given, const engine::Engine& mining, const miner::Ledger& shares)
        : settings(std::move(given)), engine(mining), ledger(shares) {}

    void take_snapshot() {
        Snapshot& snapshot = view.snapshot;
        snapshot.pool = ledger.status();
        snapshot.time = engine::now();
        snapshot.uptime = snapshot.time - start;
        snapshot.is_paused = engine.is_paused();
        std::vector<engine::DeviceStatus> devices = engine.devices();
        snapshot.not_credited = as_utf8(miner::why_uncredited(snapshot.pool, devices));
        snapshot.devices = report_devices(std::move(devices), engine, snapshot.pool, snapshot.uptime);
        if (settings.dropped_log_lines) snapshot.dropped_log_lines = settings.dropped_log_lines();
        snapshot.highest_rate = std::max(snapshot.highest_rate, snapshot.rates()[0]);
    }

    void tick() {
        take_snapshot();
        std::vector<double> rates;
        rates.reserve(view.snapshot.devices.size());
        for (const DeviceReport& device : view.snapshot.devices) rates.push_back(device.rates[0].value_or(0));
        for (; next_tick <= view.snapshot.time; next_tick += Seconds(1)) view.history.add(rates);
        timer.start(std::chrono::ceil<Clock::duration>(next_tick - engine::now()), [this] { tick(); });
    }

    std::optional<net::Address> open(const Access& access, decltype(&http_conversation) converse) {
        if (!access.address) return std::nullopt;
        const auto make_handler = [this, &access, converse](net::Server::Client& client) {
            return answer_in_turn(client, converse(access, view), settings.limits);
        };
        // Clients must leave the miner most of the files that it may open.
        const size_t most_clients = std::clamp<size_t>(os::open_file_limit() / 4, 1, settings.limits.connections);
        return servers.emplace_back(loop, *access.address, most_clients, net::Server::Callbacks{make_handler})
            .address();
    }

    const Settings settings;
    const engine::Engine& engine;
    const miner::Ledger& ledger;
    const Time start = engine::now();
    Time next_tick = start + Seconds(1);
    RigView view{.machine_name = os::machine_name()};
    net::EventLoop loop;
    net::Timer timer{loop};
    std::list<net::Server> servers;
};

Monitor::Monitor(const Settings& settings, const engine::Engine& engine, const miner::Ledger& ledger,
                 PauseSwitch set_paused)
    : state_(std::make_unique<State>(settings, engine, ledger)) {
    RigView& view = state_->view;
    view.snapshot.version = settings.version;
    view.snapshot.worker = as_utf8(settings.worker.empty() ? view.machine_name : settings.worker);
    view.snapshot.pool_urls = settings.pool_urls;
    view.set_paused = [&state = *state_, pause = std::move(set_paused)](bool is_paused, std::optional<size_t> number) {
        pause(is_paused, number);
        state.take_snapshot();
    };
    http_address_ = state_->open(state_->settings.http, http_conversation);
    rpc_address_ = state_->open(state_->settings.rpc, rpc_conversation);
    state_->tick();
    state_->loop.start();
}

void Monitor::set_pool_urls(std::vector<std::string> urls) {
    state_->loop.post([&view = state_->view, fresh = std::move(urls)] { view.snapshot.pool_urls = fresh; });
}

Monitor::~Monitor() {
    state_->loop.quit();
    state_->loop.join();
}

}  // namespace adit::api
