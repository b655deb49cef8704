#pragma once

#include <ostream>

#include "algo/digest.hpp"
#include "algo/work.hpp"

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

}  // namespace test
}  // namespace adit
