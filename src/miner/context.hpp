#pragma once

#include "algo/job.hpp"
#include "cpu/verifier.hpp"
#include "engine/device.hpp"
#include "miner/cards.hpp"
#include "miner/hook.hpp"
#include "miner/log.hpp"
#include "miner/records.hpp"
#include "pool/client.hpp"

namespace adit::miner {

/// What all that runs devices works with.
struct Context {
    const Settings& settings;
    Log& log;
    std::stop_token stop;  ///< Fires on Ctrl-C.
    /// A miner keeps the next epoch's as well as those of this epoch and the last.
    CacheStore caches{256_MiB, settings.use == Use::mining ? 3U : 2U};
    cpu::Verifier verifier{caches};
    bool has_thread_left_behind = false;  ///< See engine::Observer::device_left_behind().
    engine::Time start = engine::now();
    Roster roster;  ///< As choose_devices() has numbered the cards.
    Hook hangup;    ///< Fires on SIGHUP.
};

/// Opens the drivers, and numbers the cards as earlier runs did. It logs what it passes over.
Catalogue discover_cards(Context& context);

/// The devices that `settings` choose, cards first. It logs anything about the choice that may surprise. For mining, a
/// card that cannot be used keeps its place, as a device that fails.
std::vector<engine::Device> choose_devices(Context& context, const Settings& settings);

/// "GPU 0: NVIDIA H100 (cuda, 132 compute units, 79.1 GiB, 0000:01:00.0)"
std::string describe(const engine::Device& device);

/// "etchash, epoch 416, height 24984988"
std::string describe(const Work& work);

/// "Job 7a01: cn/0, difficulty 5 k"
std::string describe(const Job& job);

/// For a note of a pool's client.
constexpr Tone tone_of(pool::Severity severity) {
    return std::array{Tone::detail, Tone::plain, Tone::plain, Tone::warning}.at(static_cast<size_t>(severity));
}

}  // namespace adit::miner
