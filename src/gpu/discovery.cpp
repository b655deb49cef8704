#include "gpu/discovery.hpp"

#include "gpu/cuda/adapters.hpp"
#include "gpu/driver_call.hpp"
#include "gpu/opencl/platforms.hpp"
#include "gpu/twins.hpp"

namespace adit::gpu {

Discovery discover(Backend backend, std::chrono::duration<double> timeout) {
    const Deadline deadline{timeout};
    try {
        Discovery found = backend == Backend::cuda
                              ? DriverCall(cuda::find_adapters).result("the NVIDIA driver", deadline)
                              : opencl::find_adapters(deadline);
        let_twins_share_kernels(found.adapters);
        return found;
    } catch (const DriverFault& fault) {
        return {.problem = fault.what(), .is_broken = true};
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
}

}  // namespace adit::gpu
