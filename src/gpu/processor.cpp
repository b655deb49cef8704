#include "gpu/card.hpp"
#include "gpu/cryptonight/searcher.hpp"
#include "gpu/dataset/searcher.hpp"
#include "gpu/discovery.hpp"

namespace adit::gpu {
namespace {

class GpuProcessor final : public Processor {
public:
    GpuProcessor(Adapter adapter, Options options, ethash::CacheStore& caches)
        : adapter_(std::move(adapter)), options_(std::move(options)), caches_(caches) {}

    const ProcessorInfo& info() const override { return adapter_.info; }

    std::unique_ptr<Searcher> make_searcher(const Algorithm& algorithm, Purpose purpose, Reporter& reporter) override {
        if (!card_) card_.emplace(adapter_.open(), options_);
        if (algorithm.has_dataset()) return make_dataset_searcher(*card_, algorithm, purpose, caches_, reporter);
        return make_cryptonight_searcher(*card_, algorithm, purpose, reporter);
    }

    void reset() override { card_.reset(); }

private:
    Adapter adapter_;
    Options options_;
    ethash::CacheStore& caches_;
    std::optional<Card> card_;
};

}  // namespace

std::unique_ptr<Processor> make_processor(Adapter adapter, Options options, ethash::CacheStore& caches) {
    return std::make_unique<GpuProcessor>(std::move(adapter), std::move(options), caches);
}

}  // namespace adit::gpu
