#pragma once

#include "algo/job.hpp"

// Made-up work, for trying a searcher without a pool.
namespace adit {

/// Work shaped like a pool's. Different serial numbers give different inputs.
inline Work sample_work(const Algorithm& algorithm, u64 height, u64 serial = 0, size_t blob_bytes = 76) {
    Bytes input(algorithm.has_dataset() ? sizeof(Hash256) : blob_bytes);
    for (size_t i = 0; i < input.size(); ++i) input[i] = static_cast<u8>(151 * i + 7);
    store(input.data(), serial);
    if (algorithm.has_dataset()) return Work::from_header(algorithm, load<Hash256>(input.data()), height);
    return Work::from_blob(algorithm, std::move(input), height, cryptonight::usual_nonce_offset);
}

inline NonceSpace whole_nonce_space(const Work& work) {
    return {.free_bits = work.algorithm->has_dataset() ? 64U : 32U};
}

/// Ethash or KawPow work moved to a made-up epoch whose dataset is built in milliseconds.
inline Work on_small_epoch(Work work, u32 dataset_pages = 1021) {
    work.epoch.cache_rows = 251;
    work.epoch.dataset_pages = dataset_pages;
    return work;
}

/// A CryptoNight variant cut down to a hash of about a millisecond. Keep it alive as long as its Work.
inline Algorithm small_variant(const Algorithm& algorithm) {
    cryptonight::Variant variant = algorithm.variant();
    variant.addressed_bytes /= variant.scratchpad_bytes / 8192;
    variant.scratchpad_bytes = 8192;
    variant.iterations = variant.base == cryptonight::Base::gpu ? 64 : 1024;
    return {algorithm.name, variant};
}

}  // namespace adit
