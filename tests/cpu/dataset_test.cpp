#include "cpu/ethash/dataset.hpp"

#include "cpu/paths.hpp"
#include "cpu/simd.hpp"
#include "support/property.hpp"

namespace adit::cpu {
namespace {

TEST(Modulus, IsTheRemainder) {
    EXPECT_PROPERTY([](u32 n, u32 divisor) {
        RC_PRE(divisor > 0U);
        RC_ASSERT(Modulus(divisor).of(n) == n % divisor);
        RC_ASSERT(Modulus(divisor).of(~n) == ~n % divisor);
    });
}

TEST(Dataset, GivesTheSameItemsHoweverMuchIsBuilt) {
    const ethash::Epoch epoch = test::epoch_of(test::small_work("ethash"));
    CacheStore caches;
    const auto cache = light_cache(caches, epoch);
    const std::vector<u32> pages{1020, 0, 127, 128, 700, 3, 700, 1019, 511};
    for (const Features& features : test::feature_sets()) {
        Dataset dataset(epoch.key(), caches, features, {});
        EXPECT_EQ(dataset.build_part(), std::nullopt);
        dataset.allocate();
        double built = 0;
        for (std::optional<double> fraction = 0.0; fraction; fraction = dataset.build_part()) {
            built = *fraction;
            Dataset::Fetched fetched;
            dataset.fetch(pages, 2, fetched);
            for (size_t i = 0; i < 2 * pages.size(); ++i)
                ASSERT_EQ(load_vector<ethash::Item>(fetched.words[i / 2] + 16 * (i % 2)),
                          cache->item(2 * pages[i / 2] + i % 2, epoch.parents))
                    << features.describe() << " at " << built;
        }
        EXPECT_EQ(built, 1);
    }
}

}  // namespace
}  // namespace adit::cpu
