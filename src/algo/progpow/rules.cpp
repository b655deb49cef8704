#include "algo/progpow/rules.hpp"

#include "algo/ethash/rules.hpp"
#include "algo/progpow/reference.hpp"

namespace adit::progpow {
namespace {

class Rules final : public ethash::DatasetRules {
public:
    std::vector<Algorithm> rows() const override {
        return {
            {.name = "kawpow",
             .parameters = Parameters{.dataset = {.epoch_length = 7'500, .parents = 512},
                                      .period_length = 3,
                                      .registers = 32,
                                      .lookups = 11,
                                      .maths = 18,
                                      .tag = "rAVENCOINKAWPOW"},
             .known_answer = {.height = 3,
                              .nonce = 0x0123456789abcdef,
                              .input = "931534c0c145d0a99631a32025f23f88c67fc6b34a608a73d0410bc04cf7bdce",
                              .mix = "4a017f77fffc249bc3b950ba065bd94cbd44a62a58ffa5483d4f791e3af940a7",
                              .hash = "482b34ecb089cc1968a782d0ea39c5645b1b6686618e760ee5684c3f70378c46"},
             .block_seconds = 60,
             .is_widely_mined = true},
        };
    }

    Digest hash(const Work& work, u64 nonce, CacheStore& caches, const std::stop_token& stop) const override {
        const auto epoch = ethash::Epoch::of(work.table);
        return progpow::hash(work.algorithm->progpow(), *light_cache(caches, epoch, stop), epoch, work.program_number(),
                             work.header(), nonce);
    }

    Hash256 hash_from_mix(const Work& work, u64 nonce, const Hash256& mix) const override {
        const Parameters& parameters = work.algorithm->progpow();
        keccak::State800 state = opening_state(parameters, work.header(), nonce);
        keccak::permute(state);
        state = closing_state(parameters, load<Start>(bytes_of(state).data()), mix);
        keccak::permute(state);
        return load<Hash256>(bytes_of(state).data());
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
