#include "gpu/autolykos/kernel.hpp"
#include "gpu/card.hpp"
#include "gpu/cryptonight/searcher.hpp"
#include "gpu/dataset/searcher.hpp"
#include "gpu/discovery.hpp"
#include "gpu/ethash/kernel.hpp"
#include "gpu/fishhash/kernel.hpp"
#include "gpu/octopus/kernel.hpp"
#include "gpu/progpow/kernel.hpp"
#include "gpu/proven_searcher.hpp"

namespace adit::gpu {
namespace {

class GpuProcessor final : public Processor {
public:
    GpuProcessor(Adapter adapter, Options options, CacheStore& caches)
        : adapter_(std::move(adapter)), options_(std::move(options)), caches_(caches) {}

    const ProcessorInfo& info() const override { return adapter_.info; }

    std::unique_ptr<Searcher> make_searcher(const Algorithm& algorithm, Purpose purpose, Reporter& reporter) override {
        if (!card_) card_.emplace(adapter_.open(), options_);
        const auto make = [this, &algorithm, purpose, &reporter] {
            return family_searcher(algorithm, purpose, reporter);
        };
        return make_proven_searcher(make, *card_, caches_, reporter);
    }

    void reset() override { card_.reset(); }

private:
    std::unique_ptr<Searcher> family_searcher(const Algorithm& algorithm, Purpose purpose, Reporter& reporter) {
        card_->device().expect_small_reads(false);
        const auto with_dataset = [&](const DatasetKernel& kernel) {
            card_->device().expect_small_reads(kernel.entry_bytes <= 32);
            return make_dataset_searcher(kernel, *card_, algorithm, purpose, caches_, reporter);
        };
        // This layer's table of families.
        switch (algorithm.family()) {
            case Family::ethash:
                return with_dataset(ethash_kernel());
            case Family::progpow:
                return with_dataset(progpow_kernel());
            case Family::cryptonight:
                return make_cryptonight_searcher(*card_, algorithm, purpose, reporter);
            case Family::fishhash:
                return with_dataset(fishhash_kernel());
            case Family::autolykos:
                return with_dataset(autolykos_kernel());
            case Family::octopus:
                return with_dataset(octopus_kernel());
        }
        return nullptr;
    }

    Adapter adapter_;
    Options options_;
    CacheStore& caches_;
    std::optional<Card> card_;
};

}  // namespace

std::unique_ptr<Processor> make_processor(Adapter adapter, Options options, CacheStore& caches) {
    return std::make_unique<GpuProcessor>(std::move(adapter), std::move(options), caches);
}

}  // namespace adit::gpu
