#include "miner/rig.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "search/samples.hpp"

namespace adit::miner {
namespace {

using engine::DeviceState;
using engine::DeviceStatus;

std::map<size_t, std::string> introduce(const std::vector<engine::Device>& devices, Log& log) {
    std::map<size_t, std::string> labels;
    for (const engine::Device& device : devices) {
        labels[device.number] = engine::label_of(device.number, device.processor->info());
        log.say(Tone::strong, "{}", describe(device));
    }
    return labels;
}

/// A device that is too small for this work, but has mined other work.
bool may_resume(const DeviceStatus& device) {
    return device.state == DeviceState::too_small && device.batches > 0;
}

}  // namespace

Rig::Rig(Context& context, std::vector<engine::Device> devices)
    : context_(context),
      labels_(introduce(devices, context.log)),
      policy_(policy_for(context, devices)),
      clocks_(context, devices),
      engine_(std::move(devices), context.verifier, *this, policy_) {}

void Rig::set_paused(bool is_paused, std::optional<size_t> number, std::string_view by) {
    if (!engine_.set_paused(is_paused, number)) return;
    context_.log.say(Tone::strong, "{} {}{}", is_paused ? "Paused" : "Resumed", number ? label_of(*number) + " " : "",
                     by);
}

void Rig::send_shares_to(ShareSink sink) {
    const std::scoped_lock lock(mutex_);
    sink_ = std::move(sink);
}

bool Rig::wait_until(engine::Time deadline, const std::function<bool()>& is_done) {
    while (true) {
        const engine::Time next_look = std::min(throw_if_stuck(), builds_.draw(engine_.devices()));
        if (is_done && is_done()) return true;
        if (engine::now() >= deadline) return false;
        alarm_.sleep_until(std::min(deadline, next_look), context_.stop);
    }
}

engine::Time Rig::throw_if_stuck() {
    const bool is_stuck = engine_.is_stuck();
    const std::vector<DeviceStatus> devices = engine_.devices();
    for (const DeviceStatus& device : devices) {
        if (device.state != DeviceState::failed) continue;
        // A demonstration that went on would end by saying that all works.
        if (context_.settings.exit_on_error || context_.settings.use == Use::demonstration)
            throw Error("{}: {}", device.label(), device.problem);
    }
    const engine::Time next_look = policy_.recovers ? recovery_.look(devices, *algorithm_) : Alarm::never;
    // A job that fits may have come between the two looks.
    if (!is_stuck || !std::ranges::all_of(devices, &DeviceStatus::is_stopped)) {
        stuck_since_.reset();
        return next_look;
    }
    if (!stuck_since_) stuck_since_ = engine::now();
    const bool has_pool = context_.settings.use == Use::mining;
    if (has_pool && std::ranges::any_of(devices, may_resume) && engine::now() < *stuck_since_ + patience)
        return *stuck_since_ + patience;
    throw Error("{}{}: {}", devices.size() > 1 ? "no device can mine. " : "", devices[0].label(), devices[0].problem);
}

double Rig::warm_up(const Work& work, Seconds least) {
    engine_.set_job(std::make_shared<const Job>(Job{.id = "warm-up",
                                                    .work = work,
                                                    .target = Target::from_difficulty(u64{1} << 56),
                                                    .nonces = whole_nonce_space(work)}));
    wait_until(Alarm::never, [&] {
        return std::ranges::all_of(engine_.devices(),
                                   [](const auto& one) { return one.batches > 0 || one.is_stopped(); });
    });
    // Staggered groups have all finished once within the time of one batch.
    wait_until(engine::now() + std::max(least, batch_time()));
    double rate = 0;
    for (const DeviceStatus& device : engine_.devices()) rate += device.average_rate();
    return rate;
}

Seconds Rig::batch_time() const {
    Seconds longest{};
    for (const DeviceStatus& device : engine_.devices()) longest = std::max(longest, device.mean_batch_time());
    return longest;
}

double Rig::cpu_share() const {
    const std::scoped_lock lock(mutex_);
    return cpu_share_.so_far();
}

void Rig::share_found(const Share& share) {
    const std::scoped_lock lock(mutex_);
    if (sink_) sink_(share);
}

void Rig::hit_dropped(const DeviceStatus& device, std::string_view reason) {
    // A broken card finds wrong hits without end.
    if (device.wrong_hits > 10 && !std::has_single_bit(device.wrong_hits)) return;
    context_.log.say(Tone::warning, "{}: dropped a hit: {} ({} so far)", device.label(), reason,
                     counted(device.wrong_hits, "device error"));
}

void Rig::device_started(const DeviceStatus& device, const Work& work) {
    context_.log.say(Tone::plain, "{}: passed the known-answer test; mining {}", device.label(), describe(work));
    algorithm_ = work.algorithm;
    const std::scoped_lock lock(mutex_);
    cpu_share_ = {};
    wake();
}

void Rig::device_stopped(const DeviceStatus& device) {
    // Otherwise the run ends, with the same words.
    if (labels_.size() > 1 || may_resume(device))
        context_.log.say(Tone::warning, "{} {}: {}", device.label(),
                         device.state == DeviceState::failed ? "has failed" : "idles until work fits it",
                         device.problem);
    wake();
}

void Rig::device_restarting(const DeviceStatus& device, Seconds back_off) {
    context_.log.say(Tone::warning, "{}: {}; restarting it in {:.3g} s ({} so far)", device.label(), device.problem,
                     back_off.count(), counted(device.restarts, "restart"));
}

void Rig::heat_changed(const DeviceStatus& device, const engine::HeatChange& change) {
    const std::string what =
        change.part.empty() ? device.label() : fmt::format("The {} of {}", change.part, device.label());
    if (change.is_too_hot)
        context_.log.say(Tone::warning, "{} is at {:.0f} C, and {}pauses until it has cooled to {:.0f} C", what,
                         change.celsius, change.part.empty() ? "" : "the card ", change.resume_at_celsius);
    else
        context_.log.say(Tone::plain, "{} has cooled to {:.0f} C, and {}resumes", what, change.celsius,
                         change.part.empty() ? "" : "the card ");
}

void Rig::sensor_is_missing(const DeviceStatus& device) {
    if (device.info.is_missing || device.state == DeviceState::failed) return;
    context_.log.say(Tone::warning, "{} gives no temperature, so adit cannot pause it if it overheats", device.label());
}

void Rig::device_left_behind(const DeviceStatus& device) {
    context_.log.say(Tone::warning, "{} does not come back from its driver; ending without it", device.label());
    context_.has_thread_left_behind = true;
}

void Rig::nonces_used_up(const Job& job) {
    context_.log.say(Tone::warning, "All 2^{} nonces of job {} are used up; idling until new work comes",
                     job.nonces.free_bits, short_id(job.id));
}

void Rig::note(const DeviceStatus& device, std::string_view text) {
    context_.log.say(Tone::plain, "{}: {}", device.label(), text);
}

void Rig::dataset_progress(const DeviceStatus& device, const TableKey& table, double fraction) {
    if (builds_.advance(device, table, fraction)) wake();
}

void Rig::dataset_built(const DeviceStatus& device, const TableKey& table, double seconds) {
    builds_.finish(device, table, seconds);
}

}  // namespace adit::miner
