#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "algo/digest.hpp"
#include "algo/work.hpp"
#include "core/target.hpp"

namespace adit {

/// Consecutive nonces. `first + count` never passes 2^64.
struct NonceRange {
    u64 first = 0;
    u64 count = 0;
};

/// A device's claim that a nonce's hash has top 64 bits within the target's.
struct Hit {
    u64 nonce = 0;
    Digest digest;
};

/// Where the search of one job draws its nonces and leaves its results. Any thread may call it.
class Feed {
public:
    virtual ~Feed() = default;

    /// Up to `count` nonces that nobody else is given. Fewer may come at any time; none means that the search is over.
    virtual NonceRange take(u64 count) = 0;

    /// May block while earlier hits wait for their check, so that an easy target slows the search and loses nothing.
    virtual void found(const Hit& hit) = 0;

    /// Counts hashes that were computed to the end, after their hits. The batch took `seconds` from start to finish.
    virtual void finished(u64 hashes, double seconds) = 0;
};

/// Hears what a searcher has to tell its user. It outlives the searcher, and any thread may call it.
class Reporter {
public:
    virtual ~Reporter() = default;

    /// A sentence for the log, without the device's name.
    virtual void note(std::string_view /*text*/) {}

    /// Whether it is trying out ways to search on the job itself, so that its rate is not yet the one that it will
    /// keep.
    virtual void tuning(bool /*is_under_way*/) {}

    /// Called often while a dataset is built, with the share that is done.
    virtual void dataset_progress(const TableKey& /*table*/, double /*fraction*/) {}

    /// `seconds` leaves out the light cache and compiling.
    virtual void dataset_built(const TableKey& /*table*/, double /*seconds*/) {}
};

/// Hashes one algorithm on one processor. One thread at a time calls it. It throws OutOfMemory when work does not fit,
/// after which smaller work can be prepared, and Error when the processor fails.
class Searcher {
public:
    virtual ~Searcher() = default;

    /// Makes ready what `work` needs: dataset, scratchpads, program. It costs nothing where the last work needed the
    /// same. Throws Cancelled if `stop` fires first.
    virtual void prepare(const Work& work, const std::stop_token& stop) = 0;

    /// Searches the prepared work until the feed runs dry, or until `stop` fires and then for at most about 50 ms.
    /// Every hit of every batch that it counts as finished has gone to the feed when it returns.
    virtual void search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) = 0;

    /// The digests of `attempts`, in order, from the code that searches. They all share memory and program number with
    /// the prepared work. Throws Cancelled if `stop` fires first.
    virtual std::vector<Digest> hash(std::span<const Attempt> attempts, const std::stop_token& stop) = 0;

    /// Starts to build, in the background and where there is room, what `next` will need beside the prepared work: the
    /// first work of the coming epoch. Unless it `is_near`, that is done only where much memory is to spare.
    virtual void prepare_ahead(const Work& /*next*/, bool /*is_near*/) {}

    /// The hashes a second that the processor would reach if the prepared work consisted only of what limits it, or
    /// nothing where that is not known. Measuring takes a few tenths of a second, and needs Purpose::search.
    virtual std::optional<double> measure_ceiling(const std::stop_token& /*stop*/) { return std::nullopt; }
};

}  // namespace adit
