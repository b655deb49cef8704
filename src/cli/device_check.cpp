#include "cli/device_check.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "engine/nonces.hpp"
#include "search/samples.hpp"

namespace adit::cli {
namespace {

/// Feeds a search one small space, from a start that splits it into two ranges of odd length, and keeps its results.
class RecordingFeed final : public Feed {
public:
    explicit RecordingFeed(const NonceSpace& space) : nonces_(space, 37) {}

    NonceRange take(u64 count) override { return nonces_.take(count); }

    void found(const Hit& hit) override {
        const std::scoped_lock lock(mutex_);
        hits.emplace(hit.nonce, hit.digest);
    }

    void finished(u64 count, double) override {
        const std::scoped_lock lock(mutex_);
        hashes += count;
    }

    std::multimap<u64, Digest> hits;
    u64 hashes = 0;

private:
    engine::NonceCounter nonces_;
    std::mutex mutex_;
};

void check_hashes(Searcher& searcher, const Work& prepared, Hasher& hasher, const std::stop_token& stop) {
    std::vector<Attempt> attempts;
    // The shortest blob, a usual one, the lengths around Keccak's blocks, and the longest that pools send.
    for (const size_t bytes : {43, 76, 135, 136, 137, 271, 272, 407})
        attempts.push_back({sample_work(*prepared.algorithm, *prepared.height, bytes, bytes),
                            bytes * 0x9e3779b97f4a7c15 & whole_nonce_space(prepared).free_mask()});
    const std::vector<Digest> digests = searcher.hash(attempts, stop);
    for (size_t i = 0; i < attempts.size(); ++i)
        if (digests.at(i) != hasher.hash(attempts[i].work, attempts[i].nonce, stop))
            throw Error("the hash of {} bytes with nonce {:x} is not the CPU's", attempts[i].work.input.size(),
                        attempts[i].nonce);
}

void check_search(Searcher& searcher, const Work& work, Hasher& hasher, const std::stop_token& stop) {
    const NonceSpace space{.prefix = 0xfedcba98ffffff80 & whole_nonce_space(work).free_mask(), .free_bits = 7};
    const Target target = Target::from_difficulty(3);
    RecordingFeed feed(space);
    searcher.search(work, target, feed, stop);
    throw_if_stopped(stop);
    if (feed.hashes != space.free_mask() + 1)
        throw Error("the search counted {} hashes for {} nonces", feed.hashes, space.free_mask() + 1);

    for (u64 i = 0; i <= space.free_mask(); ++i) {
        const u64 nonce = space.prefix + i;
        const Digest digest = hasher.hash(work, nonce, stop);
        if (!work.algorithm->meets(digest.hash, target)) continue;
        const auto hit = feed.hits.extract(nonce);
        if (!hit) throw Error("the search missed nonce {:x}", nonce);
        if (hit.mapped() != digest) throw Error("the search's hash of nonce {:x} is not the CPU's", nonce);
    }
    if (!feed.hits.empty()) throw Error("the search reported nonce {:x} wrongly or twice", feed.hits.begin()->first);
}

}  // namespace

void check_device(Processor& processor, const Algorithm& algorithm, Hasher& hasher, Reporter& reporter,
                  const std::stop_token& stop) {
    const Algorithm small = algorithm.rules().cut_down(algorithm);
    const std::unique_ptr<Searcher> searcher = processor.make_searcher(small, Purpose::search, reporter);
    // Where the program or the table changes every few blocks, the heights on both sides of a change.
    const u64 period = algorithm.facts().tables == Tables::by_height ? 1 : algorithm.program_period();
    const u64 first = std::max<u64>(period, 1) - 1;
    for (u64 height = first; height <= period; ++height) {
        const Work work = sample_work(small, height, 0);
        searcher->prepare(work, stop);
        check_hashes(*searcher, work, hasher, stop);
        check_search(*searcher, work, hasher, stop);
    }
}

}  // namespace adit::cli
