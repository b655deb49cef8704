#include "gpu/rig.hpp"

#include <algorithm>

namespace adit::test {

std::vector<gpu::Adapter> all_adapters() {
    std::vector<gpu::Adapter> adapters = gpu::survey(Backend::cuda).adapters;
    const gpu::Survey opencl = gpu::survey(Backend::opencl);
    adapters.insert(adapters.end(), opencl.adapters.begin(), opencl.adapters.end());
    EXPECT_FALSE(adapters.empty()) << opencl.problem;
    return adapters;
}

NonceRange RangeFeed::take(u64 count) {
    if (on_take) on_take();
    const NonceRange piece{left_.first, std::min(count, left_.count)};
    left_ = {left_.first + piece.count, left_.count - piece.count};
    return piece;
}

void RangeFeed::found(const Hit& hit) {
    EXPECT_TRUE(hits.emplace(hit.nonce, hit.digest).second) << "nonce " << hit.nonce << " came twice";
}

Bench::Bench(const gpu::Adapter& adapter, const Algorithm& algorithm, const gpu::Options& options, Purpose purpose)
    : processor_(gpu::make_processor(adapter, options, caches_)),
      searcher_(processor_->make_searcher(algorithm, purpose, progress)) {}

void Bench::expect_right_hashes(const std::vector<Attempt>& attempts) {
    SCOPED_TRACE(name_of(processor_->info().backend));
    std::vector<Digest> expected;
    expected.reserve(attempts.size());
    for (const Attempt& attempt : attempts) expected.push_back(reference(attempt.work, attempt.nonce));
    searcher_->prepare(attempts.front().work, {});
    EXPECT_EQ(searcher_->hash(attempts, {}), expected);
}

void Bench::expect_right_search(const Work& work, const Target& target, NonceRange range) {
    SCOPED_TRACE(name_of(processor_->info().backend));
    std::map<u64, Digest> expected;
    for (u64 i = 0; i < range.count; ++i) {
        const Digest digest = reference(work, range.first + i);
        if (target.is_met_by(digest.hash, work.algorithm->hash_order())) expected.emplace(range.first + i, digest);
    }
    ASSERT_FALSE(expected.empty());

    RangeFeed feed(range);
    searcher_->prepare(work, {});
    searcher_->search(work, target, feed, {});
    EXPECT_EQ(feed.hits, expected);
    EXPECT_EQ(feed.finished_hashes, range.count);
}

RangeFeed Bench::stopped_search(const Work& work, NonceRange range, int last_take) {
    searcher_->prepare(work, {});
    std::stop_source stop;
    RangeFeed feed(range);
    feed.on_take = [stop, last_take, takes = 0]() mutable {
        if (++takes == last_take) stop.request_stop();
    };
    searcher_->search(work, Target(), feed, stop.get_token());
    return feed;
}

Bytes patterned_blob(size_t length, u8 seed) {
    Bytes blob(length);
    for (size_t i = 0; i < length; ++i) blob[i] = static_cast<u8>(seed + 1 + i * 37);
    return blob;
}

}  // namespace adit::test
