#include "cpu/family.hpp"

#include "cpu/cryptonight/searcher.hpp"
#include "cpu/ethash/hasher.hpp"
#include "cpu/ethash/searcher.hpp"
#include "cpu/progpow/hasher.hpp"

namespace adit::cpu {

const FamilyCode& code_for(const Algorithm& algorithm) {
    static const std::array families{dataset_code<EthashHasher>(), dataset_code<ProgpowHasher>(), cryptonight_code()};
    static_assert(std::tuple_size_v<decltype(families)> == family_count);
    return families.at(static_cast<size_t>(algorithm.family()));
}

}  // namespace adit::cpu
