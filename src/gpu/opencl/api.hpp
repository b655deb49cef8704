#pragma once

#include <memory>
#include <string_view>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "core/error.hpp"
#include "core/shared_library.hpp"

namespace adit::gpu::opencl {

/// The OpenCL 1.2 calls that adit makes, through the system's loader.
struct Api {
    SharedLibrary library;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a declarator.
#define ADIT_OPENCL(name) decltype(&::name) name = library.function<decltype(::name)>(#name)
    ADIT_OPENCL(clGetPlatformIDs);
    ADIT_OPENCL(clGetDeviceIDs);
    ADIT_OPENCL(clGetDeviceInfo);
    ADIT_OPENCL(clCreateContext);
    ADIT_OPENCL(clReleaseContext);
    ADIT_OPENCL(clCreateCommandQueue);
    ADIT_OPENCL(clReleaseCommandQueue);
    ADIT_OPENCL(clCreateBuffer);
    ADIT_OPENCL(clReleaseMemObject);
    ADIT_OPENCL(clCreateProgramWithSource);
    ADIT_OPENCL(clCreateProgramWithBinary);
    ADIT_OPENCL(clBuildProgram);
    ADIT_OPENCL(clGetProgramInfo);
    ADIT_OPENCL(clGetProgramBuildInfo);
    ADIT_OPENCL(clReleaseProgram);
    ADIT_OPENCL(clCreateKernel);
    ADIT_OPENCL(clSetKernelArg);
    ADIT_OPENCL(clReleaseKernel);
    ADIT_OPENCL(clEnqueueNDRangeKernel);
    ADIT_OPENCL(clEnqueueWriteBuffer);
    ADIT_OPENCL(clEnqueueReadBuffer);
    ADIT_OPENCL(clEnqueueMapBuffer);
    ADIT_OPENCL(clEnqueueUnmapMemObject);
    ADIT_OPENCL(clEnqueueMarkerWithWaitList);
    ADIT_OPENCL(clFlush);
    ADIT_OPENCL(clFinish);
    ADIT_OPENCL(clGetEventInfo);
    ADIT_OPENCL(clGetEventProfilingInfo);
    ADIT_OPENCL(clReleaseEvent);
#undef ADIT_OPENCL
};

/// Throws Error where no loader is installed.
const Api& api();

/// CL_OUT_OF_RESOURCES, which drivers give for a kernel's fault and for a lack of memory alike.
class OutOfResources : public Error {
public:
    using Error::Error;
};

/// Throws Error or OutOfMemory, saying that OpenCL failed to do `action`.
void check(cl_int status, std::string_view action);

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// Calls one of the functions that return a handle and take the place for a status last.
template <class Handle, class Create, class... Args>
Owned<Handle> create(std::string_view action, cl_int (*release)(Handle), Create function, Args... args) {
    cl_int status = CL_SUCCESS;
    Owned<Handle> handle(function(args..., &status), release);
    check(status, action);
    return handle;
}

}  // namespace adit::gpu::opencl
