#pragma once

#include <deque>

#include "miner/context.hpp"
#include "os/child.hpp"

namespace adit::miner {

/// Finds out whether a restart would bring a card back and keep the others. A driver lists its cards once for each
/// process, so this runs other processes of adit: one that asks for all those cards, then the card's self-test.
class Trial {
public:
    Trial(const Context& context, const engine::DeviceStatus& card, std::span<const engine::DeviceStatus> devices,
          const Algorithm& algorithm);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    size_t card_number() const { return card_number_; }

    /// Whether it has passed, or nothing while it runs. It never waits, and moves on only when it is called.
    std::optional<bool> outcome();

    /// Whether its process is still there. One that is stuck in the kernel outlasts the trial.
    bool has_process() { return process_ && !process_->status(); }

private:
    size_t card_number_;
    os::Variables variables_;
    engine::Time deadline_;
    std::deque<std::vector<std::string>> commands_;  ///< Those not yet started.
    std::optional<os::Child> process_;
};

}  // namespace adit::miner
