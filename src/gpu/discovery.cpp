#include "gpu/discovery.hpp"

#include "gpu/cuda/adapters.hpp"
#include "gpu/driver_call.hpp"
#include "gpu/opencl/platforms.hpp"
#include "gpu/twins.hpp"

namespace adit::gpu {

Survey survey(Backend backend, std::chrono::duration<double> timeout) {
    const Deadline deadline{timeout};
    try {
        Survey found = backend == Backend::cuda ? DriverCall(cuda::find_adapters).result("the NVIDIA driver", deadline)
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
