#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/bytes.hpp"
#include "gpu/exchange.hpp"

namespace adit::gpu {

/// What the searchers derive their shapes from. None of them looks at a device's name.
struct Traits {
    std::string identity;  ///< Back end, model, driver and compiler: all that compiled code and tuning depend on.
    bool is_gpu = true;
    u32 nvidia_sm = 0;  ///< The compute capability, 90 for 9.0, where inline PTX may be used; otherwise 0.
    u32 compute_units = 0;
    u32 max_group_threads = 0;
    u64 max_shared_bytes = 0;  ///< For one work group.
    u64 max_buffer_bytes = 0;
    bool compiling_blocks = false;  ///< Whether the driver holds up launches while it compiles on another thread.
    bool divides_exactly = true;    ///< Whether a float division can be correctly rounded.
    u64 own_memory_bytes = 0;       ///< All that the card has. 0 where it uses the host's.
    /// What the device claims beside local memory, the likeliest first. Kernels with PTX need none.
    std::vector<Exchange> exchanges{};
    u32 least_sub_group_threads = 0;  ///< 0 unless a kernel can ask for its size of sub-group.
    /// Where the user holds `max_shared_bytes` below the device's own, that.
    std::optional<u64> unheld_shared_bytes{};

    Exchange exchange() const { return exchanges.empty() ? Exchange::local_memory : exchanges.front(); }

    /// The same device with local memory as its only way.
    Traits with_barriers() const {
        Traits traits = *this;
        traits.exchanges.clear();
        return traits;
    }
};

/// The text of one kernel, with what its compiler and its launches must know.
struct Source {
    std::string entry;
    std::string text;
    u32 threads = 0;             ///< In a work group.
    u32 max_registers = 0;       ///< For a thread on NVIDIA's cards; 0 leaves it to the compiler.
    u32 large_shared_bytes = 0;  ///< The size of the kernel's LARGE_SHARED object.
    /// Of the most shared memory that a multiprocessor can have, what CUDA should set aside. The rest is cache.
    std::optional<int> shared_percent{};
    Exchange exchange = Exchange::local_memory;
};

/// Device memory.
class Buffer {
public:
    virtual ~Buffer() = default;
};

/// Host memory that a device can write while the host goes on.
class Staging {
public:
    virtual ~Staging() = default;
    virtual std::span<u8> bytes() const = 0;
};

/// A compiled kernel, ready to launch.
class Kernel {
public:
    virtual ~Kernel() = default;
    /// What Device::load takes to make this kernel again.
    virtual Bytes binary() const = 0;
};

/// A point in a queue.
class Event {
public:
    virtual ~Event() = default;
    /// Whether all that was queued before it has ended. Never blocks. Throws Error if that work failed.
    virtual bool reached() = 0;
};

/// The end of a launch that the device has timed.
class TimedEvent : public Event {
public:
    /// How long the kernel ran. The event must have been reached.
    virtual std::chrono::nanoseconds duration() = 0;
};

using Argument = std::variant<const Buffer*, u32, u64>;

/// Runs its commands in order, and at the same time as other queues. Only write() and the destructor wait.
class Queue {
public:
    virtual ~Queue() = default;

    virtual void launch(const Kernel& kernel, u32 groups, std::span<const Argument> arguments) = 0;

    /// A launch and a mark() in one.
    virtual std::unique_ptr<TimedEvent> launch_timed(const Kernel& kernel, u32 groups,
                                                     std::span<const Argument> arguments) = 0;

    /// Copies to the start of a buffer and waits for that. Drivers may spin meanwhile, so call it on an idle queue.
    virtual void write(Buffer& buffer, ByteView bytes) = 0;

    /// Copies from the start of a buffer.
    virtual void read(const Buffer& buffer, u64 bytes, Staging& staging) = 0;
    virtual void zero_first_word(Buffer& buffer) = 0;

    /// Also sends the device whatever the driver has held back.
    virtual std::unique_ptr<Event> mark() = 0;
};

/// A card under CUDA or OpenCL. It outlives all that it makes. Failures are thrown as Error, and a lack of memory as
/// OutOfMemory. Any thread may call it, but a queue or a kernel is for one thread at a time.
class Device {
public:
    virtual ~Device() = default;

    virtual const Traits& traits() const = 0;

    /// The memory that can still be allocated: from the driver where it tells, and otherwise an estimate.
    virtual u64 free_bytes() = 0;

    virtual std::unique_ptr<Buffer> allocate(u64 bytes) = 0;
    virtual std::unique_ptr<Staging> allocate_staging(u64 bytes) = 0;
    virtual std::unique_ptr<Queue> make_queue() = 0;

    /// Whether the coming searches read single sectors of 32 bytes. A cache may otherwise fetch the neighbour of each.
    virtual void expect_small_reads(bool /*are_small*/) {}

    virtual std::unique_ptr<Kernel> build(const Source& source) = 0;
    virtual std::unique_ptr<Kernel> load(const Source& source, ByteView binary) = 0;
};

}  // namespace adit::gpu
