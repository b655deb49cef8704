#pragma once

#include "algo/job.hpp"

// Made-up work, for trying a searcher without a pool.
namespace adit {

/// Work shaped like a pool's. Different serial numbers give different inputs. Only a blob heeds `blob_bytes`.
inline Work sample_work(const Algorithm& algorithm, u64 height, u64 serial = 0, size_t blob_bytes = 76) {
    Bytes input(algorithm.input() == Input::blob ? blob_bytes : algorithm.facts().input_bytes);
    for (size_t i = 0; i < input.size(); ++i) input[i] = static_cast<u8>(151 * i + 7);
    store(input.data(), serial);
    return Work::from_input(algorithm, input, height);
}

inline NonceSpace whole_nonce_space(const Work& work) {
    return {.free_bits = work.algorithm->nonce_bits()};
}

}  // namespace adit
