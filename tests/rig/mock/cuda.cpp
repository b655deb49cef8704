// The CUDA driver. The file `cuda-version` holds its version, as 13000.
#include <cstring>
#include <map>
#include <sstream>

#include "folder.hpp"
#include "hardware.hpp"

namespace adit::mock {
namespace {

constexpr int invalid_value = 1;
constexpr int out_of_memory = 2;
constexpr int no_device = 100;
constexpr int invalid_image = 200;
constexpr int unsupported_ptx_version = 222;
constexpr int not_ready = 600;
constexpr int unknown_error = 999;

struct CudaModule {
    std::string entry;
};

struct CudaEvent {
    Clock::time_point time;
};

thread_local Card* current = nullptr;

/// Last first, since the driver does not go by PCI order.
const std::vector<Card*>& cuda_cards() {
    static const auto* const found = [] {
        auto* const list = new std::vector<Card*>;
        for (Card& card : cards())
            if (card.is_offered_by("cuda")) list->insert(list->begin(), &card);
        return list;
    }();
    return *found;
}

int cuda_version() {
    return std::stoi(setting("cuda-version"));
}

int outcome() {
    return current->works() ? 0 : unknown_error;
}

template <class T>
int give(T* place, T value) {
    *place = value;
    return 0;
}

template <class T>
int destroy(T* object) {
    delete object;
    return 0;
}

}  // namespace

extern "C" {

int cuInit(unsigned) {
    if (!driver_answers("cuda")) return unknown_error;
    return cuda_cards().empty() ? no_device : 0;
}

/// A real NVRTC asks for this, to reach the driver's cache.
int cuGetExportTable(const void**, const void*) {
    return invalid_value;
}

int cuDriverGetVersion(int* version) {
    return give(version, cuda_version());
}

int cuGetErrorString(int result, const char** text) {
    return give<const char*>(text, result == no_device ? "no CUDA-capable device is detected" : "unknown error");
}

int cuDeviceGetCount(int* count) {
    return give(count, static_cast<int>(cuda_cards().size()));
}

int cuDeviceGet(int* device, int index) {
    return give(device, index);
}

int cuDeviceGetName(char* name, int room, int device) {
    const Card& card = *cuda_cards().at(device);
    if (!setting("nameless-" + card.address).empty()) return unknown_error;
    std::strncpy(name, card.name.c_str(), room);
    return 0;
}

int cuDeviceTotalMem_v2(size_t* bytes, int device) {
    return give<size_t>(bytes, cuda_cards().at(device)->memory_bytes);
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
    const Card& card = *cuda_cards().at(device);
    const u32 shared_kib = card.sm >= 80 ? 100 : 64;
    const u32 reserved_bytes = card.sm >= 80 ? 1024 : 0;
    const std::map<int, u32> values{{1, 1024},
                                    {10, 32},
                                    {16, card.units},
                                    {18, card.shares_host_memory},
                                    {33, card.bus},
                                    {34, 0},
                                    {39, 1536},
                                    {50, 0},
                                    {75, card.sm / 10},
                                    {76, card.sm % 10},
                                    {81, shared_kib * 1024},
                                    {82, 65'536},
                                    {97, shared_kib * 1024 - reserved_bytes},
                                    {106, 16},
                                    {111, reserved_bytes}};
    return values.contains(attribute) ? give(value, static_cast<int>(values.at(attribute))) : invalid_value;
}

int cuDevicePrimaryCtxSetFlags_v2(int, unsigned) {
    return 0;
}

int cuDevicePrimaryCtxRetain(Card** context, int device) {
    *context = cuda_cards().at(device);
    record("open cuda " + (*context)->address);
    return (*context)->works() ? 0 : unknown_error;
}

int cuDevicePrimaryCtxRelease_v2(int) {
    return 0;
}

int cuCtxSetCurrent(Card* context) {
    return give(&current, context);
}

int cuCtxSetLimit(int, size_t) {
    return 0;
}

int cuMemGetInfo_v2(size_t* free, size_t* total) {
    *total = current->memory_bytes;
    *free = current->memory_bytes - current->used_bytes;
    return outcome();
}

int cuMemAlloc_v2(Memory** memory, size_t bytes) {
    return current->has_room_for(bytes) ? give(memory, new Memory(*current, bytes)) : out_of_memory;
}

int cuMemFree_v2(Memory* memory) {
    return destroy(memory);
}

int cuMemAllocHost_v2(u8** memory, size_t bytes) {
    return give(memory, new u8[bytes]);
}

int cuMemFreeHost(const u8* memory) {
    delete[] memory;
    return 0;
}

int cuMemcpyHtoDAsync_v2(Memory* to, const void* from, size_t bytes, void*) {
    to->write(from, bytes);
    return outcome();
}

int cuMemcpyDtoHAsync_v2(void* to, const Memory* from, size_t bytes, void*) {
    from->read(to, bytes);
    return outcome();
}

int cuMemsetD32Async(Memory* to, unsigned word, size_t count, void*) {
    to->write(std::vector(count, word).data(), count * sizeof word);
    return outcome();
}

/// It holds the mock NVRTC's output to the rules of CUDA's compatibility guide, and takes a real one's on trust.
int cuModuleLoadData(CudaModule** module, const char* image) {
    if (std::string_view(image).starts_with("mock")) {
        std::string word;
        int version = 0;
        u32 sm = 0;
        std::istringstream(image) >> word >> version >> sm >> word;
        if (word == "ptx" && (version > cuda_version() || sm > current->sm)) return unsupported_ptx_version;
        if (word == "cubin" && (version / 1000 > cuda_version() / 1000 || sm != current->sm)) return invalid_image;
    }
    return give(module, new CudaModule);
}

int cuModuleUnload(CudaModule* module) {
    return destroy(module);
}

int cuModuleGetFunction(CudaModule** function, CudaModule* module, const char* entry) {
    module->entry = entry;
    return give(function, module);
}

int cuFuncSetAttribute(CudaModule*, int, int) {
    return 0;
}

int cuLaunchKernel(CudaModule* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*,
                   void** values, void**) {
    current->occupy(run_kernel(*current, function->entry, [&](size_t place, size_t bytes) {
        u64 value = 0;
        std::memcpy(&value, values[place], bytes);
        return value;
    }));
    return outcome();
}

int cuStreamCreate(Card** stream, unsigned) {
    return give(stream, current);
}

int cuStreamDestroy_v2(Card*) {
    return 0;
}

int cuStreamSynchronize(Card* stream) {
    stream->wait_until_idle();
    return stream->works() ? 0 : unknown_error;
}

int cuEventCreate(CudaEvent** event, unsigned) {
    return give(event, new CudaEvent);
}

int cuEventDestroy_v2(CudaEvent* event) {
    return destroy(event);
}

int cuEventRecord(CudaEvent* event, Card* stream) {
    event->time = stream->occupy();
    return outcome();
}

int cuEventQuery(CudaEvent* event) {
    if (!current->works()) return unknown_error;
    return current->has_reached(event->time) ? 0 : not_ready;
}

int cuEventElapsedTime(float* milliseconds, CudaEvent* start, CudaEvent* end) {
    return give(milliseconds, std::chrono::duration<float, std::milli>(end->time - start->time).count());
}
}

}  // namespace adit::mock
