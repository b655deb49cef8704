#include "cpu/family.hpp"

#include "cpu/autolykos/hasher.hpp"
#include "cpu/cryptonight/searcher.hpp"
#include "cpu/ethash/hasher.hpp"
#include "cpu/fishhash/hasher.hpp"
#include "cpu/octopus/hasher.hpp"
#include "cpu/progpow/hasher.hpp"
#include "cpu/table_searcher.hpp"

namespace adit::cpu {

const FamilyCode& code_for(const Algorithm& algorithm) {
    static const std::array families{TableCode<Dataset, EthashHasher>::get(),
                                     TableCode<Dataset, ProgpowHasher>::get(),
                                     cryptonight_code(),
                                     TableCode<Dataset, FishhashHasher>::get(),
                                     TableCode<AutolykosTable, AutolykosHasher>::get(),
                                     TableCode<Dataset, OctopusHasher>::get()};
    static_assert(std::tuple_size_v<decltype(families)> == family_count);
    return families.at(static_cast<size_t>(algorithm.family()));
}

}  // namespace adit::cpu
