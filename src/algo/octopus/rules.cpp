#include "algo/octopus/rules.hpp"

#include "algo/octopus/reference.hpp"
#include "algo/work.hpp"

namespace adit::octopus {
namespace {

class Rules final : public FamilyRules {
public:
    Rules()
        : FamilyRules({.nonce_group = group,
                       .has_mix = false,
                       .shares_claim_digest = false,
                       .equal_passes = false,
                       .has_seed_hash = false}) {}

    std::vector<Algorithm> rows() const override {
        return {
            {.name = "octopus",
             .parameters = Parameters{},
             .known_answer = {.height = 2,
                              .nonce = 0x0123456789abcdef,
                              .input = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
                              .hash = "8290caea7eac954e6e468dbc38324bf2ac8ed19dd1cea1826d9cdb9f2fdbde50"},
             .block_seconds = 1,
             .is_widely_mined = true,
             .todays_height = 164'000'000},
        };
    }

    Digest hash(const Work& work, u64 nonce, CacheStore& caches, const std::stop_token& stop) const override {
        const auto epoch = ethash::Epoch::of(work.table);
        return {.hash = octopus::hash(*light_cache(caches, epoch, stop), epoch, work.header(), nonce)};
    }

    std::string describe_memory(const Algorithm&) const override { return "dataset by epoch"; }

    Algorithm cut_down(const Algorithm& algorithm) const override {
        Algorithm small = algorithm;
        ethash::Parameters& dataset = std::get<Parameters>(small.parameters).dataset;
        dataset.cache_rows = {251, 0};
        dataset.dataset_pages = {509, 0};
        return small;
    }

    /// The dataset is one of Ethash's, and is made by that family.
    TableKey table_at(const Algorithm& algorithm, u64 height) const override {
        ethash::Epoch epoch = epoch_at_height(algorithm.octopus().dataset, height);
        epoch.dataset_pages *= page_bytes / ethash::page_bytes;
        return epoch.key();
    }

    std::optional<u64> next_table_height(const Work& work) const override {
        if (work.table.number == ethash::max_epoch) return std::nullopt;
        return (work.table.number + 1) * work.algorithm->octopus().dataset.epoch_length;
    }
};

}  // namespace

const FamilyRules& rules() {
    static const Rules instance;
    return instance;
}

}  // namespace adit::octopus
