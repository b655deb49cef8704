#include "gpu/model_card.hpp"

#include <algorithm>

namespace adit::test {
namespace {

using Moment = std::chrono::time_point<gpu::Clock, gpu::Seconds>;

struct ModelKernel final : gpu::Kernel {
    explicit ModelKernel(gpu::Source text) : source(std::move(text)) {}
    Bytes binary() const override { return {1}; }
    gpu::Source source;
};

class ModelBuffer final : public gpu::Buffer {
public:
    ModelBuffer(u64 bytes, u64& free_bytes) : bytes_(bytes), free_bytes_(free_bytes) { free_bytes_ -= bytes_; }
    ~ModelBuffer() override { free_bytes_ += bytes_; }

private:
    u64 bytes_;
    u64& free_bytes_;
};

struct ModelStaging final : gpu::Staging {
    explicit ModelStaging(u64 size) : zeros(size) {}
    std::span<u8> bytes() const override { return zeros; }
    mutable Bytes zeros;
};

struct ModelEvent final : gpu::TimedEvent {
    ModelEvent(Moment moment, gpu::Seconds length) : end(moment), took(length) {}
    bool reached() override { return gpu::Clock::now() >= end; }
    std::chrono::nanoseconds duration() override { return std::chrono::round<std::chrono::nanoseconds>(took); }
    Moment end;
    gpu::Seconds took;
};

class ModelQueue final : public gpu::Queue {
public:
    ModelQueue(const ModelCard& card, Moment& card_end)
        : card_(card), end_(card.runs_queues_in_turn ? card_end : own_end_) {}

    void launch(const gpu::Kernel& kernel, u32 groups, std::span<const gpu::Argument> arguments) override {
        launch_timed(kernel, groups, arguments);
    }
    std::unique_ptr<gpu::TimedEvent> launch_timed(const gpu::Kernel& kernel, u32 groups,
                                                  std::span<const gpu::Argument> arguments) override {
        const gpu::Seconds took = card_.cost({static_cast<const ModelKernel&>(kernel).source, groups, arguments});
        end_ = std::max<Moment>(end_, gpu::Clock::now()) + took;
        return std::make_unique<ModelEvent>(end_, took);
    }
    void write(gpu::Buffer&, ByteView) override {}
    void read(const gpu::Buffer&, u64, gpu::Staging&) override {}
    void zero_first_word(gpu::Buffer&) override {}
    std::unique_ptr<gpu::Event> mark() override { return std::make_unique<ModelEvent>(end_, gpu::Seconds(0)); }

private:
    const ModelCard& card_;
    Moment own_end_;
    Moment& end_;
};

class ModelDevice final : public gpu::Device {
public:
    explicit ModelDevice(ModelCard card) : card_(std::move(card)) {}

    const gpu::Traits& traits() const override { return card_.traits; }
    u64 free_bytes() override { return card_.said_free_bytes; }
    std::unique_ptr<gpu::Buffer> allocate(u64 bytes) override {
        if (bytes > card_.real_free_bytes) throw OutOfMemory("the driver refuses");
        return std::make_unique<ModelBuffer>(bytes, card_.real_free_bytes);
    }
    std::unique_ptr<gpu::Staging> allocate_staging(u64 bytes) override { return std::make_unique<ModelStaging>(bytes); }
    std::unique_ptr<gpu::Queue> make_queue() override { return std::make_unique<ModelQueue>(card_, end_); }
    std::unique_ptr<gpu::Kernel> build(const gpu::Source& source) override { return load(source, {}); }
    std::unique_ptr<gpu::Kernel> load(const gpu::Source& source, ByteView) override {
        return std::make_unique<ModelKernel>(source);
    }

private:
    ModelCard card_;
    Moment end_;
};

}  // namespace

u64 ModelLaunch::constant(std::string_view name) const {
    const std::string line = fmt::format("#define {} ", name);
    const size_t place = source.text.find(line);
    if (place == std::string::npos) throw Error("{} does not define {}", source.entry, name);
    return std::stoull(source.text.substr(place + line.size(), 20));
}

gpu::Adapter ModelCard::adapter() const {
    return {.info = {.name = "Model", .backend = Backend::opencl, .is_gpu = true},
            .open = [card = *this] { return std::make_unique<ModelDevice>(card); }};
}

}  // namespace adit::test
