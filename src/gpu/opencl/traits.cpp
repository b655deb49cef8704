#include "gpu/opencl/traits.hpp"

#include "core/error.hpp"
#include "gpu/opencl/query.hpp"

namespace adit::gpu::opencl {
namespace {

// Queries of extensions, which older headers lack.
constexpr cl_device_info compute_capability_major_nv = 0x4000;
constexpr cl_device_info compute_capability_minor_nv = 0x4001;

}  // namespace

Traits traits_of(cl_device_id device, const ProcessorInfo& info) {
    const bool is_nvidia = has_extension(device, "cl_nv_device_attribute_query");
    return {.identity = fmt::format("{}, {} units, {}, {}", query_text(device, CL_DEVICE_NAME), info.compute_units,
                                    info.driver, query_text(device, CL_DEVICE_VERSION)),
            .is_gpu = info.is_gpu,
            .nvidia_sm = is_nvidia ? 10 * query<cl_uint>(device, compute_capability_major_nv) +
                                         query<cl_uint>(device, compute_capability_minor_nv)
                                   : 0,
            .compute_units = info.compute_units,
            .max_group_threads = static_cast<u32>(query<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE)),
            .max_shared_bytes = query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
            .max_buffer_bytes = query<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            .compiling_blocks = is_nvidia,
            .divides_exactly = (query<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) &
                                CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0};
}

}  // namespace adit::gpu::opencl
