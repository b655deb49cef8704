#include "gpu/card.hpp"

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "gpu/kernel_store.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {

Card::Card(std::unique_ptr<Device> device, Options options)
    : device_(std::move(device)),
      options_(std::move(options)),
      traits_(device_->traits()),
      cache_(options_.cache_directory) {
    if (options_.portable_kernels) traits_.nvidia_sm = 0;
    if (options_.shared_limit_bytes)
        traits_.max_shared_bytes = std::min(traits_.max_shared_bytes, *options_.shared_limit_bytes);
}

u64 Card::free_bytes(u64 held_bytes) const {
    const u64 limit = options_.memory_limit_bytes.value_or(std::numeric_limits<u64>::max());
    return std::min(device_->free_bytes(), limit - std::min(limit, held_bytes));
}

std::shared_ptr<const Kernel> Card::kernel(const Source& source) const {
    return stored_kernel(*device_, cache_, source);
}

u64 Card::tuned(std::string_view subject, const std::function<u64()>& tune) const {
    std::string key =
        fmt::format("tuning\n{}\n{}\n{}\n{}\n", ADIT_VERSION, traits_.identity, traits_.nvidia_sm, subject);
    for (const KernelFile& file : kernel_files()) key += file.text;
    if (const auto value = cache_.read(key); value && value->size() == sizeof(u64)) return load<u64>(value->data());
    const std::array value{tune()};
    cache_.write(key, bytes_of(value));
    return value[0];
}

}  // namespace adit::gpu
