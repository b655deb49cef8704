#include "cpu/verifier.hpp"

#include "algo/reference.hpp"
#include "cpu/ethash.hpp"

namespace adit::cpu {

Digest Verifier::hash(const Work& work, u64 nonce, const std::stop_token& stop) {
    if (work.algorithm->family() != Family::ethash) return ReferenceHasher(caches_).hash(work, nonce, stop);
    Slot slot{.work = &work, .nonce = nonce};
    hash_ethash(Dataset(work.epoch, caches_.get(work.epoch, stop), Features::detect()), {&slot, 1}, stop);
    return slot.digest;
}

}  // namespace adit::cpu
