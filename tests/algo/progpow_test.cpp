#include <algorithm>
#include <set>

#include "algo/algorithm.hpp"
#include "algo/progpow/program.hpp"
#include "algo/progpow/random.hpp"
#include "support/property.hpp"

namespace adit::progpow {
namespace {

TEST(KawpowRandom, DrawsMarsagliasNumbers) {
    Kiss99<u32> random{362436069, 521288629, 123456789, 380116160};
    for (const u32 expected : {769445856U, 742012328U, 2121196314U, 2805620942U}) EXPECT_EQ(random.draw(), expected);
}

TEST(KawpowProgram, HasTheShapeThatKernelsRelyOn) {
    const Parameters& parameters = find_algorithm("kawpow").progpow();
    EXPECT_PROPERTY([&](u64 period) {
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
        RC_ASSERT(written.size() == parameters.registers);
    });
}

TEST(KawpowProgram, DependsOnAll64BitsOfThePeriod) {
    const Parameters& parameters = find_algorithm("kawpow").progpow();
    EXPECT_NE(generate_program(parameters, 5), generate_program(parameters, (u64{1} << 32) + 5));
}

}  // namespace
}  // namespace adit::progpow
