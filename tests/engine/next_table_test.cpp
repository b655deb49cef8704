#include "engine/fixture.hpp"

namespace adit::engine {
namespace {

Work work_at(std::string_view algorithm, u64 height) {
    return Work::from_header(find_algorithm(algorithm), {}, height);
}

Work without_height(Work work) {
    work.height.reset();
    return work;
}

std::optional<u64> height_after(const Work& work) {
    const std::optional<NextTable> next = next_table_after(work);
    if (!next) return std::nullopt;
    EXPECT_EQ(next->is_near, work.height.has_value());
    EXPECT_EQ(next->first_work, work_at(work.algorithm->name, *next->first_work.height));
    return next->first_work.height;
}

TEST(NextTable, ComesIntoViewInTheLastMinutes) {
    EXPECT_FALSE(height_after(work_at("ethash", 29'975)));
    EXPECT_EQ(height_after(work_at("ethash", 29'976)), 30'000U);
    EXPECT_FALSE(height_after(work_at("ethash", 30'000)));
    EXPECT_FALSE(height_after(work_at("kawpow", 14'993)));
    EXPECT_EQ(height_after(work_at("kawpow", 14'999)), 15'000U);
    EXPECT_FALSE(height_after(work_at("ethash", u64{30'000} * (ethash::max_epoch + 1) - 1)));
    EXPECT_FALSE(height_after(sample_work(find_algorithm("cn/r"), 29'999)));
}

TEST(NextTable, FollowsTheDoublingOfEtchash) {
    EXPECT_EQ(height_after(work_at("etchash", 11'699'999)), 11'700'000U);
    EXPECT_FALSE(height_after(work_at("etchash", 11'729'999)));
    EXPECT_EQ(height_after(work_at("etchash", 11'759'999)), 11'760'000U);
    EXPECT_EQ(height_after(without_height(work_at("etchash", 11'670'000))), 11'700'000U);
    EXPECT_EQ(height_after(without_height(work_at("etchash", 11'740'000))), 11'760'000U);
}

TEST_F(EngineTest, PreparesForTheNextTableOnceAHeight) {
    CacheStore caches;
    policy = {.caches = &caches};
    test::Rigging& rigging = add_device();
    start(nullptr);
    const auto calls_after = [&](const Work& work) {
        turn_to(work, rigging);
        return rigging.calls_ahead.load();
    };
    EXPECT_EQ(calls_after(work_at("kawpow", 7000)), 0);
    EXPECT_EQ(caches.held_bytes(), 0U);
    EXPECT_EQ(calls_after(work_at("kawpow", 7498)), 1);
    EXPECT_EQ(calls_after(work_at("kawpow", 7498)), 1);
    EXPECT_EQ(calls_after(work_at("kawpow", 7499)), 2);
    EXPECT_EQ(rigging.height_ahead, 7500U);
    EXPECT_TRUE(rigging.ahead_is_near);
    EXPECT_TRUE(eventually([&] { return caches.has(work_at("kawpow", 7500).table); }));
    EXPECT_EQ(calls_after(without_height(work_at("ethash", 0))), 3);
    EXPECT_FALSE(rigging.ahead_is_near);
    engine.reset();
}

}  // namespace
}  // namespace adit::engine
