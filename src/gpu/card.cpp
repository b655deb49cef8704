#include "gpu/card.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "gpu/kernel_store.hpp"
#include "gpu/pace.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {
namespace {

/// Two timings of an idle card lie closer than this.
constexpr double rate_noise = 1.08;

struct KeptTuning {
    Tuning tuning;
    u64 is_confirmed = 0;
};

}  // namespace

Card::Card(std::unique_ptr<Device> device, Options options)
    : device_(std::move(device)),
      options_(std::move(options)),
      traits_(device_->traits()),
      cache_(options_.cache_directory) {
    if (options_.is_smooth) {
        options_.bfactor.reset();
        options_.bsleep = std::max(options_.bsleep, smooth_rest);
    }
    if (options_.portable_kernels) traits_.nvidia_sm = 0;
    if (traits_.nvidia_sm != 0) traits_.exchanges.clear();
    if (options_.shared_limit_bytes && *options_.shared_limit_bytes < traits_.max_shared_bytes)
        traits_.unheld_shared_bytes = std::exchange(traits_.max_shared_bytes, *options_.shared_limit_bytes);
}

u64 Card::free_bytes(u64 held_bytes) const {
    const u64 limit = options_.memory_limit_bytes.value_or(std::numeric_limits<u64>::max());
    return std::min(device_->free_bytes(), limit - std::min(limit, held_bytes));
}

u64 Card::most_bytes() const {
    const u64 limit = options_.memory_limit_bytes.value_or(std::numeric_limits<u64>::max());
    return std::max(free_bytes(), std::min(traits_.own_memory_bytes, limit));
}

std::shared_ptr<const Kernel> Card::kernel(const Source& source) const {
    return stored_kernel(*device_, cache_, source);
}

u64 Card::tuned(std::string_view subject, const std::function<Tuning()>& tune,
                const std::function<double(u64 choice)>& rate_of) const {
    std::string key = fmt::format("tuning\n{}\n{}\n{} {} {}\n{}\n", ADIT_VERSION, traits_.identity, traits_.nvidia_sm,
                                  names_of(traits_.exchange()).macro, traits_.max_shared_bytes, subject);
    for (const KernelFile& file : kernel_files()) key += file.text;
    KeptTuning kept;
    if (const auto value = cache_.read(key); value && value->size() == sizeof kept)
        kept = load<KeptTuning>(value->data());
    if (kept.is_confirmed && rate_of(kept.tuning.choice) < kept.tuning.rate * rate_noise) return kept.tuning.choice;

    const Tuning fresh = tune();
    const auto [worse, better] = std::ranges::minmax(kept.tuning, fresh, {}, &Tuning::rate);
    const bool agree = better.rate < worse.rate * rate_noise;
    const std::array value{KeptTuning{agree ? better : fresh, agree}};
    cache_.write(key, bytes_of(value));
    return value[0].tuning.choice;
}

}  // namespace adit::gpu
