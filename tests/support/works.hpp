#pragma once

#include <ostream>

#include "algo/digest.hpp"
#include "algo/ethash/epoch.hpp"
#include "search/samples.hpp"

namespace adit {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
inline void PrintTo(const Digest& digest, std::ostream* out) {
    *out << "hash " << to_hex(digest.hash) << " mix " << to_hex(digest.mix);
}

namespace test {

/// Ethash or KawPow work on a made-up epoch whose dataset is built in milliseconds. `header_byte` tells jobs apart.
inline Work small_work(std::string_view algorithm, u8 header_byte = 1, u64 height = 0, u32 dataset_pages = 1021) {
    Hash256 header;
    header.fill(header_byte);
    Work work = Work::from_header(find_algorithm(algorithm), header, height);
    work.table.cache_bytes = u64{251} * ethash::row_bytes;
    work.table.bytes = u64{dataset_pages} * ethash::page_bytes;
    return work;
}

/// Keep it alive as long as its Work.
inline Algorithm small_variant(const Algorithm& algorithm) {
    return algorithm.rules().cut_down(algorithm);
}

inline ethash::Epoch epoch_of(const Work& work) {
    return ethash::Epoch::of(work.table);
}

}  // namespace test
}  // namespace adit
