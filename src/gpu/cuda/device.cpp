#include "gpu/cuda/device.hpp"

#include <functional>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/cuda/compiler.hpp"
#include "gpu/cuda/driver.hpp"

namespace adit::gpu::cuda {
namespace {

/// The driver, with `context` current on this thread: one thread may serve several cards.
const Driver& within(Context context) {
    check(driver().context_set_current(context), "select the card");
    return driver();
}

/// Releases a handle of a context when it ends.
template <class Handle>
class Owned {
public:
    Owned(Context context, Result (*release)(Handle)) : context_(context), release_(release) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        // A failure here means that the context is lost, and the handle with it.
        if (handle_ != Handle{} && set_current_(context_) == success) release_(handle_);
    }

    Handle get() const { return handle_; }
    Handle* receive() { return &handle_; }
    const Driver& api() const { return within(context_); }

private:
    Context context_;
    Result (*release_)(Handle);
    Result (*set_current_)(Context) = driver().context_set_current;
    Handle handle_{};
};

class CudaBuffer final : public Buffer {
public:
    CudaBuffer(Context context, u64 bytes) : memory_(context, driver().memory_free) {
        check(memory_.api().memory_allocate(memory_.receive(), bytes), "allocate " + format_size(bytes));
    }

    static Address address_of(const Buffer& buffer) { return static_cast<const CudaBuffer&>(buffer).memory_.get(); }

private:
    Owned<Address> memory_;
};

class CudaStaging final : public Staging {
public:
    CudaStaging(Context context, u64 bytes) : memory_(context, driver().host_free), size_(bytes) {
        check(memory_.api().host_allocate(memory_.receive(), bytes), "pin host memory");
    }

    std::span<u8> bytes() const override { return {static_cast<u8*>(memory_.get()), size_}; }

private:
    Owned<void*> memory_;
    u64 size_;
};

class CudaKernel final : public Kernel {
public:
    CudaKernel(Context context, const Source& source, ByteView binary)
        : module_(context, driver().module_unload),
          binary_(binary.begin(), binary.end()),
          threads_(source.threads),
          shared_bytes_(source.large_shared_bytes) {
        const Driver& api = module_.api();
        check(api.module_load(module_.receive(), binary_.data()), "load " + source.entry);
        check(api.module_function(&function_, module_.get(), source.entry.c_str()), "find " + source.entry);
        check(api.function_set_attribute(function_, function_max_dynamic_shared_bytes, static_cast<int>(shared_bytes_)),
              "reserve shared memory");
        if (source.shared_percent)
            check(api.function_set_attribute(function_, function_preferred_shared_percent, *source.shared_percent),
                  "divide cache and shared memory");
    }

    Bytes binary() const override { return binary_; }

    void launch(Stream stream, u32 groups, void** values) const {
        check(module_.api().launch(function_, groups, 1, 1, threads_, 1, 1, shared_bytes_, stream, values, nullptr),
              "launch a kernel");
    }

private:
    Owned<Module> module_;
    Function function_ = nullptr;
    Bytes binary_;
    u32 threads_;
    u32 shared_bytes_;
};

class CudaEvent final : public Event {
public:
    CudaEvent(Context context, Stream stream, unsigned flags) : event_(context, driver().event_destroy) {
        check(event_.api().event_create(event_.receive(), flags), "create an event");
        check(driver().event_record(event_.get(), stream), "record an event");
    }

    bool reached() override {
        const Result result = event_.api().event_query(event_.get());
        if (result == error_not_ready) return false;
        check(result, "run a kernel");
        return true;
    }

    std::chrono::nanoseconds since(const CudaEvent& earlier) const {
        float milliseconds = 0;
        check(event_.api().event_elapsed(&milliseconds, earlier.event_.get(), event_.get()), "time a kernel");
        return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<float, std::milli>(milliseconds));
    }

private:
    Owned<EventHandle> event_;
};

class CudaTimedEvent final : public TimedEvent {
public:
    CudaTimedEvent(Context context, Stream stream, const std::function<void()>& launch)
        : start_(context, stream, event_default) {
        launch();
        end_ = std::make_unique<CudaEvent>(context, stream, event_default);
    }

    bool reached() override { return end_->reached(); }
    std::chrono::nanoseconds duration() override { return end_->since(start_); }

private:
    CudaEvent start_;
    std::unique_ptr<CudaEvent> end_;
};

class CudaQueue final : public Queue {
public:
    explicit CudaQueue(Context context) : context_(context), stream_(context, driver().stream_destroy) {
        check(stream_.api().stream_create(stream_.receive(), stream_non_blocking), "create a stream");
    }
    ~CudaQueue() override { synchronize_(stream_.get()); }

    void launch(const Kernel& kernel, u32 groups, std::span<const Argument> arguments) override {
        // The driver reads as many bytes as each parameter has, and a word is the start of its little-endian u64.
        const auto widen = []<class T>(T value) -> u64 {
            if constexpr (std::is_pointer_v<T>)
                return CudaBuffer::address_of(*value);
            else
                return value;
        };
        std::vector<u64> values(arguments.size());
        std::vector<void*> pointers(arguments.size());
        for (size_t i = 0; i < arguments.size(); ++i) {
            values[i] = std::visit(widen, arguments[i]);
            pointers[i] = &values[i];
        }
        static_cast<const CudaKernel&>(kernel).launch(stream_.get(), groups, pointers.data());
    }

