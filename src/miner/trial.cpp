#include "miner/trial.hpp"

namespace adit::miner {
namespace {

/// Each of the two processes may wait for a driver that hangs, and the second compiles.
constexpr double trial_timeouts = 4;

std::vector<std::string> adit_command(const Settings& settings, std::vector<std::string> words) {
    words.insert(words.begin(), os::own_program());
    words.push_back(fmt::format("--driver-timeout={}", settings.driver_timeout.count()));
    if (settings.portable_kernels) words.emplace_back("--portable-kernels");
    if (const auto& folder = settings.cache_directory)
        words.push_back(folder->empty() ? "--no-cache" : "--cache-dir=" + folder->string());
    return words;
}

}  // namespace

Trial::Trial(const Context& context, const engine::DeviceStatus& card, std::span<const engine::DeviceStatus> devices,
             const Algorithm& algorithm)
    : card_number_(card.number),
      variables_{{Handover::variable, Handover{.roster = context.roster}.text()}},
      deadline_(engine::now() + trial_timeouts * context.settings.driver_timeout) {
    const std::string number = std::to_string(card.number);
    std::string numbers = number;
    for (const engine::DeviceStatus& device : devices)
        if (!device.is_stopped() && device.info.backend != Backend::cpu) numbers += fmt::format(",{}", device.number);
    // With no input, `hash` only finds its cards.
    commands_.push_back(adit_command(context.settings, {"hash", "-d", numbers}));
    commands_.push_back(adit_command(context.settings, {"selftest", "-d", number, "-a", std::string(algorithm.name)}));
    if (card.info.backend == Backend::opencl) commands_.back().emplace_back("--opencl");
}

Trial::~Trial() {
    if (process_) process_->kill();
}

std::optional<bool> Trial::outcome() try {
    if (has_process()) {
        if (engine::now() < deadline_) return std::nullopt;
        process_->kill();
        return false;
    }
    if (process_ && process_->status() != 0) return false;
    if (commands_.empty()) return true;
    process_.emplace(commands_.front(), variables_, os::Child::Output::discarded);
    commands_.pop_front();
    return std::nullopt;
} catch (const std::system_error&) {
    return false;
}

}  // namespace adit::miner
