#pragma once

#include <functional>

#include "gpu/device.hpp"
#include "gpu/disk_cache.hpp"
#include "gpu/options.hpp"

namespace adit::gpu {

/// What came of timing some choices: the best, and its rate.
struct Tuning {
    u64 choice = 0;
    double rate = 0;
};

/// An open device as the user's options have it, with the caches of what was compiled and tuned for it.
class Card {
public:
    Card(std::unique_ptr<Device> device, Options options);

    Device& device() const { return *device_; }
    const Options& options() const { return options_; }
    const Traits& traits() const { return traits_; }

    /// What a searcher may take beside the `held_bytes` that it has.
    u64 free_bytes(u64 held_bytes = 0) const;

    /// The most that is worth asking the driver for, which may give more than it was thought to have.
    u64 most_bytes() const;

    /// Goes on to the next way of exchanging words. The card must have no searcher.
    void give_up_exchange() { traits_.exchanges.erase(traits_.exchanges.begin()); }

    /// From the disk cache, or compiled and put there. Any thread may call it.
    std::shared_ptr<const Kernel> kernel(const Source& source) const;

    /// The choice that `tune` makes for `subject` on this model, driver and kernel text. Another program may have had
    /// the card meanwhile, so an earlier choice is taken only if two tunings agreed on its rate, and only while
    /// `rate_of` does not find it much faster than they did.
    u64 tuned(std::string_view subject, const std::function<Tuning()>& tune,
              const std::function<double(u64 choice)>& rate_of) const;

private:
    std::unique_ptr<Device> device_;
    Options options_;
    Traits traits_;
    DiskCache cache_;
};

}  // namespace adit::gpu
