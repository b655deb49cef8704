#include "gpu/opencl/device.hpp"

#include <algorithm>
#include <atomic>

#include "core/error.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "gpu/opencl/query.hpp"

namespace adit::gpu::opencl {
namespace {

/// Where the driver does not tell how much memory is free, it and a desktop are assumed to hold this much.
constexpr u64 reserved_bytes = 256_MiB;

/// CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: a few sizes in KiB, of which the first is all that is free.
constexpr cl_device_info free_memory_amd = 0x4039;

/// The most shared memory that a group can have on a GeForce, an A100 and an H100, less some for the driver.
constexpr std::array large_shared_sizes{98_KiB, 162_KiB, 226_KiB};

class ClBuffer final : public Buffer {
public:
    ClBuffer(cl_context context, u64 bytes, std::atomic<u64>& allocated_bytes)
        : memory_(create("allocate " + format_size(bytes), api().clReleaseMemObject, api().clCreateBuffer, context,
                         cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr)),
          bytes_(bytes),
          allocated_bytes_(allocated_bytes) {
        allocated_bytes_ += bytes_;
    }
    ~ClBuffer() override { allocated_bytes_ -= bytes_; }

    static cl_mem handle_of(const Buffer& buffer) { return static_cast<const ClBuffer&>(buffer).memory_.get(); }

private:
    Owned<cl_mem> memory_;
    u64 bytes_;
    std::atomic<u64>& allocated_bytes_;
};

/// Mapping a buffer that the driver allocated is OpenCL's way to pinned memory. A read into other memory makes
/// NVIDIA's driver spin until the kernels before it end.
class ClStaging final : public Staging {
public:
    ClStaging(cl_context context, cl_command_queue queue, u64 bytes)
        : queue_(queue),
          memory_(create("pin host memory", api().clReleaseMemObject, api().clCreateBuffer, context,
                         cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, bytes, nullptr)) {
        cl_int status = CL_SUCCESS;
        void* const start = api_.clEnqueueMapBuffer(queue_, memory_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                    bytes, 0, nullptr, nullptr, &status);
        check(status, "map host memory");
        bytes_ = {static_cast<u8*>(start), bytes};
    }
    ~ClStaging() override {
        api_.clEnqueueUnmapMemObject(queue_, memory_.get(), bytes_.data(), 0, nullptr, nullptr);
        api_.clFinish(queue_);
    }

    std::span<u8> bytes() const override { return bytes_; }

private:
    const Api& api_ = api();
    cl_command_queue queue_;
    Owned<cl_mem> memory_;
    std::span<u8> bytes_;
};

class ClKernel final : public Kernel {
public:
    ClKernel(Owned<cl_program> program, const Source& source)
        : program_(std::move(program)),
          kernel_(create("find " + source.entry, api().clReleaseKernel, api().clCreateKernel, program_.get(),
                         source.entry.c_str())),
          threads_(source.threads) {}

    Bytes binary() const override {
        size_t size = 0;
        check(api().clGetProgramInfo(program_.get(), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr),
              "save a program");
        Bytes bytes(size);
        u8* start = bytes.data();
        check(api().clGetProgramInfo(program_.get(), CL_PROGRAM_BINARIES, sizeof start, static_cast<void*>(&start),
                                     nullptr),
              "save a program");
        return bytes;
    }

    void launch(cl_command_queue queue, u32 groups, std::span<const Argument> arguments, cl_event* event) const {
        for (cl_uint i = 0; i < arguments.size(); ++i)
            std::visit([&](auto value) { set_argument(i, value); }, arguments[i]);
        const size_t global_threads = groups * threads_;
        check(api().clEnqueueNDRangeKernel(queue, kernel_.get(), 1, nullptr, &global_threads, &threads_, 0, nullptr,
                                           event),
              "launch a kernel");
    }

private:
    void set_argument(cl_uint index, const Buffer* buffer) const {
        set_argument(index, std::bit_cast<std::uintptr_t>(ClBuffer::handle_of(*buffer)));
    }

    template <std::integral Value>
    void set_argument(cl_uint index, Value value) const {
        check(api().clSetKernelArg(kernel_.get(), index, sizeof value, &value), "pass an argument");
    }

    Owned<cl_program> program_;
    Owned<cl_kernel> kernel_;
    size_t threads_;
};

class ClEvent final : public TimedEvent {
public:
    explicit ClEvent(cl_event event) : event_(event, api().clReleaseEvent) {}

