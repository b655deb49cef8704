#include "engine/worker.hpp"

#include "core/error.hpp"

namespace adit::engine {

std::string label_of(size_t number, const ProcessorInfo& info) {
    if (info.backend == Backend::cpu) return "CPU";
    return fmt::format("{} {}", info.is_gpu ? "GPU" : "device", number);
}

Worker::Worker(Device device, const Policy& policy, const Services& services)
    : device_(std::move(device)), policy_(policy), link_(services) {
    if (device_.sensor) sampler_.emplace(device_.sensor, policy_.sensor_interval);
    if (device_.heat && device_.processor->info().is_gpu) thermostat_.emplace(*device_.heat, now());
}

void Worker::assign(const Assignment& assignment) {
    locked([&] {
        assignment_ = assignment;
        // A table that is built while the card mines would be built with the offset.
        if (has_memory_offset()) assignment_->next_table.reset();
    });
    changed_.notify_one();
}

bool Worker::set_paused(bool is_paused) {
    const std::scoped_lock lock(mutex_);
    const bool was_paused = lifecycle_.is_held(Lifecycle::Hold::user);
    lifecycle_.hold(Lifecycle::Hold::user, is_paused);
    changed_.notify_one();
    return was_paused != is_paused;
}

void Worker::heed_pause() {
    std::unique_lock lock(mutex_);
    if (lifecycle_.is_held(Lifecycle::Hold::user)) interrupt(lock);
}

bool Worker::is_hung() const {
    return locked([&] { return lifecycle_.is_hung(); });
}

DeviceStatus Worker::status() const {
    std::unique_lock lock(mutex_);
    DeviceStatus status = tally_.counts;
    status.state = lifecycle_.shown_state();
    status.problem = lifecycle_.problem();
    status.is_paused = lifecycle_.is_held(Lifecycle::Hold::user);
    status.is_drivers_fault = lifecycle_.blames_driver();
    if (status.is_stopped() || status.state == DeviceState::recovering) status.is_building_dataset = false;
    lock.unlock();
    if (!sampler_) return status;
    const sensors::Reading reading = sampler_->latest();
    status.temperature_celsius = reading.temperature_celsius;
    status.memory_celsius = reading.memory_celsius;
    status.hot_spot_celsius = reading.hot_spot_celsius;
    status.fan_percent = reading.fan_percent;
    status.fan_rpm = reading.fan_rpm;
    status.watts = reading.watts;
    status.power_sum = sampler_->power_sum();
    return status;
}

double Worker::rate_between(Time from, Time to) const {
    return locked([&] { return tally_.meter().rate_between(from, to); });
}

std::optional<double> Worker::recent_rate(Seconds length) const {
    return locked([&] { return tally_.meter().recent_rate(length, now()); });
}

bool Worker::may_mine(const Work& work) const {
    return locked([&] { return lifecycle_.may_mine(work); });
}

void Worker::run(const std::stop_token& stop) {
    while (true) {
        const std::optional<Assignment> assignment = next_assignment(stop);
        if (stop.stop_requested() || locked([&] { return lifecycle_.has_failed(); })) break;
        assignment ? attempt(*assignment) : recover();
    }
    close_device();
}

/// Gives nothing if the device is to end or to recover.
std::optional<Assignment> Worker::next_assignment(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    watchdog_.enter(Watchdog::Phase::resting);
    while (!stop.stop_requested() && !lifecycle_.needs_recovery() && !lifecycle_.has_failed()) {
        const std::optional<Time> start = next_start();
        if (start && *start <= now()) return assignment_;
        const auto has_news = [&] { return lifecycle_.needs_recovery() || next_start() != start; };
        if (start) {
            wait_until(changed_, lock, stop, *start, has_news);
            continue;
        }
        tally_.forget_pause();
        lifecycle_.rest();
        changed_.wait(lock, stop, has_news);
    }
    return std::nullopt;
}

/// When the assignment may be taken up, as things stand. The caller holds the lock.
std::optional<Time> Worker::next_start() const {
    if (!assignment_ || assignment_->replaced.stop_requested()) return std::nullopt;
    return lifecycle_.next_start(assignment_->job->work);
}

void Worker::attempt(const Assignment& assignment) {
    bool has_stopped = false;
    try {
        mine(assignment);
        return;
    } catch (const Cancelled&) {
        return;  // Whoever stopped it has told the lifecycle why.
    } catch (const OutOfMemory& error) {
        loaded_.tested.reset();
        loaded_.built.reset();
        const std::scoped_lock lock(mutex_);
        has_stopped = lifecycle_.lacked_memory(assignment.job->work, error.what(), now());
        tally_.forget_pause();
        tally_.counts.is_building_dataset = false;
    } catch (const InputError& error) {
        has_stopped = locked([&] { return lifecycle_.refused_options(error.what()); });
    } catch (const std::exception& error) {
        locked([&] { lifecycle_.erred(error.what()); });
    }
    if (has_stopped) tell_stopped();
}

void Worker::recover() {
    std::unique_lock lock(mutex_);
    const std::optional<Seconds> back_off = lifecycle_.recover(now());
    tally_.counts.is_building_dataset = false;
    if (back_off) ++tally_.counts.restarts;
    if (tally_.counts.batches > 0) tally_.begin_pause(now());
    lock.unlock();
    if (!back_off) {
        tell_stopped();
        return;
    }
    link_.use([&](const Services& services) { services.observer.device_restarting(status(), *back_off); });
    close_device();
}

/// Has the searcher prepare the work. A table is built without the card's memory offset.
Searcher& Worker::load(const Work& work, const std::stop_token& stop) {
    if (!has_memory_offset() || (loaded_.built && loaded_.built->shares_memory_with(work)))
        return loaded_.slot.prepare(work, stop);
    loaded_.built.reset();
    if (work.algorithm->has_table()) device_.control->suspend_memory_offset(true);
    Searcher& searcher = loaded_.slot.prepare(work, stop);
    device_.control->suspend_memory_offset(false);
    loaded_.built = work;
    return searcher;
}

void Worker::close_device() {
    locked([&] { watchdog_.enter(Watchdog::Phase::preparing); });
    loaded_.tested.reset();
    loaded_.built.reset();
    loaded_.slot.clear();
    device_.processor->reset();
}

/// Ends the present step, and releases the lock under which the reason was recorded.
void Worker::interrupt(std::unique_lock<std::mutex>& lock) {
    std::stop_source step = step_;
    lock.unlock();  // The searcher's stop callbacks run on this thread.
    changed_.notify_one();
    step.request_stop();
}

void Worker::tell_stopped() {
    link_.use([&](const Services& services) { services.observer.device_stopped(status()); });
}

void Worker::supervise() {
    // No driver stands between adit and the CPU, which is only ever slow.
    if (device_.processor->info().backend != Backend::cpu) watch_for_hang();
    if (thermostat_) watch_temperature();
}

void Worker::watch_for_hang() {
    std::unique_lock lock(mutex_);
    // Time spent in the services is not the device's.
    if (link_.is_in_use()) return;
    const Watchdog::Finding finding = watchdog_.look();
    if (finding == Watchdog::Finding::none) return;
    const std::string problem = fmt::format("it hangs, with no sign of life for {:.0f} s", watchdog_.silence().count());
    lifecycle_.hangs(problem);
    const bool is_lost = finding == Watchdog::Finding::lost && lifecycle_.still_hangs(problem);
    interrupt(lock);
    if (is_lost) tell_stopped();
}

void Worker::watch_temperature() {
    const std::optional<HeatChange> change =
        thermostat_->look(sampler_ ? sampler_->latest() : sensors::Reading(), now());
    if (thermostat_->finds_no_sensor(now())) link_.observer().sensor_is_missing(status());
    if (!change) return;
    std::unique_lock lock(mutex_);
    lifecycle_.hold(Lifecycle::Hold::heat, change->is_too_hot);
    change->is_too_hot ? interrupt(lock) : lock.unlock();
    changed_.notify_one();
    link_.observer().heat_changed(status(), *change);
}

}  // namespace adit::engine
