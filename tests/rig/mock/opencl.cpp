// OpenCL's loader with six drivers behind it. A driver is there if a card names it.
#include <algorithm>
#include <cstring>
#include <map>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "folder.hpp"
#include "hardware.hpp"

using namespace adit;
using namespace adit::mock;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
// CL/cl.h chose these names.
struct _cl_device_id {
    Card* card;
    const _cl_platform_id* platform;
};
struct _cl_platform_id {
    std::string driver;
    std::string vendor;
    std::string version;
    std::string extensions;
    std::deque<_cl_device_id> devices;
};
struct _cl_context : _cl_device_id {};
struct _cl_command_queue : _cl_device_id {};
struct _cl_mem final : Memory {
    using Memory::Memory;
};
struct _cl_program {
    std::string text;  ///< Empty if it was made from a binary.
};
struct _cl_kernel {
    std::string entry;
    std::map<size_t, u64> arguments;
};
struct _cl_event {
    Card* card;
    Clock::time_point start;
    Clock::time_point end;
};

namespace {

constexpr std::string_view program_binary = "mock binary";

std::deque<_cl_platform_id>& platforms() {
    static auto* const all = [] {
        auto* const list = new std::deque<_cl_platform_id>{
            {"clover", "Mesa", "OpenCL 1.1 Mesa 22.3", ""},
            {"old-rusticl", "Mesa/X.org", "OpenCL 3.0", ""},
            {"new-rusticl", "Mesa/X.org", "OpenCL 3.0", "cl_khr_pci_bus_info"},
            {"intel", "Intel(R) Corporation", "OpenCL 3.0 NEO", "cl_khr_pci_bus_info"},
            {"amd", "Advanced Micro Devices, Inc.", "OpenCL 2.0", "cl_amd_device_attribute_query"},
            {"nvidia", "NVIDIA Corporation", "OpenCL 3.0 CUDA", "cl_nv_device_attribute_query"}};
        for (_cl_platform_id& platform : *list)
            for (Card& card : cards())
                if (card.is_offered_by(platform.driver)) platform.devices.push_back({&card, &platform});
        return list;
    }();
    return *all;
}

cl_int state_of(Card& card) {
    return card.works() ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
}

/// Where one of the queries puts its answer.
struct Reply {
    Reply(size_t room_bytes, void* value, size_t* value_bytes) : room(room_bytes), place(value), size(value_bytes) {}

    cl_int bytes(const void* value, size_t count) const {
        if (size != nullptr) *size = count;
        if (place == nullptr) return CL_SUCCESS;
        if (room < count) return CL_INVALID_VALUE;
        std::memcpy(place, value, count);
        return CL_SUCCESS;
    }
    cl_int text(const std::string& value) const { return bytes(value.c_str(), value.size() + 1); }
    template <class T>
    cl_int as(T value) const {
        return bytes(&value, sizeof value);
    }

