#pragma once

#include <chrono>

#include "core/clock.hpp"
#include "cpu/batch.hpp"
#include "search/searcher.hpp"

namespace adit::cpu {

/// How many threads hash, and how many hashes each takes in step.
struct Shape {
    u32 threads = 1;
    u32 batch = 1;

    bool operator==(const Shape&) const = default;
};

/// Spreads a search or a list of attempts over threads, of which the caller's is one. Each family supplies the hashing.
class ThreadedSearcher : public Searcher {
public:
    void search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) final;
    std::vector<Digest> hash(std::span<const Attempt> attempts, const std::stop_token& stop) final;

protected:
    explicit ThreadedSearcher(const Shape& shape) : shape_(shape) {}

    const Shape& shape() const { return shape_; }

    /// How many hashes the next batch should have, up to the shape's. Any thread may ask, once work is prepared.
    virtual u32 batch_size() { return shape_.batch; }

    /// Hashes for thread number `thread`. Throws Cancelled if `stop` fires.
    virtual void hash_batch(u32 thread, Batch batch, const std::stop_token& stop) = 0;

    /// Lets a thread of a search do other work after it has hashed for `hashing_time`.
    virtual void after_batch(Clock::duration /*hashing_time*/, const std::stop_token& /*stop*/) {}

private:
    void search_on(u32 thread, const Work& work, const Target& target, Feed& feed, const std::stop_token& stop);

    Shape shape_;
};

}  // namespace adit::cpu
