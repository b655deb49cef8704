#pragma once

#include <string_view>

#include "core/bytes.hpp"
#include "core/shared_library.hpp"

/// The part of the CUDA driver API that adit calls, declared here so that building needs no toolkit.
namespace adit::gpu::cuda {

using Result = int;
using Ordinal = int;
using Address = u64;
using Context = struct ContextTag*;
using Module = struct ModuleTag*;
using Function = struct FunctionTag*;
using Stream = struct StreamTag*;
using EventHandle = struct EventTag*;

inline constexpr Result success = 0;
inline constexpr Result error_out_of_memory = 2;
inline constexpr Result error_stub_library = 34;
inline constexpr Result error_no_device = 100;
inline constexpr Result error_not_ready = 600;

inline constexpr unsigned context_blocking_sync = 4;
inline constexpr int limit_l2_fetch_bytes = 5;
inline constexpr unsigned stream_non_blocking = 1;
inline constexpr unsigned event_default = 0;
inline constexpr unsigned event_disable_timing = 2;
inline constexpr int function_max_dynamic_shared_bytes = 8;
inline constexpr int function_preferred_shared_percent = 9;

enum class Attribute : int {
    max_threads_per_block = 1,
    multiprocessor_count = 16,
    integrated = 18,
    pci_bus_id = 33,
    pci_device_id = 34,
    pci_domain_id = 50,
    compute_capability_major = 75,
    compute_capability_minor = 76,
    max_shared_memory_per_block_optin = 97,
};

struct Driver {
    SharedLibrary library;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a declarator.
#define ADIT_CUDA(name, symbol, ...) Result (*name)(__VA_ARGS__) = library.function<Result(__VA_ARGS__)>(symbol)
    ADIT_CUDA(init, "cuInit", unsigned);
    ADIT_CUDA(get_version, "cuDriverGetVersion", int*);
    ADIT_CUDA(get_error_string, "cuGetErrorString", Result, const char**);
    ADIT_CUDA(device_count, "cuDeviceGetCount", int*);
    ADIT_CUDA(device_get, "cuDeviceGet", Ordinal*, int);
    ADIT_CUDA(device_name, "cuDeviceGetName", char*, int, Ordinal);
    ADIT_CUDA(device_memory, "cuDeviceTotalMem_v2", size_t*, Ordinal);
    ADIT_CUDA(device_attribute, "cuDeviceGetAttribute", int*, Attribute, Ordinal);
    ADIT_CUDA(context_set_flags, "cuDevicePrimaryCtxSetFlags_v2", Ordinal, unsigned);
    ADIT_CUDA(context_retain, "cuDevicePrimaryCtxRetain", Context*, Ordinal);
    ADIT_CUDA(context_release, "cuDevicePrimaryCtxRelease_v2", Ordinal);
    ADIT_CUDA(context_set_current, "cuCtxSetCurrent", Context);
    ADIT_CUDA(context_set_limit, "cuCtxSetLimit", int, size_t);
    ADIT_CUDA(memory_info, "cuMemGetInfo_v2", size_t*, size_t*);
    ADIT_CUDA(memory_allocate, "cuMemAlloc_v2", Address*, size_t);
    ADIT_CUDA(memory_free, "cuMemFree_v2", Address);
    ADIT_CUDA(host_allocate, "cuMemAllocHost_v2", void**, size_t);
    ADIT_CUDA(host_free, "cuMemFreeHost", void*);
    ADIT_CUDA(copy_to_device, "cuMemcpyHtoDAsync_v2", Address, const void*, size_t, Stream);
    ADIT_CUDA(copy_to_host, "cuMemcpyDtoHAsync_v2", void*, Address, size_t, Stream);
    ADIT_CUDA(set_words, "cuMemsetD32Async", Address, unsigned, size_t, Stream);
    ADIT_CUDA(module_load, "cuModuleLoadData", Module*, const void*);
    ADIT_CUDA(module_unload, "cuModuleUnload", Module);
    ADIT_CUDA(module_function, "cuModuleGetFunction", Function*, Module, const char*);
    ADIT_CUDA(function_set_attribute, "cuFuncSetAttribute", Function, int, int);
    ADIT_CUDA(launch, "cuLaunchKernel", Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
              Stream, void**, void**);
    ADIT_CUDA(stream_create, "cuStreamCreate", Stream*, unsigned);
    ADIT_CUDA(stream_destroy, "cuStreamDestroy_v2", Stream);
    ADIT_CUDA(stream_synchronize, "cuStreamSynchronize", Stream);
    ADIT_CUDA(event_create, "cuEventCreate", EventHandle*, unsigned);
    ADIT_CUDA(event_destroy, "cuEventDestroy_v2", EventHandle);
    ADIT_CUDA(event_record, "cuEventRecord", EventHandle, Stream);
    ADIT_CUDA(event_query, "cuEventQuery", EventHandle);
    ADIT_CUDA(event_elapsed, "cuEventElapsedTime", float*, EventHandle, EventHandle);
#undef ADIT_CUDA
};

/// The initialised driver. Throws Error where there is none or it has no card, and DriverFault if it is broken.
const Driver& driver();

/// Throws Error or OutOfMemory, saying that CUDA failed to do `action`.
void check(Result result, std::string_view action);

}  // namespace adit::gpu::cuda
