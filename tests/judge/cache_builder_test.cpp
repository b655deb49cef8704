#include "judge/cache_builder.hpp"

#include <gtest/gtest.h>

#include "core/threads.hpp"
#include "engine/fakes.hpp"
#include "judge/submissions.hpp"

namespace adit::judge {
namespace {

TEST(CacheBuilder, BuildsWhatThreadsRequestWhileTheyReadOtherEpochs) {
    const auto epoch = [](u32 number) { return test::work_of_epoch("ethash", number).table; };
    CacheStore caches;
    CacheBuilder look_ahead(caches);
    run_on_threads(8, {}, [&](u32 thread, const std::stop_token& stop) {
        look_ahead.request(epoch(10 + thread % 4));
        caches.get(epoch(thread), stop);
    });
    for (u32 number = 10; number < 14; ++number)
        EXPECT_TRUE(test::eventually([&] { return caches.has(epoch(number)); }));
}

TEST(CacheBuilder, LeavesAloneAnEpochThatIsFarOffOrHasNoRoom) {
    const TableKey marker = test::work_of_epoch("ethash", 9).table;
    for (const auto& [budget, height] : {std::pair{1_GiB, 29'749}, {32_MiB, 29'999}}) {
        CacheStore caches(budget);
        CacheBuilder look_ahead(caches);
        look_ahead.notice(sample_work(find_algorithm("ethash"), height));
        look_ahead.request(marker);  // Requests are served in order.
        EXPECT_TRUE(test::eventually([&] { return caches.has(marker); }));
        EXPECT_EQ(caches.held_bytes(), marker.cache_bytes);
    }
}

}  // namespace
}  // namespace adit::judge
