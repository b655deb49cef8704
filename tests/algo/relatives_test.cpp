// The rules and stages of FishHash, Autolykos and Octopus. Their vectors run in tests/cpu, which shares the costly
// light caches between the reference and the verifier.
#include <gmock/gmock.h>

#include "algo/autolykos/reference.hpp"
#include "algo/fault.hpp"
#include "algo/octopus/reference.hpp"
#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"

namespace adit {
namespace {

const Hash256 counting_header =
    parse_hash("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f", "header");

TEST(Autolykos, TheTableGrowsByFivePercentUntilItsCap) {
    const std::map<u64, u32> sizes{{0, 67'108'864},          {614'399, 67'108'864},      {614'400, 70'464'240},
                                   {1'331'200, 139'513'395}, {1'945'600, 250'545'015},   {1'996'799, 250'545'015},
                                   {2'048'000, 276'225'810}, {4'198'400, 2'143'944'600}, {0xffff'ffff, 2'143'944'600}};
    for (const auto& [height, entries] : sizes) {
        const TableKey key = find_algorithm("autolykos2").table_at(height);
        EXPECT_EQ(autolykos::Table::of(key), (autolykos::Table{static_cast<u32>(height), entries})) << height;
    }
}

TEST(Autolykos, EveryHeightHasATableOfItsOwnAndNoLightCache) {
    const Algorithm& algorithm = find_algorithm("autolykos2");
    const Work work = sample_work(algorithm, 1'950'000);
    EXPECT_EQ(work.next_table_height(), 1'950'001U);
    EXPECT_FALSE(work.shares_memory_with(sample_work(algorithm, 1'950'001)));
    EXPECT_EQ(sample_work(algorithm, 0xffff'ffff).next_table_height(), std::nullopt);
    EXPECT_EQ(work.table.describe(), "the dataset of height 1950000");
    CacheStore caches;
    EXPECT_EQ(caches.get(work.table), nullptr);
    EXPECT_TRUE(caches.has(work.table));
    EXPECT_EQ(to_hex(autolykos::entry(1'950'000, 0)),
              "0070c8332fb84e2bb273c23d79efe8d1a469b06af10a02bb0d2660945b1364a1");
}

TEST(Octopus, HasTheSizesOfItsChain) {
    const Algorithm& algorithm = find_algorithm("octopus");
    const auto sizes = [&](u64 height) {
        return std::pair(algorithm.table_at(height).cache_bytes, algorithm.table_at(height).bytes);
    };
    EXPECT_EQ(sizes(524'287), (std::pair<u64, u64>(16'776'896, 4'294'966'528)));
    EXPECT_EQ(sizes(524'288), (std::pair<u64, u64>(16'842'688, 4'311'744'256)));
    EXPECT_EQ(sizes(258'998'272), (std::pair<u64, u64>(49'149'248, 12'582'908'672)));
    EXPECT_EQ(sample_work(algorithm, 524'287).next_table_height(), 524'288U);
    EXPECT_EQ(sample_work(algorithm, u64{4095} * 524'288).next_table_height(), std::nullopt);
}

TEST(Octopus, StagesOfThePolynomial) {
    constexpr u64 nonce = 0x0123456789abcdef;
    const auto ends = [](const auto& all) { return std::array{all[0], all[1], all.back()}; };
    EXPECT_THAT(ends(octopus::points(counting_header)), testing::ElementsAre(193'549, 504'392, 189'523));
    EXPECT_THAT(ends(octopus::polynomial(counting_header, nonce)), testing::ElementsAre(317'600, 416'178, 20'737));
    EXPECT_THAT(ends(octopus::values(counting_header, nonce)), testing::ElementsAre(349'898, 354'743, 151'015));
    EXPECT_EQ(octopus::fold_values(octopus::values(counting_header, nonce)), 0x1594beb28471c279U);
}

TEST(Fishhash, BothMembersHaveOneDatasetForGood) {
    const Work work = sample_work(find_algorithm("fishhash"), 0);
    EXPECT_EQ(work.table, sample_work(find_algorithm("karlsenhashv2"), ~u64{0}).table);
    EXPECT_EQ(work.table.bytes, 4'831'835'776U);
    EXPECT_EQ(work.table.cache_bytes, 75'497'024U);
    EXPECT_EQ(work.next_table_height(), std::nullopt);
    EXPECT_EQ(work.table.describe(), "the dataset");
    EXPECT_FALSE(work.algorithm->needs_height());
}

TEST(Fishhash, EachMemberKeepsItsNonceInItsOwnWay) {
    const Bytes header(180, 0xee);
    const Attempt fish = Attempt::from_input(find_algorithm("fishhash"), header, 0x0102, std::nullopt);
    EXPECT_THAT(to_hex(fish.work.blob_with(fish.nonce)), testing::EndsWith("ee0000000000000102"));
    EXPECT_PROPERTY([](const std::array<u8, 80>& input) {
        const Attempt karlsen = Attempt::from_input(find_algorithm("karlsenhashv2"), input, 0, std::nullopt);
        RC_ASSERT(karlsen.nonce == load<u64>(&input[72]));
        RC_ASSERT(karlsen.work.blob_with(karlsen.nonce) == Bytes(input.begin(), input.end()));
        RC_ASSERT(karlsen.work.input == karlsen.work.blob_with(0));
    });
}

TEST(Relatives, EachChainComparesAHashWithItsTargetInItsOwnWay) {
    const auto passes = [](std::string_view name, const Hash256& hash, const Hash256& bound) {
        return find_fault(find_algorithm(name), {}, Target(bound), {.hash = hash}) == Fault::none;
    };
    const Hash256 one_first{1};
    const Hash256 one_last = as_big_endian(one_first, std::endian::little);
    EXPECT_TRUE(passes("fishhash", one_last, one_last));
    EXPECT_FALSE(passes("fishhash", one_first, one_last));
    EXPECT_TRUE(passes("karlsenhashv2", one_first, one_last));
    EXPECT_FALSE(passes("karlsenhashv2", one_last, one_last));
    for (const char* name : {"autolykos2", "octopus"}) {
        EXPECT_FALSE(passes(name, one_last, one_last)) << name;
        EXPECT_TRUE(passes(name, {}, one_last)) << name;
    }
    EXPECT_TRUE(passes("octopus", Target().boundary(), Target().boundary()));
}

TEST(Relatives, EveryVectorWithADifficultyMeetsIt) {
    size_t checked = 0;
    for (const test::Vector& vector : test::read_vectors("relatives.jsonl")) {
        if (!vector.has("difficulty")) continue;
        const Algorithm& algorithm = find_algorithm(vector.text("algo"));
        EXPECT_TRUE(algorithm.meets(vector.digest().hash, algorithm.target_for(vector.text("difficulty"))));
        ++checked;
    }
    EXPECT_GT(checked, 0U);
}

TEST(Relatives, NoSeedHashIsTakenForTheirs) {
    EXPECT_EQ(algorithm_fitting(400'000, Hash256{}), nullptr);
}

TEST(Relatives, LookAlikesAreRefusedWithWhatTheirChainMinesNow) {
    const std::map<std::string, std::string> advice{
        {"karlsenhash", "karlsenhashv2"}, {"blake3_ironfish", "fishhash"}, {"progpow-quai", "kawpow"}};
    for (const auto& entry : advice)
        EXPECT_THAT(test::message_of<InputError>([&] { find_algorithm(entry.first); }),
                    testing::EndsWith("now mined with " + entry.second));
}

}  // namespace
}  // namespace adit
