#include "gpu/opencl/platforms.hpp"

#include <algorithm>
#include <list>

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
        // A query that fails gives zeros, and that address is the host's bridge.
        const bool is_known = (domain | bus | slot | function) != 0;
        return is_known ? fmt::format("{:04x}:{:02x}:{:02x}.{:x}", domain, bus, slot, function) : "";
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
    const bool is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0;
    const ProcessorInfo info{.name = board.empty() ? chip : board,
                             .backend = Backend::opencl,
                             .is_gpu = is_gpu,
                             .pci_address = pci_address_of(device),
                             .driver = "OpenCL driver " + query_text(device, CL_DRIVER_VERSION),
                             .memory_bytes = query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
                             .compute_units = query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
                             .shares_host_memory = is_gpu && query<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY)};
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

/// What one driver has.
struct Offer {
    struct Entry {
        Adapter adapter;
        cl_uint maker = 0;
    };

    bool is_mesa = false;
    std::vector<Entry> entries;
    std::vector<std::string> notes;
};

bool is_mesa(cl_platform_id platform) {
    std::array<char, 256> vendor{};
    const auto ask = api().library.function<decltype(::clGetPlatformInfo)>("clGetPlatformInfo");
    ask(platform, CL_PLATFORM_VENDOR, vendor.size() - 1, vendor.data(), nullptr);
    return std::string_view(vendor.data()).starts_with("Mesa");
}

Offer offer_of(cl_platform_id platform) {
    const auto list_devices = [&](cl_uint room, cl_device_id* devices, cl_uint* count) {
        return api().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, devices, count);
    };
    Offer offer{.is_mesa = is_mesa(platform)};
    for (cl_device_id device : enumerate<cl_device_id>(list_devices)) {
        if (!query<cl_bool>(device, CL_DEVICE_AVAILABLE) || !query<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE))
            continue;
        try {
            const std::string version = query_text(device, CL_DEVICE_VERSION);
            if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
                throw Error("{} has {}, and 1.2 is needed", query_text(device, CL_DEVICE_NAME), version);
            offer.entries.push_back({describe_device(platform, device), query<cl_uint>(device, CL_DEVICE_VENDOR_ID)});
        } catch (const Error& error) {
            offer.notes.push_back(fmt::format("An OpenCL device is left out: {}", error.what()));
        }
    }
    return offer;
}

/// Whether two drivers may mean one card. Where one gives no address, any card of that maker and kind may be it.
bool may_be_same(const Offer::Entry& one, const Offer::Entry& other) {
    const ProcessorInfo& a = one.adapter.info;
    const ProcessorInfo& b = other.adapter.info;
    if (!a.pci_address.empty() && !b.pci_address.empty()) return a.pci_address == b.pci_address;
    return a.is_gpu && b.is_gpu && one.maker == other.maker && a.shares_host_memory == b.shares_host_memory;
}

/// Takes each card from the best driver that has it: one that gives addresses, and its maker's before Mesa's.
void take_each_card_once(std::list<Offer> offers, Survey& found) {
    const auto rank = [](const Offer& offer) {
        const auto has_address = [](const Offer::Entry& entry) { return !entry.adapter.info.pci_address.empty(); };
        return std::pair(std::ranges::none_of(offer.entries, has_address), offer.is_mesa);
    };
    offers.sort([&](const Offer& a, const Offer& b) { return rank(a) < rank(b); });
    std::vector<Offer::Entry> taken;
    for (const Offer& offer : offers) {
        const std::vector<Offer::Entry> earlier = taken;
        for (const Offer::Entry& entry : offer.entries)
            if (std::ranges::none_of(earlier, [&](const Offer::Entry& other) { return may_be_same(entry, other); }))
                taken.push_back(entry);
        found.notes.insert(found.notes.end(), offer.notes.begin(), offer.notes.end());
    }
    for (Offer::Entry& entry : taken) found.adapters.push_back(std::move(entry.adapter));
}

}  // namespace

Survey find_adapters(const Deadline& deadline) {
    const auto platforms =
        DriverCall([] { return enumerate<cl_platform_id>(api().clGetPlatformIDs); }).result("OpenCL", deadline);
    if (platforms.empty()) throw Error("no OpenCL driver is installed");

    std::list<DriverCall<Offer>> calls;
    for (cl_platform_id platform : platforms) calls.emplace_back([platform] { return offer_of(platform); });
    Survey found;
    std::list<Offer> offers;
    for (DriverCall<Offer>& call : calls) {
        try {
            offers.push_back(call.result("an OpenCL driver", deadline));
        } catch (const Error& error) {
            found.problem = error.what();
            found.is_broken = true;
        }
    }
    take_each_card_once(std::move(offers), found);
    if (found.adapters.empty() && !found.is_broken) found.problem = "the installed OpenCL drivers offer no device";
    return found;
}

}  // namespace adit::gpu::opencl
