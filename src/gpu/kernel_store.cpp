#include "gpu/kernel_store.hpp"

#include "core/error.hpp"

namespace adit::gpu {

std::shared_ptr<const Kernel> stored_kernel(Device& device, const DiskCache& cache, const Source& source) {
    // The text names the work group's size and the limit on registers; the version stands for the compiler's options.
    const std::string key = fmt::format("kernel\n{}\n{}\n{}", ADIT_VERSION, device.traits().identity, source.text);
    if (const auto binary = cache.read(key)) {
        try {
            return device.load(source, *binary);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a driver may refuse what an earlier one made.
        }
    }
    std::shared_ptr<const Kernel> kernel = device.build(source);
    if (cache.is_on()) cache.write(key, kernel->binary());
    return kernel;
}

}  // namespace adit::gpu
