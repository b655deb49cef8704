#include "algo/cache_store.hpp"

#include <future>

#include <gtest/gtest.h>

#include "algo/ethash/light_cache.hpp"
#include "core/error.hpp"
#include "support/eventually.hpp"

namespace adit::ethash {
namespace {

Epoch made_up_epoch(u32 number, u32 rows = 251) {
    return {.number = number, .seed_rounds = number, .cache_rows = rows, .dataset_pages = 1021, .parents = 256};
}

TEST(CacheStore, BuildsACacheOnceForAllThreads) {
    CacheStore store;
    const auto get = [&] { return light_cache(store, made_up_epoch(1, 20'011)); };
    std::array others{std::async(std::launch::async, get), std::async(std::launch::async, get)};
    const auto mine = get();
    for (auto& other : others) EXPECT_EQ(other.get(), mine);
}

TEST(CacheStore, KeepsTheLastTwoWhateverItsBudget) {
    CacheStore store(1);
    const std::weak_ptr first = light_cache(store, made_up_epoch(1));
    const std::weak_ptr second = light_cache(store, made_up_epoch(2));
    light_cache(store, made_up_epoch(1));
    light_cache(store, made_up_epoch(3));
    EXPECT_FALSE(first.expired());
    EXPECT_TRUE(second.expired());
}

TEST(CacheStore, WithinItsBudgetABuildWaitsForRoomAndOneTooLargeIsRefused) {
    CacheStore store(400 * row_bytes, CacheStore::within_budget);
    auto held = light_cache(store, made_up_epoch(1));
    auto waiting = std::async(std::launch::async, [&] { light_cache(store, made_up_epoch(2)); });
    for (u32 number = 10; number < 110; ++number)
        ASSERT_EQ(light_cache(store, made_up_epoch(number, 101))->rows().size(), 101U) << "one that fits goes ahead";
    EXPECT_EQ(waiting.wait_for(std::chrono::seconds(0)), std::future_status::timeout);
    held.reset();
    waiting.get();
    EXPECT_LE(store.held_bytes(), store.budget_bytes());
    EXPECT_THROW(light_cache(store, made_up_epoch(4, 401)), OutOfMemory);
}

TEST(CacheStore, ServesOtherEpochsDuringABuildThatCanBeStopped) {
    CacheStore store;
    const std::stop_source source;
    auto slow =
        std::async(std::launch::async, [&] { light_cache(store, made_up_epoch(1, 8'000'009), source.get_token()); });
    EXPECT_TRUE(test::eventually([&] { return store.held_bytes() > 0; }));
    EXPECT_EQ(light_cache(store, made_up_epoch(2))->rows().size(), 251U);
    source.request_stop();
    EXPECT_THROW(slow.get(), Cancelled);
}

TEST(CacheStore, BuildsAgainAfterACancelledBuild) {
    CacheStore store;
    const std::stop_source source;
    source.request_stop();
    EXPECT_THROW(light_cache(store, made_up_epoch(1), source.get_token()), Cancelled);
    EXPECT_EQ(light_cache(store, made_up_epoch(1))->item(5, 256), LightCache(made_up_epoch(1)).item(5, 256));
}

}  // namespace
}  // namespace adit::ethash
