#include "engine/worker.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace adit::engine {

std::string label_of(size_t number, const ProcessorInfo& info) {
    if (info.backend == Backend::cpu) return "CPU";
    return fmt::format("{} {}", info.is_gpu ? "GPU" : "device", number);
}

Worker::Worker(Device device, const Policy& policy, Hasher& hasher, HitChecker& checker, Observer& observer)
    : device_(std::move(device)),
      policy_(policy),
      hasher_(hasher),
      checker_(checker),
      observer_(observer),
      status_{.number = device_.number, .info = device_.processor->info()} {
    if (device_.sensor) sampler_.emplace(device_.sensor, policy_.sensor_interval);
}

void Worker::assign(const Assignment& assignment) {
    const std::scoped_lock lock(mutex_);
    assignment_ = assignment;
    changed_.notify_one();
}

void Worker::set_paused(bool is_paused) {
    const std::scoped_lock lock(mutex_);
    is_paused_ = is_paused;
    changed_.notify_one();
}

void Worker::heed_pause() {
    std::unique_lock lock(mutex_);
    if (is_paused_) interrupt(lock);
}

bool Worker::is_hung() const {
    const std::scoped_lock lock(mutex_);
    return is_hung_;
}

void Worker::cut_off() {
    const std::scoped_lock lock(outside_mutex_);
    is_cut_off_ = true;
}

DeviceStatus Worker::status() const {
    std::unique_lock lock(mutex_);
    DeviceStatus status = status_;
    if (status.state == DeviceState::idle && is_too_hot_) status.state = DeviceState::too_hot;
    if (status.state == DeviceState::idle && is_paused_) status.state = DeviceState::paused;
    lock.unlock();
    if (!sampler_) return status;
    const sensors::Reading reading = sampler_->latest();
    status.temperature_celsius = reading.temperature_celsius;
    status.fan_percent = reading.fan_percent;
    status.watts = reading.watts;
    status.power_sum = sampler_->power_sum();
    return status;
}

double Worker::rate_between(Time from, Time to) const {
    const std::scoped_lock lock(mutex_);
    return meter_.rate_between(from, to);
}

std::optional<double> Worker::recent_rate(Seconds length) const {
    const std::scoped_lock lock(mutex_);
    return meter_.recent_rate(length, now());
}

bool Worker::may_mine(const Work& work) const {
    const std::scoped_lock lock(mutex_);
    return status_.state != DeviceState::failed && !(too_large_ && too_large_->shares_memory_with(work));
}

void Worker::run(const std::stop_token& stop) {
    while (true) {
        const std::optional<Assignment> assignment = next_assignment(stop);
        std::unique_lock lock(mutex_);
        if (stop.stop_requested() || status_.state == DeviceState::failed) break;
        const std::optional<Trouble> trouble = std::exchange(trouble_, std::nullopt);
        lock.unlock();
        if (trouble)
            restart(*trouble);
        else
            attempt(*assignment);
    }
    close_device();
}

/// Gives nothing if there is something else to see to.
std::optional<Assignment> Worker::next_assignment(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    watchdog_.enter(Watchdog::Phase::resting);
    while (!stop.stop_requested() && !trouble_ && status_.state != DeviceState::failed) {
        const std::optional<Time> start = next_start();
        if (start && *start <= now()) return assignment_;
        const auto has_news = [&] { return trouble_ || next_start() != start; };
        if (start) {
            changed_.wait_until(lock, stop, std::chrono::ceil<std::chrono::microseconds>(*start), has_news);
            continue;
        }
        last_search_end_.reset();  // Waiting for the pool, the user or the fan is no pause of ours.
        if (!status_.is_stopped()) status_.state = DeviceState::idle;
        changed_.wait(lock, stop, has_news);
    }
    return std::nullopt;
}

/// When the assignment may be taken up, as things stand. The caller holds the lock.
std::optional<Time> Worker::next_start() const {
    if (!assignment_ || assignment_->replaced.stop_requested() || is_paused_ || is_too_hot_) return std::nullopt;
    const bool is_too_large = too_large_ && too_large_->shares_memory_with(assignment_->job->work);
    return is_too_large ? std::max(memory_retry_at_, restart_at_) : restart_at_;
}

