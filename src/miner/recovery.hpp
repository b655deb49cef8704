#pragma once

#include <map>
#include <set>

#include "core/error.hpp"
#include "engine/policy.hpp"
#include "miner/trial.hpp"
#include "os/program.hpp"

// How a rig is looked after: the engine's policy, and what is done for a card that the engine has given up.
namespace adit::miner {

/// Only `mine` recovers from errors. The other commands are there to show them.
engine::Policy policy_for(Context& context, std::span<const engine::Device> devices);

/// A card has stopped, and only a new process can bring it back.
class DriverLost : public Error {
public:
    DriverLost(const engine::DeviceStatus& device, std::string_view news)
        : Error("{}: {}", device.label(), news), card(device.info) {}

    ProcessorInfo card;
};

/// Replaces the process with a new one that has the same arguments and gives the cards the same numbers. Throws Error,
/// with the reason, if that cannot be done.
[[noreturn]] void restart_process(const DriverLost& reason, Context& context, const os::Arguments& arguments);

/// Looks after the cards that are missing or that their driver has failed. A restart interrupts every card, so while
/// others mine it is done only once a Trial has shown that it helps. If nothing helps, a reboot is asked for.
class Recovery {
public:
    explicit Recovery(Context& context) : context_(context) {}

    /// Gives the time at which to call it again, at the latest. Throws DriverLost if the process is to restart.
    engine::Time look(std::span<const engine::DeviceStatus> devices, const Algorithm& algorithm);

private:
    using Devices = std::span<const engine::DeviceStatus>;

    /// What has been tried for a lost card.
    struct Case {
        engine::Time next_trial;
        u32 failures = 0;
        bool has_asked_for_reboot = false;
    };

    void note_recoveries(Devices devices);
    void save_last_cards(Devices lost);
    void judge(const engine::DeviceStatus& card, bool has_passed, Devices lost);
    void give_up(const engine::DeviceStatus& card, std::string_view why, Devices lost);

    Context& context_;
    std::map<size_t, Case> cases_;
    std::set<size_t> recovered_;
    std::optional<Trial> trial_;
    bool is_trial_judged_ = false;
};

}  // namespace adit::miner
