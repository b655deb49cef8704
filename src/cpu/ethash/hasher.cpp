#include "cpu/ethash/hasher.hpp"

#include "cpu/ethash/walk.hpp"

namespace adit::cpu {

void EthashHasher::hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) {
    walk_in_step<2>(
        dataset, batch, ethash::accesses, [&](size_t i) { return batch[i].nonce; }, [](size_t, u32) { return 0U; },
        ethash::fold, stop);
}

}  // namespace adit::cpu
