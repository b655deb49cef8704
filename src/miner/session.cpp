#include "miner/session.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "miner/table.hpp"
#include "os/keyboard.hpp"

namespace adit::miner {
namespace {

/// Short enough to follow a change, and long enough to hold several of the longest batches.
constexpr Seconds rate_window{10};

/// What a watchdog allows from the end of a session to the next one: for the devices to stop, the process to restart
/// and the drivers to find their cards. adit.service allows as much for the first start.
constexpr std::chrono::minutes time_to_restart{10};

std::string shares_text(const ShareCounts& tally, std::span<const engine::DeviceStatus> devices) {
    u64 errors = 0;
    for (const engine::DeviceStatus& device : devices) errors += device.wrong_hits;
    return fmt::format("{} accepted, {} refused, {} stale, {}{}{}", tally.accepted, tally.refused, tally.stale,
                       tally.unanswered > 0 ? fmt::format("{} unanswered, ", tally.unanswered) : "",
                       tally.dropped > 0 ? fmt::format("{} dropped, ", tally.dropped) : "",
                       counted(errors, "device error"));
}

std::vector<std::optional<double>> recent_rates(const engine::Engine& engine, Seconds interval) {
    return engine.recent_rates(std::clamp(interval, rate_window, Seconds(900)));
}

}  // namespace

Session::Session(Context& context, Rig& rig, Ledger& ledger, pool::ClientSettings pools, Reload reload)
    : context_(context), rig_(rig), ledger_(ledger), pools_(std::move(pools)), reload_(std::move(reload)) {
    if (context_.settings.use == Use::mining && os::Keyboard::is_present()) listen_to_keys();
    connect(pools_);
    context_.hangup.set([this] { ask(wants_reload_); });
}

Session::~Session() {
    context_.hangup.set(nullptr);
    service_.expect_silence(time_to_restart);
    hang_up();
}

void Session::listen_to_keys() {
    constexpr std::string_view by = "from the keyboard";
    std::vector<size_t> numbers;
    for (const engine::DeviceStatus& device : rig_.engine().devices()) numbers.push_back(device.number);
    const KeyActions actions{.show_table = [this] { ask(wants_table_); },
                             .set_paused = [this, by](bool is_paused) { rig_.set_paused(is_paused, std::nullopt, by); },
                             .toggle_device =
                                 [this, by](size_t number) {
                                     for (const engine::DeviceStatus& device : rig_.engine().devices())
                                         if (device.number == number) rig_.set_paused(!device.is_paused, number, by);
                                 },
                             .reload = [this] { ask(wants_reload_); },
                             .show_help = [this] { context_.log.say(Tone::plain, "{}", key_help); }};
    actions.show_help();
    keys_.emplace(KeyMap(std::move(numbers), actions), context_.stop);
}

void Session::ask(std::atomic<bool>& wish) {
    wish = true;
    rig_.wake();
}

void Session::connect(const pool::ClientSettings& pools) {
    client_ = std::make_unique<pool::Client>(pools, static_cast<pool::Listener&>(*this));
    rig_.send_shares_to([this](const Share& share) { client_->submit(share); });
}

/// The devices keep their datasets while they have no job.
void Session::reload_pools() try {
    if (!reload_) return;
    reload_([this](const pool::ClientSettings& pools) {
        hang_up();
        ledger_.on_work_lost();
        on_doubt({});
        try {
            connect(pools);
            pools_ = pools;
        } catch (const Error&) {
            connect(pools_);
            throw;
        }
    });
} catch (const Error& error) {
    context_.log.say(Tone::warning, "The pools stay as they were: {}", error.what());
}

ShareCounts Session::run(std::optional<u64> shares, const std::function<void(double)>& at_status) {
    service_.say_ready();
    try {
        mine_until([&] { return gave_up_ || (shares && ledger_.shares().accepted >= *shares); }, at_status);
    } catch (...) {
        // After an error the process may restart itself, and systemd kills one that has said that it is stopping.
        if (context_.stop.stop_requested()) service_.say_stopping();
        log_summary();
        throw;
    }
    service_.say_stopping();
    log_summary();
    const ShareCounts result = ledger_.shares();
    if (gave_up_) throw Error("every pool has failed");
    if (ledger_.status().jobs == 0) throw Error("no pool sent a job in the time given");
    if (const u64 sent = result.rejected + result.unanswered; sent > 0 && result.accepted == 0)
        throw Error("{} sent, and none was accepted", sent == 1 ? "1 share was" : fmt::format("{} shares were", sent));
    if (result.dropped > 0 && result.accepted == 0)
        throw Error("{} could not be sent, and none was accepted", counted(result.dropped, "share"));
    if (shares > result.accepted)
        throw Error("the time ran out with {} of {} accepted", result.accepted, counted(*shares, "share"));
    return result;
}

void Session::mine_until(const std::function<bool()>& is_done, const std::function<void(double)>& at_status) {
    const engine::Time end = Alarm::after(context_.settings.duration);
    const Seconds interval = context_.settings.status_interval;
    // With no status lines, pools are still told the rate.
    const Seconds step = interval.count() > 0 ? std::max(interval, Seconds(0.1)) : rate_window;
    const Seconds table_step = std::max(context_.settings.table_interval, Seconds(0.1));
    engine::Time next_status = engine::now() + step;
    engine::Time next_table = Alarm::never;
    if (context_.settings.table_interval.count() > 0) next_table = engine::now() + std::min(table_step, rate_window);
    const auto has_news = [&] { return is_done() || wants_table_ || wants_reload_; };
    while (true) {
        wait_until(std::min({end, next_status, next_table}), has_news);
        const engine::Time time = engine::now();
        if (is_done() || time >= end) return;
        if (wants_reload_.exchange(false)) reload_pools();
        if (wants_table_.exchange(false) || time >= next_table) report_table();
        if (time >= next_table) next_table = time + table_step;
        if (time < next_status) continue;
        next_status = time + step;
        const std::optional<double> rate = report_status();
        if (rate) client_->set_hashrate(*rate);
        if (rate && at_status) at_status(*rate);
    }
}

/// As Rig::wait_until(). Each look at the engine that comes back feeds the watchdog, whatever the devices are doing.
bool Session::wait_until(engine::Time deadline, const std::function<bool()>& is_done) {
    while (!rig_.wait_until(std::min(deadline, Alarm::after(service_.feeding_interval())), is_done)) {
        service_.say_alive();
        if (engine::now() >= deadline) return false;
    }
    return true;
}

std::optional<double> Session::report_status() {
    const auto devices = rig_.engine().devices();
    std::optional<double> total;
    for (const std::optional<double> rate : recent_rates(rig_.engine(), context_.settings.status_interval))
        if (rate) total = total.value_or(0) + *rate;
    if (context_.settings.status_interval.count() <= 0) return total;
    const PoolStatus pool = ledger_.status();
    const std::string problem = why_uncredited(pool, devices);
    if (total || !problem.empty())
        context_.log.say(problem.empty() ? Tone::strong : Tone::warning, "Rate {}, credited {} | {}{}{}",
                         format_rate(total.value_or(0)), format_rate(pool.shares.credited_rate.value_or(0)),
                         shares_text(pool.shares, devices), blocks_text(pool, total),
                         problem.empty() ? "" : " | NOT CREDITED: " + problem);
    return total;
}

void Session::report_table() {
    context_.log.say_table(device_table(rig_.engine().devices(),
                                        recent_rates(rig_.engine(), context_.settings.table_interval), ledger_.status(),
                                        context_.settings.sensors));
}

void Session::hang_up() {
    rig_.send_shares_to(nullptr);
    if (client_) client_->stop();
    rig_.engine().set_job(nullptr);
}

void Session::log_summary() {
    const double cpu_share = rig_.cpu_share();
    const Seconds time = engine::now() - start_;
    hang_up();
    const auto devices = rig_.engine().devices();
    double total = 0;
    for (const engine::DeviceStatus& device : devices) {
        if (device.batches == 0) continue;
        total += device.average_rate();
        context_.log.say(Tone::plain, "{}: {}, {:.1f}% of it on current jobs, {}, longest pause {:.1f} ms",
                         device.label(), format_rate(device.average_rate()),
                         100 * static_cast<double>(device.current_hashes) / static_cast<double>(device.hashes()),
                         counted(device.shares, "share"), 1000 * device.longest_pause.count());
    }
    const ShareCounts shares = ledger_.shares();
    if (const u64 dropped = context_.log.dropped_lines(); dropped > 0)
        context_.log.say(Tone::warning, "{} could not be written to the log", counted(dropped, "line"));
    context_.log.say(Tone::strong, "Summary of {:.1f} s: {}, {}, {:.1f}% of a CPU core; credited {}", time.count(),
                     format_rate(total), shares_text(shares, devices), 100 * cpu_share,
                     format_rate(shares.accepted_hashes / time.count()));
}

void Session::on_connecting(size_t index, const net::Address& address) {
    ledger_.on_connecting(index, address);
    context_.log.say(Tone::detail, "Connecting to {}", address.text());
}

void Session::on_connected(const pool::PoolInUse& pool) {
    ledger_.on_connected(pool);
    context_.log.say(Tone::strong, "Connected to {} ({}{}{}){}", pool.address.text(), protocol_name(pool.protocol),
                     pool.tls_version.empty() ? "" : ", ", pool.tls_version, pool.index > 0 ? ", a backup" : "");
    if (!pool.payee.empty()) context_.log.say(Tone::strong, "Mining solo: a block pays {}", pool.payee);
}

void Session::on_failure(const pool::Failure& failure) {
    ledger_.on_failure(failure);
    context_.log.say(Tone::warning, "Pool {}: {}; trying {} in {:.3g} s", failure.address.text(), failure.reason,
                     failure.next_index == failure.index ? "again" : fmt::format("pool {}", failure.next_index + 1),
                     Seconds(failure.pause).count());
}

void Session::on_job(const JobPtr& job) {
    rig_.engine().set_job(job);
    ledger_.on_job(job);
    context_.log.say(Tone::plain, "{}", describe(*job));
    rig_.wake();  // The job may be the first that fits in a while.
}

void Session::on_work_lost() {
    rig_.engine().set_job(nullptr);
    ledger_.on_work_lost();
}

void Session::on_verdict(const pool::Verdict& verdict) {
    using enum pool::Outcome;
    ledger_.on_verdict(verdict);
    rig_.wake();
    if (verdict.is_block) {
        context_.log.say(Tone::good, "Block found at height {} ({}): the node's chain has it",
                         verdict.share.job->work.height.value_or(0), rig_.label_of(verdict.share.device));
        return;
    }
    ShareLines& lines = verdict.outcome == accepted ? good_lines_ : bad_lines_;
    if (!lines.limit.admit()) {
        ++lines.left_out;
        return;
    }
    const std::string latency = fmt::format(" in {:.1f} ms", 1000 * Seconds(verdict.latency).count());
    const std::array outcomes{fmt::format("{} accepted{}", ledger_.shares().accepted, latency), "refused" + latency,
                              std::string("not answered"), std::string("not sent")};
    const u64 left_out = std::exchange(lines.left_out, 0);
    context_.log.say(verdict.outcome == accepted ? Tone::good : Tone::warning, "Share {} ({}{}){}{}{}",
                     outcomes.at(static_cast<size_t>(verdict.outcome)), rig_.label_of(verdict.share.device),
                     verdict.stale ? ", stale" : "", verdict.reason.empty() ? "" : ": ", verdict.reason,
                     left_out > 0 ? fmt::format(" (and {} more like it)", left_out) : "");
}

void Session::on_doubt(const std::string& cause) {
    ledger_.on_doubt(cause);
    if (!std::exchange(has_doubt_, !cause.empty()) && has_doubt_ && doubt_lines_.admit())
        context_.log.say(Tone::warning, "Our work is not being credited: {}", cause);
}

void Session::on_note(pool::Severity severity, const std::string& text) {
    ledger_.on_note(severity, text);
    context_.log.say(tone_of(severity), "{}", text);
}

void Session::on_gave_up() {
    gave_up_ = true;
    rig_.wake();
}

}  // namespace adit::miner
