#include "gpu/discovery.hpp"

#include "core/error.hpp"
#include "gpu/cuda/adapters.hpp"
#include "gpu/opencl/platforms.hpp"

namespace adit::gpu {

Discovery discover(Backend backend) {
    try {
        return {.adapters = backend == Backend::cuda ? cuda::find_adapters() : opencl::find_adapters()};
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
}

}  // namespace adit::gpu
