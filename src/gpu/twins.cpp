#include "gpu/twins.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gpu/binary_store.hpp"
#include "gpu/device.hpp"

namespace adit::gpu {
namespace {

class Twin final : public Device {
public:
    Twin(std::unique_ptr<Device> device, std::shared_ptr<BinaryStore> binaries)
        : device_(std::move(device)), binaries_(std::move(binaries)) {}

    const Traits& traits() const override { return device_->traits(); }
    u64 free_bytes() override { return device_->free_bytes(); }
    std::unique_ptr<Buffer> allocate(u64 bytes) override { return device_->allocate(bytes); }
    std::unique_ptr<Staging> allocate_staging(u64 bytes) override { return device_->allocate_staging(bytes); }
    std::unique_ptr<Queue> make_queue() override { return device_->make_queue(); }
    std::unique_ptr<Kernel> load(const Source& source, ByteView binary) override {
        return device_->load(source, binary);
    }

    std::unique_ptr<Kernel> build(const Source& source) override {
        std::unique_ptr<Kernel> built;
        const auto binary = binaries_->get(fmt::format("{}\n{}", traits().identity, source.text), [&] {
            built = device_->build(source);
            return built->binary();
        });
        if (built) return built;
        try {
            return device_->load(source, *binary);
        } catch (const Error&) {
            return device_->build(source);  // Not every driver takes its own binaries back.
        }
    }

private:
    std::unique_ptr<Device> device_;
    std::shared_ptr<BinaryStore> binaries_;
};

}  // namespace

void let_twins_share_kernels(std::span<Adapter> adapters) {
    const auto binaries = std::make_shared<BinaryStore>();
    for (Adapter& adapter : adapters) {
        // A card that is alone of its kind is spared the binary, which some drivers take long to give.
        const auto is_alike = [&](const Adapter& other) {
            return other.info.compute_units == adapter.info.compute_units && other.info.driver == adapter.info.driver;
        };
        if (std::ranges::count_if(adapters, is_alike) > 1)
            adapter.open = [binaries, open = adapter.open] { return std::make_unique<Twin>(open(), binaries); };
    }
}

}  // namespace adit::gpu