void Worker::attempt(const Assignment& assignment) {
    try {
        mine(assignment);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): whoever stopped it has left the reason.
    } catch (const OutOfMemory& error) {
        idle_as_too_small(assignment.job->work, error.what());
    } catch (const InputError& error) {
        fail(error.what(), false);
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        if (!trouble_ || trouble_->is_damage) trouble_ = {error.what()};
    }
}

void Worker::idle_as_too_small(const Work& work, std::string_view problem) {
    tested_.reset();
    std::unique_lock lock(mutex_);
    if (status_.state == DeviceState::failed) return;
    const bool is_news = status_.state != DeviceState::too_small;
    status_.state = DeviceState::too_small;
    status_.problem = problem;
    status_.is_building_dataset = false;
    too_large_ = work;
    memory_retry_at_ = now() + policy_.memory_retry_interval;
    last_search_end_.reset();
    lock.unlock();
    if (is_news) tell_stopped();
}

void Worker::restart(const Trouble& trouble) {
    std::unique_lock lock(mutex_);
    is_hung_ = false;
    if (status_.state == DeviceState::failed) return;
    const std::optional<Seconds> back_off = trouble.is_damage ? Seconds(0) : health_.erred(now());
    if (!back_off) {
        lock.unlock();
        fail(trouble.problem, true);
        return;
    }
    status_.state = DeviceState::recovering;
    status_.problem = trouble.problem;
    status_.is_building_dataset = false;
    ++status_.restarts;
    too_large_.reset();
    restart_at_ = now() + *back_off;
    if (!last_search_end_ && status_.batches > 0) last_search_end_ = now();
    lock.unlock();
    reach_out([&] { observer_.device_restarting(status(), *back_off); });
    close_device();
}

void Worker::fail(std::string_view problem, bool is_drivers_fault) {
    {
        const std::scoped_lock lock(mutex_);
        if (status_.state == DeviceState::failed) return;
        status_.state = DeviceState::failed;
        status_.problem = problem;
        status_.is_building_dataset = false;
        status_.is_drivers_fault = is_drivers_fault;
        // A device that has never worked has had its chance in a new process.
        status_.needs_new_process = is_drivers_fault && status_.batches > 0;
    }
    tell_stopped();
}

void Worker::close_device() {
    update([&](DeviceStatus&) { watchdog_.enter(Watchdog::Phase::preparing); });
    tested_.reset();
    slot_.clear();
    device_.processor->reset();
}

/// Ends the present step, and releases the lock under which the reason was recorded.
void Worker::interrupt(std::unique_lock<std::mutex>& lock) {
    std::stop_source step = step_;
    lock.unlock();  // The searcher's stop callbacks run on this thread.
    step.request_stop();
}

void Worker::tell_stopped() {
    reach_out([&] { observer_.device_stopped(status()); });
}

void Worker::supervise() {
    // No driver stands between adit and the CPU, which is only ever slow.
    if (device_.processor->info().backend != Backend::cpu) watch_for_hang();
    if (sampler_ && policy_.heat) watch_temperature();
    const std::scoped_lock lock(mutex_);
    if (spot_check_at_ && now() >= *spot_check_at_) spot_check_is_due_ = true;
}

void Worker::watch_for_hang() {
    std::unique_lock lock(mutex_);
    if (calls_outside_ > 0 || status_.state == DeviceState::failed) return;
    const Watchdog::Finding finding = watchdog_.look();
    if (finding == Watchdog::Finding::none) return;
    const std::string problem = fmt::format("it hangs, with no sign of life for {:.0f} s", watchdog_.silence().count());
    is_hung_ = true;
    trouble_ = {problem};
    status_.state = DeviceState::recovering;
    status_.problem = problem;
    interrupt(lock);
    if (finding == Watchdog::Finding::lost) fail(problem, true);
}

void Worker::watch_temperature() {
    // A card whose sensor falls silent stays as it is.
    const std::optional<double> celsius = sampler_->latest().temperature_celsius;
    if (!celsius) return;
    std::unique_lock lock(mutex_);
    const bool is_too_hot =
        is_too_hot_ ? *celsius > policy_.heat->resume_at_celsius : *celsius >= policy_.heat->pause_at_celsius;
    if (std::exchange(is_too_hot_, is_too_hot) == is_too_hot) return;
    changed_.notify_one();
    is_too_hot ? interrupt(lock) : lock.unlock();
    observer_.heat_changed(status(), *celsius, is_too_hot);
}

}  // namespace adit::engine
