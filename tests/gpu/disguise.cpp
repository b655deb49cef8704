#include "gpu/disguise.hpp"

#include <mutex>

#include <gtest/gtest.h>

#include "core/error.hpp"

namespace adit::test {
namespace {

/// Calls a member of `object` while no other thread is in the driver.
template <class Object, class Member, class... Args>
decltype(auto) in_turn(std::mutex& mutex, Object& object, Member member, Args&&... args) {
    const std::scoped_lock lock(mutex);
    return std::invoke(member, object, std::forward<Args>(args)...);
}

class DisguisedQueue final : public gpu::Queue {
public:
    DisguisedQueue(std::unique_ptr<Queue> queue, std::mutex& mutex) : queue_(std::move(queue)), mutex_(mutex) {}
    ~DisguisedQueue() override {
        const std::scoped_lock lock(mutex_);
        queue_.reset();
    }

    void launch(const gpu::Kernel& kernel, u32 groups, std::span<const gpu::Argument> arguments) override {
        in_turn(mutex_, queue_, &Queue::launch, kernel, groups, arguments);
    }
    std::unique_ptr<gpu::TimedEvent> launch_timed(const gpu::Kernel& kernel, u32 groups,
                                                  std::span<const gpu::Argument> arguments) override {
        return in_turn(mutex_, queue_, &Queue::launch_timed, kernel, groups, arguments);
    }
    void write(gpu::Buffer& buffer, ByteView bytes) override { in_turn(mutex_, queue_, &Queue::write, buffer, bytes); }
    void read(const gpu::Buffer& buffer, u64 bytes, gpu::Staging& staging) override {
        in_turn(mutex_, queue_, &Queue::read, buffer, bytes, staging);
    }
    void zero_first_word(gpu::Buffer& buffer) override { in_turn(mutex_, queue_, &Queue::zero_first_word, buffer); }
    std::unique_ptr<gpu::Event> mark() override { return in_turn(mutex_, queue_, &Queue::mark); }

private:
    std::unique_ptr<Queue> queue_;
    std::mutex& mutex_;
};

class DisguisedDevice final : public gpu::Device {
public:
    DisguisedDevice(std::unique_ptr<Device> device, const std::function<void(gpu::Traits&)>& change, u64 room_bytes,
                    std::function<void(gpu::Source&)> rewrite)
        : device_(std::move(device)),
          traits_(device_->traits()),
          room_bytes_(room_bytes),
          rewrite_(std::move(rewrite)) {
        change(traits_);
    }

    const gpu::Traits& traits() const override { return traits_; }
    u64 free_bytes() override { return device_->free_bytes(); }
    std::unique_ptr<gpu::Buffer> allocate(u64 bytes) override {
        EXPECT_LE(bytes, traits_.max_buffer_bytes);
        if (bytes > room_bytes_) throw OutOfMemory("no room");
        return in_turn(mutex_, device_, &Device::allocate, bytes);
    }
    std::unique_ptr<gpu::Staging> allocate_staging(u64 bytes) override {
        return in_turn(mutex_, device_, &Device::allocate_staging, bytes);
    }
    std::unique_ptr<gpu::Queue> make_queue() override {
        return std::make_unique<DisguisedQueue>(in_turn(mutex_, device_, &Device::make_queue), mutex_);
    }
    std::unique_ptr<gpu::Kernel> build(const gpu::Source& source) override {
        gpu::Source changed = source;
        if (rewrite_) rewrite_(changed);
        return in_turn(mutex_, device_, &Device::build, changed);
    }
    std::unique_ptr<gpu::Kernel> load(const gpu::Source& source, ByteView binary) override {
        return in_turn(mutex_, device_, &Device::load, source, binary);
    }

private:
    std::unique_ptr<Device> device_;
    gpu::Traits traits_;
    u64 room_bytes_;
    std::function<void(gpu::Source&)> rewrite_;
    std::mutex mutex_;
};

}  // namespace

gpu::Adapter with_traits(gpu::Adapter adapter, const std::function<void(gpu::Traits&)>& change, u64 room_bytes) {
    adapter.open = [=, open = adapter.open] {
        return std::make_unique<DisguisedDevice>(open(), change, room_bytes, nullptr);
    };
    return adapter;
}

gpu::Adapter with_sources(gpu::Adapter adapter, const std::function<void(gpu::Source&)>& change) {
    adapter.open = [=, open = adapter.open] {
        return std::make_unique<DisguisedDevice>(open(), [](gpu::Traits&) {}, ~u64{0}, change);
    };
    return adapter;
}

void replace_in(std::string& text, std::string_view old_text, std::string_view new_text) {
    if (const size_t place = text.find(old_text); place != std::string::npos)
        text.replace(place, old_text.size(), new_text);
}

}  // namespace adit::test
