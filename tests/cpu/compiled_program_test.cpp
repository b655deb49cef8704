#include "cpu/cryptonight/compiled_program.hpp"

#include <fstream>

#include "support/property.hpp"

namespace adit::cpu {
namespace {

TEST(CompiledProgram, AgreesWithTheInterpreter) {
    for (const Features& features : {Features{}, Features::detect()}) {
        EXPECT_PROPERTY([&](u64 height, cryptonight::Registers expected) {
            cryptonight::Registers r = expected;
            cryptonight::run(cryptonight::generate_program(height), expected);
            CompiledProgram(height, features).run(r, r[4], r[5], r[6], r[7], r[8]);
            RC_ASSERT(r == expected);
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

}  // namespace
}  // namespace adit::cpu
