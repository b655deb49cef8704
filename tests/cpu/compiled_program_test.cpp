#include "cpu/cryptonight/compiled_program.hpp"

#include <fstream>

#include <sys/prctl.h>

#include "support/property.hpp"

namespace adit::cpu {
namespace {

bool agrees_with_the_interpreter(const CompiledProgram& program, cryptonight::Registers r) {
    const auto [r0, r1, r2, r3] = program.run({r[0], r[1], r[2], r[3]}, r[4], r[5], r[6], r[7], r[8]);
    cryptonight::run(cryptonight::generate_program(program.height()), r);
    return std::array{r0, r1, r2, r3} == std::array{r[0], r[1], r[2], r[3]};
}

TEST(CompiledProgram, AgreesWithTheInterpreter) {
    for (const Features& features : {Features{}, Features::detect()}) {
        EXPECT_PROPERTY([&](u64 height, const cryptonight::Registers& r) {
            RC_ASSERT(agrees_with_the_interpreter(CompiledProgram(height, features), r));
        });
    }
}

TEST(CompiledProgram, IsMachineCodeOnlyWhereAllowedAndThenNotWritable) {
    EXPECT_FALSE(CompiledProgram(1, {}).is_machine_code());
    const CompiledProgram program(1, Features::detect());
    EXPECT_EQ(program.is_machine_code(), Features::detect().generated_code);
    std::ifstream maps("/proc/self/maps");
    ASSERT_TRUE(maps.is_open());
    for (std::string line; std::getline(maps, line);) EXPECT_EQ(line.find(" rwx"), std::string::npos) << line;
}

TEST(CompiledProgram, FallsBackToTheInterpreterWhereTheSystemRefusesCode) {
    // PR_SET_MDWE and PR_GET_MDWE of Linux 6.3, which older headers lack. The setting is final, so a child takes it.
    constexpr int set_deny_write_execute = 65;
    constexpr int get_deny_write_execute = 66;
    if (prctl(get_deny_write_execute, 0L, 0L, 0L, 0L) < 0)
        GTEST_SKIP() << "this kernel cannot refuse executable memory";
    const auto run_refused = [] {
        prctl(set_deny_write_execute, 1L, 0L, 0L, 0L);
        const CompiledProgram program(1, Features::detect());
        std::_Exit(!program.is_machine_code() && agrees_with_the_interpreter(program, {1, 2, 3, 4, 5, 6, 7, 8, 9}) ? 0
                                                                                                                   : 1);
    };
    EXPECT_EXIT(run_refused(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace adit::cpu
