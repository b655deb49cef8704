#include "algo/autolykos/rules.hpp"

#include <limits>

#include "algo/autolykos/reference.hpp"
#include "algo/work.hpp"

namespace adit::autolykos {
namespace {

class Rules final : public FamilyRules {
public:
    Rules()
        : FamilyRules({.has_mix = false,
                       .shares_claim_digest = false,
                       .equal_passes = false,
                       .dividend = Dividend::curve_order,
                       .tables = Tables::by_height,
                       .has_seed_hash = false,
                       .local_difficulty = 500'000'000}) {}

    std::vector<Algorithm> rows() const override {
        return {
            {.name = "autolykos2",
             .parameters = Parameters{},
             .known_answer = {.height = 614'399,
                              .nonce = 0x00000000ffffffff,
                              .input = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
                              .hash = "5490509c6bbd71e2488339a7c4c4f9d8c2e7040a6a4b2bee9237809e8e71a308"},
             .block_seconds = 120,
             .is_widely_mined = true,
             .todays_height = 1'950'000},
        };
    }

    Digest hash(const Work& work, u64 nonce, CacheStore&, const std::stop_token&) const override {
        return {.hash = autolykos::hash(Table::of(work.table), work.header(), nonce)};
    }

    std::string describe_memory(const Algorithm&) const override { return "table by height"; }

    Algorithm cut_down(const Algorithm& algorithm) const override {
        Algorithm small = algorithm;
        std::get<Parameters>(small.parameters).first_entries = 509;
        return small;
    }

    TableKey table_at(const Algorithm& algorithm, u64 height) const override {
        return Table::at(algorithm.autolykos(), height).key();
    }

    std::optional<u64> next_table_height(const Work& work) const override {
        const u64 next = work.table.number + 1;
        return next <= std::numeric_limits<u32>::max() ? std::optional(next) : std::nullopt;
    }
};

}  // namespace

const FamilyRules& rules() {
    static const Rules instance;
    return instance;
}

}  // namespace adit::autolykos
