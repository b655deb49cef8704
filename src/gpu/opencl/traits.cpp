#include "gpu/opencl/traits.hpp"

#include "core/error.hpp"
#include "gpu/opencl/query.hpp"

namespace adit::gpu::opencl {
namespace {

// Queries of extensions, which older headers lack.
constexpr cl_device_info compute_capability_major_nv = 0x4000;
constexpr cl_device_info compute_capability_minor_nv = 0x4001;
constexpr cl_device_info sub_group_sizes_intel = 0x4108;

constexpr cl_uint amd_vendor_id = 0x1002;

std::vector<Exchange> exchanges_of(cl_device_id device, bool is_gpu) {
    const auto vendor = query<cl_uint>(device, CL_DEVICE_VENDOR_ID);
    // On a CPU barriers cost little. Intel's driver for it is let through because it can test the path of Intel's
    // cards.
    if (!is_gpu && query_text(device, CL_DEVICE_VENDOR) != "Intel(R) Corporation") return {};
    std::vector<Exchange> exchanges;
    // No extension names these built-in functions, so only compiling tells whether the driver has them.
    if (vendor == amd_vendor_id) exchanges.push_back(Exchange::wavefront);
    if (has_extension(device, "cl_intel_subgroups") && has_extension(device, "cl_intel_required_subgroup_size"))
        exchanges.push_back(Exchange::intel_sub_group);
    if (has_extension(device, "cl_khr_subgroup_shuffle")) exchanges.push_back(Exchange::sub_group);
    return exchanges;
}

u32 least_sub_group_threads(cl_device_id device) {
    if (!has_extension(device, "cl_intel_required_subgroup_size")) return 0;
    size_t least = 16;
    for (const size_t threads : query<std::array<size_t, 16>>(device, sub_group_sizes_intel))
        if (threads != 0) least = std::min(least, threads);
    return static_cast<u32>(least);
}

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
                                CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
            .own_memory_bytes = info.is_gpu && !info.shares_host_memory ? info.memory_bytes : 0,
            .exchanges = exchanges_of(device, info.is_gpu),
            .least_sub_group_threads = least_sub_group_threads(device)};
}

}  // namespace adit::gpu::opencl