    size_t room;
    void* place;
    size_t* size;
};

template <class Handle>
cl_int list_out(const std::vector<Handle>& handles, cl_uint room, Handle* place, cl_uint* count, cl_int if_none) {
    if (count != nullptr) *count = static_cast<cl_uint>(handles.size());
    std::copy_n(handles.begin(), std::min<size_t>(room, handles.size()), place);
    return handles.empty() ? if_none : CL_SUCCESS;
}

template <class Object>
Object* made(Object object, cl_int* status) {
    if (status != nullptr) *status = CL_SUCCESS;
    return new Object(std::move(object));
}

template <class Object>
cl_int release(Object* object) {
    delete object;
    return CL_SUCCESS;
}

cl_int enqueue(Card& card, std::chrono::duration<double> length, cl_event* event) {
    const Clock::time_point end = card.occupy(length);
    if (event != nullptr && card.works()) *event = new _cl_event{&card, end - ceil<Clock::duration>(length), end};
    return state_of(card);
}

cl_int describe_by_extension(const _cl_device_id& device, cl_device_info what, const Reply& reply) {
    const Card& card = *device.card;
    const std::string& extensions = device.platform->extensions;
    if (extensions == "cl_khr_pci_bus_info" && what == 0x410F) return reply.as(std::array<cl_uint, 4>{0, card.bus});
    if (extensions == "cl_amd_device_attribute_query" && what == 0x4037) {
        std::array<u8, 24> topology{1};
        topology[21] = static_cast<u8>(card.bus);
        return reply.as(topology);
    }
    const std::map<cl_device_info, cl_uint> nvidia{
        {0x4000, card.sm / 10}, {0x4001, card.sm % 10}, {0x4008, card.bus}, {0x4009, 0}, {0x400A, 0}};
    if (extensions == "cl_nv_device_attribute_query" && nvidia.contains(what)) return reply.as(nvidia.at(what));
    return CL_INVALID_VALUE;
}

}  // namespace

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* place, cl_uint* count) {
    std::vector<cl_platform_id> found;
    if (driver_answers("opencl"))
        for (_cl_platform_id& platform : platforms())
            if (!platform.devices.empty()) found.push_back(&platform);
    return list_out(found, room, place, count, -1001);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void* place, size_t* size) {
    return Reply{room, place, size}.text(what == CL_PLATFORM_VERSION ? platform->version : platform->vendor);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type, cl_uint room, cl_device_id* place, cl_uint* count) {
    std::vector<cl_device_id> found;
    if (driver_answers(platform->driver))
        for (_cl_device_id& device : platform->devices) found.push_back(&device);
    return list_out(found, room, place, count, CL_DEVICE_NOT_FOUND);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* place, size_t* size) {
    const Card& card = *device->card;
    const Reply reply{room, place, size};
    switch (what) {
        case CL_DEVICE_NAME:
            return reply.text(card.name);
        case CL_DEVICE_VENDOR:
            return reply.text(device->platform->vendor);
        case CL_DEVICE_VERSION:
            return reply.text(device->platform->version);
        case CL_DRIVER_VERSION:
            return reply.text(device->platform->driver);
        case CL_DEVICE_EXTENSIONS:
            return reply.text(device->platform->extensions);
        case CL_DEVICE_VENDOR_ID:
            return reply.as(static_cast<cl_uint>(std::stoul(card.maker, nullptr, 16)));
        case CL_DEVICE_TYPE:
            return reply.as<cl_device_type>(CL_DEVICE_TYPE_GPU);
        case CL_DEVICE_AVAILABLE:
        case CL_DEVICE_COMPILER_AVAILABLE:
            return reply.as<cl_bool>(CL_TRUE);
        case CL_DEVICE_HOST_UNIFIED_MEMORY:
            return reply.as<cl_bool>(card.shares_host_memory);
        case CL_DEVICE_GLOBAL_MEM_SIZE:
        case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
            return reply.as<cl_ulong>(card.memory_bytes);
        case CL_DEVICE_LOCAL_MEM_SIZE:
            return reply.as<cl_ulong>(64_KiB);
        case CL_DEVICE_MAX_COMPUTE_UNITS:
            return reply.as<cl_uint>(card.units);
        case CL_DEVICE_MAX_WORK_GROUP_SIZE:
            return reply.as<size_t>(256);
        case CL_DEVICE_SINGLE_FP_CONFIG:
            return reply.as<cl_device_fp_config>(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
        default:
            return describe_by_extension(*device, what, reply);
    }
}

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id* devices,
                           void (*)(const char*, const void*, size_t, void*), void*, cl_int* status) {
    const _cl_device_id& device = *devices[0];
    record("open " + device.platform->driver + " " + device.card->address);
    *status = fault_of(device.card->address) == Fault::dead ? CL_SUCCESS : state_of(*device.card);
    return *status == CL_SUCCESS ? new _cl_context{device} : nullptr;
}

