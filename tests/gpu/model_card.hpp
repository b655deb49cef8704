#pragma once

#include <functional>

#include "gpu/discovery.hpp"
#include "gpu/pace.hpp"

namespace adit::test {

/// What a model card is asked to run.
struct ModelLaunch {
    const gpu::Source& source;
    u32 groups;
    std::span<const gpu::Argument> arguments;

    double threads() const { return static_cast<double>(groups) * source.threads; }
    u32 word(size_t argument) const { return std::get<u32>(arguments[argument]); }

    /// A number that the kernel's text defines.
    u64 constant(std::string_view name) const;
};

/// A card that computes nothing, and takes the time that `cost` names for each launch. So a test knows what a
/// measurement must find. A busy host can only make it seem slower.
struct ModelCard {
    std::function<gpu::Seconds(const ModelLaunch&)> cost;
    /// Whether the launches of all queues run one after another.
    bool runs_queues_in_turn = true;
    gpu::Traits traits{.identity = "model",
                       .compute_units = 2,
                       .max_group_threads = 256,
                       .max_shared_bytes = 64_KiB,
                       .max_buffer_bytes = 1_GiB};

    /// What the driver says is free, and what it really gives.
    u64 said_free_bytes = 1_GiB;
    u64 real_free_bytes = 1_GiB;

    gpu::Adapter adapter() const;
};

}  // namespace adit::test
