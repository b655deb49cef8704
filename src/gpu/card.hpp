#pragma once

#include <functional>

#include "gpu/device.hpp"
#include "gpu/disk_cache.hpp"
#include "gpu/options.hpp"

namespace adit::gpu {

/// An open device as the user's options have it, with the caches of what was compiled and tuned for it.
class Card {
public:
    Card(std::unique_ptr<Device> device, Options options);

    Device& device() const { return *device_; }
    const Options& options() const { return options_; }
    const Traits& traits() const { return traits_; }

    /// What a searcher may take beside the `held_bytes` that it has.
    u64 free_bytes(u64 held_bytes = 0) const;

    /// From the disk cache, or compiled and put there. Any thread may call it.
    std::shared_ptr<const Kernel> kernel(const Source& source) const;

    /// The number that `tune` gave for `subject` on this model, driver and kernel text, now or in an earlier run.
    u64 tuned(std::string_view subject, const std::function<u64()>& tune) const;

private:
    std::unique_ptr<Device> device_;
    Options options_;
    Traits traits_;
    DiskCache cache_;
};

}  // namespace adit::gpu
