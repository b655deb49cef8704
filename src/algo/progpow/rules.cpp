#include "algo/progpow/rules.hpp"

#include "algo/ethash/rules.hpp"
#include "algo/progpow/reference.hpp"

namespace adit::progpow {
namespace {

class Rules final : public ethash::DatasetRules {
public:
    std::vector<Algorithm> rows() const override { return progpow::rows(); }

    Digest hash(const Work& work, u64 nonce, CacheStore& caches, const std::stop_token& stop) const override {
        const auto epoch = ethash::Epoch::of(work.table);
        return progpow::hash(work.algorithm->progpow(), *light_cache(caches, epoch, stop), epoch, work.program_number(),
                             work.header(), nonce);
    }

    Hash256 hash_from_mix(const Work& work, u64 nonce, const Hash256& mix) const override {
        return progpow::hash_from_mix(work.algorithm->progpow().frame, work.header(), nonce, mix);
    }

    u64 program_period(const Algorithm& algorithm) const override { return algorithm.progpow().period_length; }

    Algorithm cut_down(const Algorithm& algorithm) const override {
        Algorithm small = algorithm;
        shrink(std::get<Parameters>(small.parameters).dataset);
        return small;
    }

private:
    const ethash::Parameters& dataset_of(const Algorithm& algorithm) const override {
        return algorithm.progpow().dataset;
    }
};

}  // namespace

const FamilyRules& rules() {
    static const Rules instance;
    return instance;
}

}  // namespace adit::progpow