    std::unique_ptr<TimedEvent> launch_timed(const Kernel& kernel, u32 groups,
                                             std::span<const Argument> arguments) override {
        return std::make_unique<CudaTimedEvent>(context_, stream_.get(), [&] { launch(kernel, groups, arguments); });
    }

    void write(Buffer& buffer, ByteView bytes) override {
        check(stream_.api().copy_to_device(CudaBuffer::address_of(buffer), bytes.data(), bytes.size(), stream_.get()),
              "copy to the card");
        check(driver().stream_synchronize(stream_.get()), "copy to the card");
    }

    void read(const Buffer& buffer, u64 bytes, Staging& staging) override {
        check(stream_.api().copy_to_host(staging.bytes().data(), CudaBuffer::address_of(buffer), bytes, stream_.get()),
              "copy from the card");
    }

    void zero_first_word(Buffer& buffer) override {
        check(stream_.api().set_words(CudaBuffer::address_of(buffer), 0, 1, stream_.get()), "clear a counter");
    }

    std::unique_ptr<Event> mark() override {
        return std::make_unique<CudaEvent>(context_, stream_.get(), event_disable_timing);
    }

private:
    Context context_;
    Owned<Stream> stream_;
    Result (*synchronize_)(Stream) = driver().stream_synchronize;
};

class CudaDevice final : public Device {
public:
    CudaDevice(Ordinal ordinal, Traits traits, Compiler compiler)
        : ordinal_(ordinal), traits_(std::move(traits)), compiler_(std::move(compiler)) {
        traits_.own_memory_bytes = traits_.max_buffer_bytes;  // CUDA lets one buffer take it all.
        traits_.exchanges = {Exchange::warp};
        // The few calls that wait then sleep rather than spin.
        check(driver().context_set_flags(ordinal_, context_blocking_sync), "set up the card");
        check(driver().context_retain(&context_, ordinal_), "open the card");
    }
    CudaDevice(const CudaDevice&) = delete;
    CudaDevice& operator=(const CudaDevice&) = delete;
    ~CudaDevice() override { release_(ordinal_); }

    const Traits& traits() const override { return traits_; }

    u64 free_bytes() override {
        size_t free = 0;
        size_t total = 0;
        check(within(context_).memory_info(&free, &total), "tell the free memory");
        return free;
    }

    std::unique_ptr<Buffer> allocate(u64 bytes) override { return std::make_unique<CudaBuffer>(context_, bytes); }
    std::unique_ptr<Staging> allocate_staging(u64 bytes) override {
        return std::make_unique<CudaStaging>(context_, bytes);
    }
    std::unique_ptr<Queue> make_queue() override { return std::make_unique<CudaQueue>(context_); }

    /// It is a hint, which a driver may refuse. 64 bytes is where a context starts.
    void expect_small_reads(bool are_small) override {
        if (std::exchange(has_small_reads_, are_small) != are_small)
            within(context_).context_set_limit(limit_l2_fetch_bytes, are_small ? 32 : 64);
    }

    std::unique_ptr<Kernel> build(const Source& source) override {
        return load(source, compiler_.compile(source, traits_.nvidia_sm));
    }
    std::unique_ptr<Kernel> load(const Source& source, ByteView binary) override {
        return std::make_unique<CudaKernel>(context_, source, binary);
    }

private:
    Ordinal ordinal_;
    Traits traits_;
    Compiler compiler_;
    Context context_ = nullptr;
    bool has_small_reads_ = false;
    Result (*release_)(Ordinal) = driver().context_release;
};

}  // namespace

u32 attribute_of(Ordinal ordinal, Attribute attribute) {
    int value = 0;
    check(driver().device_attribute(&value, attribute, ordinal), "describe a card");
    return value;
}

u32 sm_of(Ordinal ordinal) {
    return 10 * attribute_of(ordinal, Attribute::compute_capability_major) +
           attribute_of(ordinal, Attribute::compute_capability_minor);
}

Adapter describe_card(Ordinal ordinal, ProcessorInfo info, int driver_version, const Compiler& compiler) {
    info.driver =
        fmt::format("CUDA {}.{}, NVRTC {}", driver_version / 1000, driver_version % 1000 / 10, compiler.version());
    const Traits traits{.identity = fmt::format("{}, {} units, {}", info.name, info.compute_units, info.driver),
                        .nvidia_sm = sm_of(ordinal),
                        .compute_units = info.compute_units,
                        .max_group_threads = attribute_of(ordinal, Attribute::max_threads_per_block),
                        .max_shared_bytes = attribute_of(ordinal, Attribute::max_shared_memory_per_block_optin),
                        .max_buffer_bytes = info.memory_bytes};
    return {info, [=] { return std::make_unique<CudaDevice>(ordinal, traits, compiler); }};
}

}  // namespace adit::gpu::cuda
