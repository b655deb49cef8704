#include "algo/ethash/rules.hpp"

#include "algo/ethash/hashimoto.hpp"
#include "core/error.hpp"
#include "hash/keccak.hpp"

namespace adit::ethash {
namespace {

class Rules final : public DatasetRules {
public:
    std::vector<Algorithm> rows() const override {
        // Etchash is Ethash in epoch 0.
        constexpr KnownAnswer answer{.height = 1,
                                     .nonce = 0x00000000ffffffff,
                                     .input = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
                                     .mix = "6cc1bc25d9c171778f4e33634ebbcd43d94ae60c786c2fa52c2fff83d7fffda0",
                                     .hash = "767bb91dc9ee6ba00f4a062664de78dffbf4eb9e2be72a26dd6a1c4560862b37"};
        return {
            {.name = "ethash",
             .parameters = Parameters{},
             .known_answer = answer,
             .block_seconds = 13,
             .todays_height = 15'000'000},
            {.name = "etchash",
             .parameters = Parameters{.doubling_height = 11'700'000},
             .known_answer = answer,
             .block_seconds = 13,
             .is_widely_mined = true,
             .todays_height = 24'984'988},
        };
    }

    Digest hash(const Work& work, u64 nonce, CacheStore& caches, const std::stop_token& stop) const override {
        const Epoch epoch = Epoch::of(work.table);
        return ethash::hash(*light_cache(caches, epoch, stop), epoch, work.header(), nonce);
    }

    Hash256 hash_from_mix(const Work& work, u64 nonce, const Hash256& mix) const override {
        const auto start = std::bit_cast<Item>(keccak::hash512(opening_message(work.header(), nonce)));
        return keccak::hash256(closing_message(start, mix));
    }

    Algorithm cut_down(const Algorithm& algorithm) const override {
        Algorithm small = algorithm;
        shrink(std::get<Parameters>(small.parameters));
        return small;
    }

private:
    const Parameters& dataset_of(const Algorithm& algorithm) const override { return algorithm.ethash(); }
};

}  // namespace

TableKey DatasetRules::table_at(const Algorithm& algorithm, u64 height) const {
    return epoch_at_height(dataset_of(algorithm), height).key();
}

std::optional<TableKey> DatasetRules::table_with_seed(const Algorithm& algorithm, const Hash256& seed) const {
    const std::optional<Epoch> epoch = epoch_with_seed(dataset_of(algorithm), seed);
    return epoch ? std::optional(epoch->key()) : std::nullopt;
}

Hash256 DatasetRules::seed_hash(const TableKey& table) const {
    return ethash::seed_hash(Epoch::of(table));
}

std::optional<u64> DatasetRules::next_table_height(const Work& work) const {
    const Parameters& chain = dataset_of(*work.algorithm);
    const u64 height = work.height.value_or(work.table.seed * chain.epoch_length);
    if (height / chain.epoch_length > chain.last_epoch) return std::nullopt;
    u64 first = (height / chain.epoch_length + 1) * chain.epoch_length;
    // The middle of a doubled epoch. At the doubling itself the number changes, by falling.
    if (epoch_number(chain, first) == epoch_number(chain, height)) first += chain.epoch_length;
    return epoch_number(chain, first) <= last_supported_epoch(chain) ? std::optional(first) : std::nullopt;
}

/// Nothing in a job says at which height its chain doubled its epochs, so a job from before our chain did is suspect.
std::string DatasetRules::doubtful_assumption(const Work& work) const {
    const Parameters& chain = dataset_of(*work.algorithm);
    const u64 first_height = work.table.seed * chain.epoch_length;
    if (chain.doubling_height == Parameters().doubling_height || first_height >= chain.doubling_height ||
        first_height == 0)
        return {};
    return fmt::format(
        "{} assumes Ethereum Classic, whose epochs doubled at height {}, and this job is from before that; a chain "
        "that doubled them earlier, as Mordor did, cannot be mined",
        work.algorithm->name, chain.doubling_height);
}

std::shared_ptr<const void> DatasetRules::build_cache(const TableKey& table, const std::stop_token& stop) const {
    return std::make_shared<const LightCache>(Epoch::of(table), stop);
}

void DatasetRules::shrink(Parameters& dataset) {
    dataset.cache_rows = {251, 0};
    dataset.dataset_pages = {1021, 0};
}

const FamilyRules& rules() {
    static const Rules instance;
    return instance;
}

}  // namespace adit::ethash
