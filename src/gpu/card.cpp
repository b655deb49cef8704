#include "gpu/card.hpp"

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {

Card::Card(std::unique_ptr<Device> device, Options options)
    : device_(std::move(device)),
      options_(std::move(options)),
      traits_(device_->traits()),
      cache_(options_.cache_directory) {
    if (options_.portable_kernels) traits_.nvidia_sm = 0;
}

u64 Card::free_bytes(u64 held_bytes) const {
    const u64 limit = options_.memory_limit_bytes.value_or(std::numeric_limits<u64>::max());
    return std::min(device_->free_bytes(), limit - std::min(limit, held_bytes));
}

std::shared_ptr<const Kernel> Card::kernel(const Source& source) const {
    if (options_.cache_directory.empty()) return device_->build(source);

    // The text names the work group's size and the limit on registers; the version stands for the compiler's options.
    const std::string key = fmt::format("kernel\n{}\n{}\n{}", ADIT_VERSION, traits_.identity, source.text);
    if (const auto binary = cache_.read(key)) {
        try {
            return device_->load(source, *binary);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a driver may refuse what an earlier one made.
        }
    }
    std::shared_ptr<const Kernel> kernel = device_->build(source);
    cache_.write(key, kernel->binary());
    return kernel;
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
