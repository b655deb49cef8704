#pragma once

#include <mutex>

#include "cpu/family.hpp"
#include "cpu/partial_table.hpp"
#include "cpu/threaded_searcher.hpp"

namespace adit::cpu {

/// Searches a family that reads a table. It hashes as soon as it can compute entries, and its threads build the table
/// between their batches.
class TableSearcher : public ThreadedSearcher {
public:
    void prepare(const Work& work, const std::stop_token& stop) final;

protected:
    TableSearcher(const SearcherParts& parts, size_t batch_size);

    const PartialTable& table() const { return *table_; }

private:
    virtual std::unique_ptr<PartialTable> open_table(const TableKey& key, CacheStore& caches, const Features& features,
                                                     const std::stop_token& stop) const = 0;

    void after_batch(Clock::duration hashing_time, const std::stop_token& stop) final;

    void allocate_table();
    void report_progress(double fraction);

    Purpose purpose_;
    Options options_;
    CacheStore& caches_;
    Reporter& reporter_;
    std::unique_ptr<PartialTable> table_;

    std::mutex progress_mutex_;
    double reported_fraction_ = 0;
    Clock::time_point build_start_;
};

/// The code of a family with a table. `Table` is a PartialTable that is made as in open_table(). `Hasher` serves one
/// thread: `hash(table, batch, stop)` takes up to its `batch_size` slots, and throws Cancelled if `stop` fires.
template <class Table, class Hasher>
class TableCode {
public:
    static FamilyCode get() {
        return {.step = [](const Algorithm&) { return Hasher::batch_size; },
                .make_hasher = [](CacheStore& caches, const Features& features) -> std::unique_ptr<BatchHasher> {
                    return std::make_unique<LightHasher>(caches, features);
                },
                .make_searcher = [](const SearcherParts& parts) -> std::unique_ptr<Searcher> {
                    return std::make_unique<FullSearcher>(parts);
                }};
    }

private:
    class LightHasher final : public BatchHasher {
    public:
        LightHasher(CacheStore& caches, const Features& features) : caches_(caches), features_(features) {}

        void hash(Batch batch, const std::stop_token& stop) override {
            hasher_.hash(Table(batch.front().work->table, caches_, features_, stop), batch, stop);
        }

    private:
        CacheStore& caches_;
        Features features_;
        Hasher hasher_;
    };

    class FullSearcher final : public TableSearcher {
    public:
        explicit FullSearcher(const SearcherParts& parts)
            : TableSearcher(parts, Hasher::batch_size), hashers_(shape().threads) {}

    private:
        std::unique_ptr<PartialTable> open_table(const TableKey& key, CacheStore& caches, const Features& features,
                                                 const std::stop_token& stop) const override {
            return std::make_unique<Table>(key, caches, features, stop);
        }

        void hash_batch(u32 thread, Batch batch, const std::stop_token& stop) override {
            hashers_[thread].hash(static_cast<const Table&>(table()), batch, stop);
        }

        std::vector<Hasher> hashers_;  ///< One for each thread.
    };
};

}  // namespace adit::cpu
