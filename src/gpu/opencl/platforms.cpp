#include "gpu/opencl/platforms.hpp"

#include "core/error.hpp"
#include "gpu/opencl/device.hpp"
#include "gpu/opencl/query.hpp"
#include "gpu/opencl/traits.hpp"

namespace adit::gpu::opencl {
namespace {

// Queries of extensions, which older headers lack.
constexpr cl_device_info pci_bus_info_khr = 0x410F;
constexpr cl_device_info pci_bus_id_nv = 0x4008;
constexpr cl_device_info pci_slot_id_nv = 0x4009;
constexpr cl_device_info pci_domain_id_nv = 0x400A;
constexpr cl_device_info topology_amd = 0x4037;
constexpr cl_device_info board_name_amd = 0x4038;

std::string pci_address_of(cl_device_id device) {
    const auto address = [](u32 domain, u32 bus, u32 slot, u32 function) {
        return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", domain, bus, slot, function);
    };
    if (has_extension(device, "cl_khr_pci_bus_info")) {
        const auto [domain, bus, slot, function] = query<std::array<cl_uint, 4>>(device, pci_bus_info_khr);
        return address(domain, bus, slot, function);
    }
    if (has_extension(device, "cl_nv_device_attribute_query")) {
        const auto slot_and_function = query<cl_uint>(device, pci_slot_id_nv);
        return address(query<cl_uint>(device, pci_domain_id_nv), query<cl_uint>(device, pci_bus_id_nv),
                       slot_and_function >> 3, slot_and_function & 7);
    }
    if (has_extension(device, "cl_amd_device_attribute_query")) {
        // A word that is 1 for PCIe, 17 unused bytes, then bus, device and function.
        const auto topology = query<std::array<u8, 24>>(device, topology_amd);
        if (topology[0] == 1) return address(0, topology[21], topology[22], topology[23]);
    }
    return {};
}

Adapter describe_device(cl_platform_id platform, cl_device_id device) {
    const std::string chip = query_text(device, CL_DEVICE_NAME);
    const std::string board =
        has_extension(device, "cl_amd_device_attribute_query") ? query_text(device, board_name_amd) : "";
    // A simulator claims every type.
    const auto type = query<cl_device_type>(device, CL_DEVICE_TYPE);
    const ProcessorInfo info{.name = board.empty() ? chip : board,
                             .backend = Backend::opencl,
                             .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0,
                             .pci_address = pci_address_of(device),
                             .driver = "OpenCL driver " + query_text(device, CL_DRIVER_VERSION),
                             .memory_bytes = query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
                             .compute_units = query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS)};
    const Traits traits = traits_of(device, info);
    return {info, [=] { return open_device(platform, device, traits, info.memory_bytes); }};
}

/// Runs one of the calls that first count and then list. A failure is an empty list, which is how loaders and drivers
/// say that they have nothing.
template <class Handle, class List>
std::vector<Handle> enumerate(List list) {
    cl_uint count = 0;
    if (list(0, nullptr, &count) != CL_SUCCESS) return {};
    std::vector<Handle> handles(count);
    if (count != 0) check(list(count, handles.data(), nullptr), "list its devices");
    return handles;
}

}  // namespace

std::vector<Adapter> find_adapters() {
    const auto platforms = enumerate<cl_platform_id>(api().clGetPlatformIDs);
    if (platforms.empty()) throw Error("no OpenCL driver is installed");

    std::vector<Adapter> adapters;
    for (cl_platform_id platform : platforms) {
        const auto list_devices = [&](cl_uint room, cl_device_id* devices, cl_uint* count) {
            return api().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, devices, count);
        };
        for (cl_device_id device : enumerate<cl_device_id>(list_devices)) {
            if (query<cl_bool>(device, CL_DEVICE_AVAILABLE) && query<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE))
                adapters.push_back(describe_device(platform, device));
        }
    }
    if (adapters.empty()) throw Error("the installed OpenCL drivers offer no device");
    return adapters;
}

}  // namespace adit::gpu::opencl
