#pragma once

#include <stop_token>

#include "algo/progpow/reference.hpp"
#include "cpu/batch.hpp"
#include "cpu/ethash/dataset.hpp"

namespace adit::cpu {

/// With half as many the registers would fit a level 1 cache, but more reads in flight gain far more.
inline constexpr size_t progpow_batch = Dataset::max_items / 4;

/// Hashes ProgPoW for one thread, and keeps the table and the program that it used last.
class ProgpowHasher {
public:
    static constexpr size_t batch_size = progpow_batch;

    void hash(const Dataset& dataset, Batch batch, const std::stop_token& stop);

private:
    /// One register of every lane of every hash.
    struct alignas(64) Register : std::array<u32, progpow_batch * progpow::lanes> {};

    void prepare(const Dataset& dataset, const Work& work);
    template <size_t Width>
    void seed_registers(size_t hash, const progpow::Start& start);
    template <size_t Width>
    void run_round(u32 round, size_t count, const Dataset::Fetched& entries);
    Hash256 mix_hash(size_t hash) const;

    ethash::Epoch epoch_;
    progpow::Table table_{};
    std::string_view algorithm_name_;  ///< Not its address, which one cut-down row leaves to the next.
    u64 period_ = 0;
    progpow::Program program_;
    std::vector<Register> registers_;
};

}  // namespace adit::cpu
