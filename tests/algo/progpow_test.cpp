#include <algorithm>
#include <set>

#include "algo/algorithm.hpp"
#include "algo/progpow/program.hpp"
#include "algo/progpow/random.hpp"
#include "algo/progpow/rules.hpp"
#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace adit::progpow {
namespace {

TEST(ProgpowRandom, DrawsMarsagliasNumbers) {
    Kiss99<u32> random{362436069, 521288629, 123456789, 380116160};
    for (const u32 expected : {769445856U, 742012328U, 2121196314U, 2805620942U}) EXPECT_EQ(random.draw(), expected);
}

TEST(ProgpowProgram, HasTheShapeThatKernelsRelyOn) {
    EXPECT_PROPERTY([&](u64 period) {
        const Parameters parameters = rows().at(*rc::gen::inRange<size_t>(0, rows().size())).progpow();
        const Program program = generate_program(parameters, period);
        RC_ASSERT(program.size() == parameters.lookups + parameters.maths + 4);
        RC_ASSERT(std::ranges::count(program, Source::table, &Instruction::source) == i64{parameters.lookups});
        std::set<u32> written;
        for (size_t i = 0; i < program.size(); ++i) {
            const Instruction& step = program[i];
            RC_ASSERT((step.source == Source::entry) == (i + 4 >= program.size()));
            RC_ASSERT(u32{std::max({step.a, step.b, step.dst})} < parameters.registers);
            RC_ASSERT(step.rotation >= 1 && step.rotation <= 31);
            RC_ASSERT(step.source >= Source::table || step.a != step.b);
            written.insert(step.dst);
        }
        RC_ASSERT(written.size() + 1 >= std::min<size_t>(parameters.registers + 1, program.size()));
    });
}

TEST(ProgpowProgram, DependsOnAll64BitsOfThePeriod) {
    const Parameters& parameters = find_algorithm("kawpow").progpow();
    EXPECT_NE(generate_program(parameters, 5), generate_program(parameters, (u64{1} << 32) + 5));
}

TEST(ProgpowSiblings, GiveTheKnownAnswersOfEarlyEpochs) {
    CacheStore caches(1_GiB);
    ReferenceHasher hasher(caches);
    test::expect_known_answers(hasher, "progpow.jsonl", [](const Work& work) { return test::is_early(work.table); });
}

TEST(ProgpowSiblings, SlowlyGiveThoseOfLiveChains) {
    CacheStore caches(1_GiB);
    ReferenceHasher hasher(caches);
    test::expect_known_answers(hasher, "progpow.jsonl", [](const Work& work) { return !test::is_early(work.table); });
}

TEST(ProgpowSiblings, HaveTheirChainsSizesToday) {
    const auto sizes = [](std::string_view name) {
        const TableKey table = find_algorithm(name).table_at(find_algorithm(name).todays_height);
        return std::array{table.number, table.cache_bytes, table.bytes};
    };
    using Sizes = std::array<u64, 3>;
    EXPECT_EQ(sizes("firopow"), (Sizes{650, 101'973'824, 7'063'207'808}));
    EXPECT_EQ(sizes("evrprogpow"), (Sizes{181, 40'500'032, 4'739'562'368}));
    EXPECT_EQ(sizes("meowpow"), (Sizes{299, 173'539'136, 11'106'514'816}));
    EXPECT_EQ(sizes("progpowz"), (Sizes{133, 34'208'704, 2'189'426'048}));
    EXPECT_EQ(sizes("meraki"), (Sizes{46, 22'806'464, 1'459'615'616}));
}

TEST(Firopow, GoesBackToEpoch650AndStaysThere) {
    const Algorithm& firopow = find_algorithm("firopow");
    const auto next_after = [&](u64 height) { return Work::from_header(firopow, {}, height).next_table_height(); };
    EXPECT_EQ(firopow.table_at(1'205'099).bytes, 9'378'463'616);
    EXPECT_EQ(next_after(650 * 1'300), 651 * 1'300);
    EXPECT_EQ(next_after(1'205'099), 1'205'100);
    for (const u64 height : {u64{1'205'100}, u64{2'599'999}, ~u64{0}}) {
        EXPECT_EQ(firopow.table_at(height), firopow.table_at(650 * 1'300));
        EXPECT_EQ(next_after(height), std::nullopt);
    }
    const Algorithm& kawpow = find_algorithm("kawpow");
    EXPECT_FALSE(firopow.table_with_seed(kawpow.rules().seed_hash(kawpow.table_at(927 * 7'500))));
}

TEST(Meowpow, SharesNoDatasetWithKawpowAfterItsJumpAndKeepsToTheLimitOfSize) {
    const Algorithm& meowpow = find_algorithm("meowpow");
    const Algorithm& kawpow = find_algorithm("kawpow");
    EXPECT_EQ(meowpow.table_at(824'999), kawpow.table_at(824'999));
    EXPECT_FALSE(meowpow.table_at(825'000).shares_cache_with(kawpow.table_at(825'000)));
    EXPECT_FALSE(meowpow.table_at(825'000).shares_cache_with(kawpow.table_at(4 * 825'000)));
    EXPECT_EQ(Work::from_header(meowpow, {}, 1'023 * 7'500).next_table_height(), std::nullopt);
    EXPECT_THROW(meowpow.table_at(1'024 * 7'500), InputError);
}

}  // namespace
}  // namespace adit::progpow