cl_command_queue clCreateCommandQueue(cl_context, cl_device_id device, cl_command_queue_properties, cl_int* status) {
    return made(_cl_command_queue{*device}, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags, size_t bytes, void*, cl_int* status) {
    *status = context->card->has_room_for(bytes) ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return *status == CL_SUCCESS ? new _cl_mem(*context->card, bytes) : nullptr;
}

cl_program clCreateProgramWithSource(cl_context, cl_uint, const char** texts, const size_t*, cl_int* status) {
    return made(_cl_program{texts[0]}, status);
}

cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id*, const size_t* sizes,
                                     const unsigned char** binaries, cl_int*, cl_int* status) {
    *status = CL_INVALID_BINARY;
    const bool is_ours = std::ranges::equal(std::span(binaries[0], sizes[0]), program_binary);
    return is_ours ? made(_cl_program{}, status) : nullptr;
}

cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id* devices, const char*,
                      void (*)(cl_program, void*), void*) {
    const _cl_device_id& device = *devices[0];
    if (!program->text.empty()) compile(device.platform->driver, std::to_string(device.card->units), program->text);
    return CL_SUCCESS;
}

cl_int clGetProgramInfo(cl_program, cl_program_info what, size_t room, void* place, size_t* size) {
    if (what == CL_PROGRAM_BINARY_SIZES) return Reply{room, place, size}.as(program_binary.size());
    std::ranges::copy(program_binary, *static_cast<u8**>(place));
    return CL_SUCCESS;
}

cl_int clGetProgramBuildInfo(cl_program, cl_device_id, cl_program_build_info, size_t room, void* place, size_t* size) {
    return Reply{room, place, size}.text("");
}

cl_kernel clCreateKernel(cl_program, const char* entry, cl_int* status) {
    return made(_cl_kernel{entry}, status);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint place, size_t bytes, const void* value) {
    std::memcpy(&(kernel->arguments[place] = 0), value, bytes);
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint, const size_t*, const size_t*,
                              const size_t*, cl_uint, const cl_event*, cl_event* event) {
    const auto argument = [&](size_t place, size_t) { return kernel->arguments.at(place); };
    return enqueue(*queue->card, run_kernel(*queue->card, kernel->entry, argument), event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem to, cl_bool, size_t, size_t bytes, const void* from, cl_uint,
                            const cl_event*, cl_event* event) {
    to->write(from, bytes);
    return enqueue(*queue->card, {}, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem from, cl_bool, size_t, size_t bytes, void* to, cl_uint,
                           const cl_event*, cl_event* event) {
    from->read(to, bytes);
    return enqueue(*queue->card, {}, event);
}

void* clEnqueueMapBuffer(cl_command_queue, cl_mem memory, cl_bool, cl_map_flags, size_t, size_t, cl_uint,
                         const cl_event*, cl_event*, cl_int* status) {
    *status = CL_SUCCESS;
    return memory->contents.data();
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem, void*, cl_uint, const cl_event*, cl_event* event) {
    return enqueue(*queue->card, {}, event);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint, const cl_event*, cl_event* event) {
    return enqueue(*queue->card, {}, event);
}

cl_int clFlush(cl_command_queue queue) {
    return state_of(*queue->card);
}

cl_int clFinish(cl_command_queue queue) {
    queue->card->wait_until_idle();
    return state_of(*queue->card);
}

cl_int clGetEventInfo(cl_event event, cl_event_info, size_t room, void* place, size_t* size) {
    const Reply reply{room, place, size};
    if (!event->card->works()) return reply.as<cl_int>(CL_OUT_OF_RESOURCES);
    return reply.as<cl_int>(event->card->has_reached(event->end) ? CL_COMPLETE : CL_RUNNING);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t room, void* place, size_t* size) {
    const Clock::time_point time = what == CL_PROFILING_COMMAND_END ? event->end : event->start;
    return Reply{room, place, size}.as<cl_ulong>(std::chrono::nanoseconds(time.time_since_epoch()).count());
}

cl_int clReleaseContext(cl_context context) {
    return release(context);
}
cl_int clReleaseCommandQueue(cl_command_queue queue) {
    return release(queue);
}
cl_int clReleaseMemObject(cl_mem memory) {
    return release(memory);
}
cl_int clReleaseProgram(cl_program program) {
    return release(program);
}
cl_int clReleaseKernel(cl_kernel kernel) {
    return release(kernel);
}
cl_int clReleaseEvent(cl_event event) {
    return release(event);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
