#pragma once

#include "judge/judge.hpp"
#include "support/reference.hpp"
#include "support/works.hpp"

namespace adit::test {

/// Work on the made-up epoch `number`, with light caches that differ from epoch to epoch.
inline Work work_of_epoch(std::string_view algorithm, u32 number) {
    Work work = small_work(algorithm);
    work.table.number = work.table.seed = number;
    return work;
}

/// A share that claims what `hasher` gives, at a target that it just meets.
inline judge::Submission true_share(Hasher& hasher, const Work& work, u64 nonce) {
    const Digest digest = hasher.hash(work, nonce, {});
    const Hash256 boundary = as_big_endian(digest.hash, work.algorithm->hash_order());
    return {{work, nonce}, {digest.mix, digest.hash}, Target(boundary)};
}

inline bool is_valid(const judge::Ruling& ruling) {
    return !ruling.failure && ruling.fault == Fault::none;
}

}  // namespace adit::test
