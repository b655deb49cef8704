// The known answers of Ethash, Etchash and KawPow. A light cache is the costly part, so a test does all that needs one.
#include <algorithm>
#include <sstream>

#include "algo/progpow/reference.hpp"
#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/reference.hpp"

namespace adit {
namespace {

/// `items` reads [{"index":0,"data":"22db..."},...].
void expect_items(const ethash::LightCache& cache, const ethash::Epoch& epoch, std::string items) {
    std::ranges::replace_if(items, [](char letter) { return std::isalnum(letter) == 0; }, ' ');
    std::istringstream words(items);
    std::string key;
    std::string data;
    size_t count = 0;
    for (u32 index = 0; words >> key >> index >> key >> data; ++count)
        EXPECT_EQ(to_hex(bytes_of(cache.item(index, epoch.parents))), data) << "item " << index;
    EXPECT_GT(count, 0U);
}

void expect_epoch(const test::Vector& line, const ethash::Epoch& epoch, const ethash::LightCache& cache) {
    EXPECT_EQ(epoch.number, line.number("epoch"));
    EXPECT_EQ(epoch.seed_rounds, line.number("seed_rounds"));
    EXPECT_EQ(to_hex(ethash::seed_hash(epoch)), line.text("seed"));
    EXPECT_EQ(epoch.cache_bytes(), line.number("cache_bytes"));
    EXPECT_EQ(epoch.dataset_bytes(), line.number("dataset_bytes"));
    EXPECT_EQ(to_hex(keccak::hash256(bytes_of(cache.rows()))), line.text("cache_keccak256"));
    expect_items(cache, epoch, line.text("items"));
    if (!line.has("table_keccak256")) return;
    EXPECT_EQ(to_hex(keccak::hash256(bytes_of(progpow::compute_table(cache, epoch)))), line.text("table_keccak256"));
}

void expect_answers_in_epochs(const std::function<bool(const TableKey&)>& wanted) {
    CacheStore caches(1_GiB);
    ReferenceHasher hasher(caches);
    test::expect_known_answers(hasher, "ethash.jsonl", [&](const Work& work) { return wanted(work.table); });
    size_t checked = 0;
    for (const test::Vector& line : test::read_vectors("ethash-stages.jsonl")) {
        if (line.text("kind") != "epoch" && line.text("kind") != "trace") continue;
        const auto epoch = ethash::Epoch::of(find_algorithm(line.text("algo")).table_at(line.number("height")));
        if (!wanted(epoch.key())) continue;
        ++checked;
        SCOPED_TRACE(line.line.substr(0, 80));
        if (line.text("kind") == "epoch")
            expect_epoch(line, epoch, *light_cache(caches, epoch));
        else
            EXPECT_EQ(hasher.hash(line.attempt().work, line.attempt().nonce, {}), line.digest());
    }
    EXPECT_GT(checked, 0U);
}

TEST(VectorFiles, AMissingOrEmptyOneIsAFailure) {
    EXPECT_THROW(test::read_vectors("no-such-file.jsonl"), Error);
    EXPECT_THROW(test::read_vector_file("/dev/null"), Error);
}

TEST(DatasetReference, EarlyEpochs) {
    expect_answers_in_epochs(test::is_early);
}

TEST(DatasetReference, SlowEpochsOfLiveChains) {
    expect_answers_in_epochs([](const TableKey& epoch) { return !test::is_early(epoch) && epoch.number < 1000; });
}

TEST(DatasetReference, SlowEpochsPast8GiB) {
    expect_answers_in_epochs([](const TableKey& epoch) { return epoch.number >= 1000; });
}

}  // namespace
}  // namespace adit