    bool reached() override {
        cl_int status = CL_QUEUED;
        check(api().clGetEventInfo(event_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr),
              "run a kernel");
        if (status < 0) check(status, "run a kernel");
        return status == CL_COMPLETE;
    }

    std::chrono::nanoseconds duration() override {
        return std::chrono::nanoseconds(time_of(CL_PROFILING_COMMAND_END) - time_of(CL_PROFILING_COMMAND_START));
    }

private:
    cl_ulong time_of(cl_profiling_info moment) const {
        cl_ulong nanoseconds = 0;
        check(api().clGetEventProfilingInfo(event_.get(), moment, sizeof nanoseconds, &nanoseconds, nullptr),
              "time a kernel");
        return nanoseconds;
    }

    Owned<cl_event> event_;
};

class ClQueue final : public Queue {
public:
    ClQueue(cl_context context, cl_device_id device)
        : queue_(create("create a queue", api().clReleaseCommandQueue, api().clCreateCommandQueue, context, device,
                        cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE})) {}
    ~ClQueue() override { api_.clFinish(queue_.get()); }

    cl_command_queue handle() const { return queue_.get(); }

    void launch(const Kernel& kernel, u32 groups, std::span<const Argument> arguments) override {
        static_cast<const ClKernel&>(kernel).launch(handle(), groups, arguments, nullptr);
    }

    std::unique_ptr<TimedEvent> launch_timed(const Kernel& kernel, u32 groups,
                                             std::span<const Argument> arguments) override {
        cl_event event = nullptr;
        static_cast<const ClKernel&>(kernel).launch(handle(), groups, arguments, &event);
        return flush_up_to(event);
    }

    void write(Buffer& buffer, ByteView bytes) override {
        enqueue_write(buffer, bytes);
        check(api_.clFinish(handle()), "copy to the device");
    }

    void read(const Buffer& buffer, u64 bytes, Staging& staging) override {
        check(api_.clEnqueueReadBuffer(handle(), ClBuffer::handle_of(buffer), CL_FALSE, 0, bytes,
                                       staging.bytes().data(), 0, nullptr, nullptr),
              "copy from the device");
    }

    void zero_first_word(Buffer& buffer) override {
        static constexpr std::array<u8, 4> zero{};
        enqueue_write(buffer, zero);
    }

    std::unique_ptr<Event> mark() override {
        cl_event marker = nullptr;
        check(api_.clEnqueueMarkerWithWaitList(handle(), 0, nullptr, &marker), "mark a queue");
        return flush_up_to(marker);
    }

private:
    std::unique_ptr<ClEvent> flush_up_to(cl_event last) const {
        auto event = std::make_unique<ClEvent>(last);
        check(api_.clFlush(handle()), "start a queue");
        return event;
    }

    void enqueue_write(const Buffer& buffer, ByteView bytes) const {
        check(api_.clEnqueueWriteBuffer(handle(), ClBuffer::handle_of(buffer), CL_FALSE, 0, bytes.size(), bytes.data(),
                                        0, nullptr, nullptr),
              "copy to the device");
    }

    const Api& api_ = api();
    Owned<cl_command_queue> queue_;
};

Owned<cl_context> make_context(cl_platform_id platform, cl_device_id device) {
    const std::array<cl_context_properties, 3> properties{CL_CONTEXT_PLATFORM,
                                                          reinterpret_cast<cl_context_properties>(platform), 0};
    return create("open the device", api().clReleaseContext, api().clCreateContext, properties.data(), 1U, &device,
                  nullptr, nullptr);
}

class ClDevice final : public Device {
public:
    ClDevice(cl_platform_id platform, cl_device_id device, Traits traits, u64 memory_bytes)
        : device_(device),
          traits_(std::move(traits)),
          memory_bytes_(memory_bytes),
          context_(make_context(platform, device)),
          transfers_(context_.get(), device) {
        for (const u64 bytes : large_shared_sizes) {
            if (traits_.nvidia_sm < 80 || !runs_with_shared_memory(bytes)) break;
            traits_.max_shared_bytes = std::max(traits_.max_shared_bytes, bytes);
        }
    }

    const Traits& traits() const override { return traits_; }

    u64 free_bytes() override {
        const u64 reserved = std::min(reserved_bytes, memory_bytes_ / 8);
        u64 free = memory_bytes_ - std::min(memory_bytes_, allocated_bytes_ + reserved);
        if (has_extension(device_, "cl_amd_device_attribute_query"))
            if (const u64 told = query<std::array<size_t, 4>>(device_, free_memory_amd)[0] * 1_KiB; told != 0)
                free = std::min(told, memory_bytes_ - std::min<u64>(memory_bytes_, allocated_bytes_));
        return traits_.own_memory_bytes != 0 ? free : std::min(free, os::available_memory());
    }

