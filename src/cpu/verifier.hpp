#pragma once

#include <list>
#include <mutex>

#include "algo/cache_store.hpp"
#include "algo/hasher.hpp"
#include "cpu/batch.hpp"
#include "cpu/features.hpp"

namespace adit::cpu {

/// The Hasher that the engine, the local pool, `adit verify` and the library judge with.
class Verifier final : public Hasher {
public:
    /// `caches` outlives the verifier.
    explicit Verifier(CacheStore& caches, const Features& features = Features::detect());
    ~Verifier() override;

    Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) override;

    /// Hashes slots that share memory and program number in step, which is several times faster than one by one.
    void hash_in_step(Batch slots, const std::stop_token& stop);

    /// How many hashes of `algorithm` are computed in step. Fewer are slower each, and more are no quicker.
    static size_t step_for(const Algorithm& algorithm);

private:
    class Workspace;
    class Loan;

    CacheStore& caches_;
    Features features_;
    std::mutex mutex_;
    std::list<Workspace> idle_;  ///< As many as have ever been in use at once.
};

}  // namespace adit::cpu
