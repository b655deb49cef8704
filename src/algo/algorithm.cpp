#include "algo/algorithm.hpp"

#include "algo/autolykos/rules.hpp"
#include "algo/cryptonight/rules.hpp"
#include "algo/ethash/rules.hpp"
#include "algo/fishhash/rules.hpp"
#include "algo/octopus/rules.hpp"
#include "algo/progpow/rules.hpp"
#include "core/error.hpp"

namespace adit {
namespace {

/// This layer's table of families, in Family's order.
const auto& families() {
    static const std::array table{&ethash::rules(),   &progpow::rules(),   &cryptonight::rules(),
                                  &fishhash::rules(), &autolykos::rules(), &octopus::rules()};
    static_assert(std::tuple_size_v<decltype(table)> == family_count);
    static_assert(std::variant_size_v<decltype(Algorithm::parameters)> == family_count);
    return table;
}

}  // namespace

const FamilyRules& rules_of(Family family) {
    return *families()[static_cast<size_t>(family)];
}

bool Algorithm::has_seed_at(u64 height, const Hash256& seed) const {
    try {
        return facts().has_seed_hash && rules().seed_hash(table_at(height)) == seed;
    } catch (const InputError&) {
        return false;
    }
}

bool Algorithm::meets(const Hash256& hash, const Target& target) const {
    // On every chain the easiest target admits all hashes.
    if (facts().equal_passes || target == Target()) return target.is_met_by(hash, hash_order());
    return as_big_endian(hash, hash_order()) < target.boundary();
}

std::span<const Algorithm> algorithms() {
    static const std::vector<Algorithm> rows = [] {
        std::vector<Algorithm> all;
        for (const FamilyRules* family : families()) std::ranges::copy(family->rows(), std::back_inserter(all));
        return all;
    }();
    return rows;
}

}  // namespace adit