    std::unique_ptr<Buffer> allocate(u64 bytes) override {
        auto buffer = std::make_unique<ClBuffer>(context_.get(), bytes, allocated_bytes_);
        // Drivers allocate on first use. Using the buffer now makes a lack of memory show here.
        try {
            transfers_.write(*buffer, std::array<u8, 1>{});
        } catch (const OutOfResources&) {
            // A card that has failed says the same, but then it cannot serve the smallest buffer either.
            buffer.reset();
            ClBuffer smallest(context_.get(), 4, allocated_bytes_);
            transfers_.write(smallest, std::array<u8, 1>{});
            throw OutOfMemory("OpenCL has too little memory to allocate {}", format_size(bytes));
        }
        return buffer;
    }

    std::unique_ptr<Staging> allocate_staging(u64 bytes) override {
        return std::make_unique<ClStaging>(context_.get(), transfers_.handle(), bytes);
    }

    std::unique_ptr<Queue> make_queue() override { return std::make_unique<ClQueue>(context_.get(), device_); }

    std::unique_ptr<Kernel> build(const Source& source) override {
        const char* text = source.text.c_str();
        return finish(source, create("read " + source.entry, api().clReleaseProgram, api().clCreateProgramWithSource,
                                     context_.get(), 1U, &text, nullptr));
    }

    std::unique_ptr<Kernel> load(const Source& source, ByteView binary) override {
        const size_t size = binary.size();
        const u8* start = binary.data();
        return finish(source, create("load " + source.entry, api().clReleaseProgram, api().clCreateProgramWithBinary,
                                     context_.get(), 1U, &device_, &size, &start, nullptr));
    }

private:
    /// NVIDIA's driver names 48 KiB for every card, but some take more. One that cannot must refuse the kernel or its
    /// launch, so trying is a safe way to ask.
    bool runs_with_shared_memory(u64 bytes) try {
        constexpr std::string_view text = R"(__kernel void probe(__global uint* word) {{
            volatile __local uint shared[{}];
            shared[*word] = 0;
            *word = shared[*word];
        }})";
        const auto kernel = build({.entry = "probe", .text = fmt::format(text, bytes / 4), .threads = 1});
        const auto word = allocate(4);
        transfers_.zero_first_word(*word);
        transfers_.launch(*kernel, 1, std::array<Argument, 1>{word.get()});
        return api().clFinish(transfers_.handle()) == CL_SUCCESS;
    } catch (const Error&) {
        return false;
    }

    std::string_view language_of(const Source& source) const {
        if (source.exchange != Exchange::sub_group) return "1.2";
        return query_text(device_, CL_DEVICE_VERSION).starts_with("OpenCL 2") ? "2.0" : "3.0";
    }

    std::unique_ptr<Kernel> finish(const Source& source, Owned<cl_program> program) const {
        // Some drivers print the count of their warnings on the terminal.
        std::string options = fmt::format("-cl-std=CL{} -w", language_of(source));
        if (traits_.divides_exactly) options += " -cl-fp32-correctly-rounded-divide-sqrt";
        if (traits_.nvidia_sm != 0 && source.max_registers != 0)
            options += fmt::format(" -cl-nv-maxrregcount={}", source.max_registers);
        const cl_int status = api().clBuildProgram(program.get(), 1, &device_, options.c_str(), nullptr, nullptr);
        if (status != CL_SUCCESS)
            throw Error("OpenCL could not compile {} (error {}):\n{}", source.entry, status, build_log(program.get()));
        return std::make_unique<ClKernel>(std::move(program), source);
    }

    std::string build_log(cl_program program) const {
        size_t size = 0;
        api().clGetProgramBuildInfo(program, device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
        std::string log(size, '\0');
        api().clGetProgramBuildInfo(program, device_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
        std::erase(log, '\0');
        return log;
    }

    cl_device_id device_;
    Traits traits_;
    u64 memory_bytes_;
    std::atomic<u64> allocated_bytes_ = 0;
    Owned<cl_context> context_;
    ClQueue transfers_;
};

}  // namespace

std::unique_ptr<Device> open_device(cl_platform_id platform, cl_device_id device, Traits traits, u64 memory_bytes) {
    return std::make_unique<ClDevice>(platform, device, std::move(traits), memory_bytes);
}

}  // namespace adit::gpu::opencl
