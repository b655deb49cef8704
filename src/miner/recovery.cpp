#include "miner/recovery.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "miner/alarm.hpp"
#include "miner/reboot.hpp"
#include "os/threads.hpp"

namespace adit::miner {
namespace {

using engine::DeviceStatus;

constexpr u32 most_process_restarts = 3;

/// A process that lasts this long ends a row of restarts.
constexpr Seconds healthy_process_age{3600};

/// A driver may take a while to reset a card, so one failed trial does not yet call for a reboot.
constexpr u32 failures_before_reboot = 2;

constexpr Seconds trial_poll_interval{0.1};

constexpr std::string_view stuck_in_kernel = "a driver is stuck in the kernel, so adit cannot restart";

/// --driver-timeout stretches all the times of recovery alike.
Seconds scaled(Seconds usual, const Settings& settings) {
    return usual * (settings.driver_timeout / gpu::usual_driver_timeout);
}

Seconds pause_before_trial(u32 failures, const Settings& settings) {
    return scaled(std::min(Seconds(15) * std::exp2(failures), Seconds(600)), settings);
}

u32 restarts_in_a_row(const Context& context) {
    return engine::now() - context.start < healthy_process_age ? Handover::received().value_or(Handover()).restarts : 0;
}

/// A new program replaces the old one only when all its threads have ended, and until then no card would mine.
bool is_stuck_in_kernel() {
    return os::has_thread_stuck_in_kernel(std::chrono::seconds(2));
}

/// A run that is bounded by time or shares would start counting again.
bool is_bounded(const Settings& settings) {
    return settings.duration || settings.shares;
}

/// Why the process cannot restart now, or nothing.
std::string bar_to_restart(const Context& context) {
    if (const u32 count = restarts_in_a_row(context); count >= most_process_restarts)
        return fmt::format("{} restarts of adit did not help", count);
    return std::string(is_stuck_in_kernel() ? stuck_in_kernel : "");
}

bool is_lost(const DeviceStatus& device) {
    return device.state == engine::DeviceState::failed && (device.info.is_missing || device.is_drivers_fault) &&
           device.info.backend != Backend::cpu;
}

}  // namespace

engine::Policy policy_for(Context& context, std::span<const engine::Device> devices) {
    const Settings& settings = context.settings;
    const auto is_cpu = [](const engine::Device& device) { return device.processor->info().backend == Backend::cpu; };
    const bool has_no_spare_thread = settings.cpu.threads && std::ranges::all_of(devices, is_cpu);
    engine::Policy policy{.recovers = settings.use == Use::mining && !settings.exit_on_error,
                          .measures_ceiling = settings.measures_ceiling,
                          .prepares_ahead = settings.prepares_ahead,
                          .caches = has_no_spare_thread ? nullptr : &context.caches};
    for (Seconds* time : {&policy.first_back_off, &policy.search_silence, &policy.preparation_silence,
                          &policy.hang_grace, &policy.shutdown_patience})
        *time = scaled(*time, settings);
    return policy;
}

void restart_process(const DriverLost& reason, Context& context, const os::Arguments& arguments) {
    // Closing the other cards may have led more threads into the broken driver.
    std::string failure(stuck_in_kernel);
    if (!is_stuck_in_kernel()) {
        const Handover handover{.restarts = restarts_in_a_row(context) + 1, .roster = context.roster};
        context.log.say(Tone::warning, "{}. Restarting adit ({} of at most {} times in a row), to get a fresh driver",
                        reason.what(), handover.restarts, most_process_restarts);
        context.log.drain();
        failure =
            "adit could not restart itself: " + os::restart(arguments, Handover::variable, handover.text()).message();
    }
    const std::string message = fmt::format("{}; and {}", reason.what(), failure);
    if (failure == stuck_in_kernel) ask_for_reboot(context, {&reason.card, 1}, message);
    throw Error("{}", message);
}

engine::Time Recovery::look(Devices devices, const Algorithm& algorithm) {
    note_recoveries(devices);
    std::vector<DeviceStatus> lost;
    std::ranges::copy_if(devices, std::back_inserter(lost), is_lost);
    if (lost.empty()) return Alarm::never;
    for (const DeviceStatus& card : lost) {
        // One that is missing has just been looked for.
        const Seconds pause = card.info.is_missing ? pause_before_trial(0, context_.settings) : Seconds(0);
        cases_.try_emplace(card.number, Case{.next_trial = engine::now() + pause});
    }
    if (std::ranges::all_of(devices, &DeviceStatus::is_stopped)) {
        save_last_cards(lost);
        return Alarm::never;
    }

    if (trial_ && !is_trial_judged_) {
        const std::optional<bool> has_passed = trial_->outcome();
        if (!has_passed) return engine::now() + trial_poll_interval;
        is_trial_judged_ = true;
        judge(*std::ranges::find(lost, trial_->card_number(), &DeviceStatus::number), *has_passed, lost);
    }
    const auto due_time = [&](const DeviceStatus& card) { return cases_.at(card.number).next_trial; };
    const DeviceStatus& next = *std::ranges::min_element(lost, {}, due_time);
    if (engine::now() < due_time(next)) return due_time(next);
    // A driver that has swallowed one process would swallow each that follows.
    if ((trial_ && trial_->has_process()) || is_stuck_in_kernel()) {
        judge(next, false, lost);
    } else {
        trial_.emplace(context_, next, devices, algorithm);
        is_trial_judged_ = false;
    }
    return engine::now();
}

void Recovery::note_recoveries(Devices devices) {
    const Seconds enough = scaled(Seconds(600), context_.settings);
    for (const DeviceStatus& device : devices)
        if (device.info.is_gpu && device.last_batch_end - device.first_batch_start >= enough &&
            recovered_.insert(device.number).second)
            card_has_recovered(context_, device);
}

/// With no card left to interrupt, a restart needs no trial.
void Recovery::save_last_cards(Devices lost) {
    // A card that has never worked has had its chance in a new process.
    const auto has_mined = std::ranges::find_if(lost, [](const DeviceStatus& card) { return card.batches > 0; });
    if (has_mined == lost.end()) {
        give_up(lost.front(), "it does not work in a new process", lost);
    } else if (!is_bounded(context_.settings)) {
        const std::string bar = bar_to_restart(context_);
        if (bar.empty()) throw DriverLost(*has_mined, has_mined->problem);
        give_up(*has_mined, bar, lost);
    }
}

void Recovery::judge(const DeviceStatus& card, bool has_passed, Devices lost) {
    Case& record = cases_.at(card.number);
    std::string why = "it does not work in a new process either";
    if (has_passed) {
        // One that never mined here, and has never failed a trial, has a fault that the self-test does not show.
        const bool has_changed = card.batches > 0 || card.info.is_missing || record.failures > 0;
        if (!has_changed || is_bounded(context_.settings)) {
            record.next_trial = Alarm::never;
            return;
        }
        why = bar_to_restart(context_);
        if (why.empty()) throw DriverLost(card, "it works in a new process");
    } else if (is_stuck_in_kernel()) {
        why = stuck_in_kernel;
    }
    record.next_trial = engine::now() + pause_before_trial(++record.failures, context_.settings);
    if (record.failures >= failures_before_reboot) give_up(card, why, lost);
}

/// Trials go on, since a card may come back by itself.
void Recovery::give_up(const DeviceStatus& card, std::string_view why, Devices lost) {
    if (std::exchange(cases_.at(card.number).has_asked_for_reboot, true)) return;
    const std::string reason = fmt::format("{}: {}; {}", card.label(), card.problem, why);
    context_.log.say(Tone::warning, "{}. Check the card's clocks, power and riser, or reboot", reason);
    std::vector<ProcessorInfo> cards;
    for (const DeviceStatus& other : lost) cards.push_back(other.info);
    ask_for_reboot(context_, cards, reason);
}

}  // namespace adit::miner
