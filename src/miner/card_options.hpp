#pragma once

#include <limits>

#include "core/error.hpp"
#include "engine/policy.hpp"
#include "gpu/options.hpp"
#include "sensors/knob.hpp"

namespace adit::miner {

/// All that the user has said about one card.
struct CardOptions : gpu::Options {
    std::optional<u32> pause_celsius;  ///< For each of these, 0 is never.
    std::optional<u32> memory_pause_celsius;
    std::optional<u32> resume_celsius;
    sensors::Wishes wishes;

    /// Throws InputError if the card would never resume.
    std::optional<engine::HeatLimits> heat_limits() const {
        const engine::HeatLimits usual;
        std::optional<double> memory = usual.memory_pause_celsius;
        if (memory_pause_celsius) memory = *memory_pause_celsius;
        if (memory == 0) memory.reset();
        if (pause_celsius == 0U) {
            // That ends all limits but one that was asked for.
            constexpr double never = std::numeric_limits<double>::infinity();
            return memory_pause_celsius > 0U ? std::optional(engine::HeatLimits{never, never, memory}) : std::nullopt;
        }
        const double pause = pause_celsius ? *pause_celsius : usual.pause_at_celsius;
        const double resume =
            resume_celsius > 0U ? *resume_celsius : pause - (usual.pause_at_celsius - usual.resume_at_celsius);
        if (resume >= pause) throw InputError("--tstart ({}) must be below --tstop ({})", resume, pause);
        return engine::HeatLimits{pause, resume, memory};
    }
};

}  // namespace adit::miner
