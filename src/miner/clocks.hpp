#pragma once

#include <thread>

#include "miner/context.hpp"

namespace adit::miner {

/// Holds the cards at the power limits, clocks and fan speeds that were asked for, for as long as it lives.
class Clocks {
public:
    /// Throws Error, with every card restored, if a setting does not take.
    Clocks(Context& context, std::span<const engine::Device> devices);
    Clocks(const Clocks&) = delete;
    Clocks& operator=(const Clocks&) = delete;
    ~Clocks();

private:
    struct Held {
        std::string label;
        std::shared_ptr<sensors::CardControl> control;
    };

    void guard_against_forced_end(const std::stop_token& ending);
    void end();
    void restore();

    Context& context_;
    std::vector<Held> cards_;
    bool is_restored_ = false;
    bool has_left_a_thread_ = false;
    std::jthread guard_;
};

}  // namespace adit::miner
