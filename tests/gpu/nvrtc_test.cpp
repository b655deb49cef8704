#include <set>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "gpu/autolykos/kernel.hpp"
#include "gpu/cryptonight/sources.hpp"
#include "gpu/cuda/compiler.hpp"
#include "gpu/ethash/kernel.hpp"
#include "gpu/fishhash/kernel.hpp"
#include "gpu/octopus/kernel.hpp"
#include "gpu/progpow/kernel.hpp"
#include "support/works.hpp"

namespace adit::test {
namespace {

/// Compiles for a card that need not be there: Turing, Hopper or Blackwell.
class Nvrtc : public testing::TestWithParam<u32> {
protected:
    static gpu::Traits card() {
        return {.nvidia_sm = GetParam(),
                .compute_units = 40,
                .max_group_threads = 1024,
                .max_shared_bytes = GetParam() == 90 ? 227_KiB : 64_KiB,
                .max_buffer_bytes = 80_GiB};
    }

    /// Variants share most stages, and each text is compiled once.
    void expect_compiles(const gpu::Source& source) {
        if (compiled_.insert(source.text).second) {
            EXPECT_GT(compiler_.compile(source, GetParam()).size(), 1000) << source.entry;
        }
    }

    void expect_dataset_family_compiles(std::string_view name, const gpu::DatasetKernel& kernel, u64 height,
                                        const gpu::Traits& traits) {
        const Work work = sample_work(find_algorithm(name), height);
        expect_compiles(kernel.recipe.source(work.table, traits));
        for (const gpu::Shape& shape : gpu::candidate_shapes(kernel, *work.algorithm, traits, {}))
            expect_compiles(kernel.source(*work.algorithm, work.program_number(), {work.table, traits}, shape, traits));
    }

    void expect_variant_compiles(const Algorithm& algorithm, const gpu::Traits& traits) {
        const gpu::StagePlan plan(algorithm.variant(), traits, {});
        for (size_t stage = 0; stage < gpu::stage_count; ++stage)
            expect_compiles(plan.source(static_cast<gpu::Stage>(stage), 1'806'260));
    }

    gpu::cuda::Compiler compiler_ = gpu::cuda::find_compilers(12).working.front();
    std::set<std::string> compiled_;
};

INSTANTIATE_TEST_SUITE_P(Cards, Nvrtc, testing::Values(75, 90, 120), testing::PrintToStringParamName());

TEST_P(Nvrtc, ReportsWhereATextIsWrong) {
    gpu::Source source = gpu::SourceBuilder(card(), "broken", 32).source();
    source.text += "KERNEL broken() { no_such_function(); }";
    EXPECT_THAT([&] { compiler_.compile(source, GetParam()); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("no_such_function")));
}

TEST_P(Nvrtc, CompilesEveryShapeAndVariant) {
    expect_dataset_family_compiles("ethash", gpu::ethash_kernel(), 61'410'000, card());
    expect_dataset_family_compiles("kawpow", gpu::progpow_kernel(), 4'125'009, card());
    for (const Algorithm& algorithm : algorithms())
        if (!algorithm.has_table()) expect_variant_compiles(algorithm, card());
}

// tools/kernel_limits.py compiles the branch with PTX.
TEST(NvrtcPortably, CompilesFishhashAutolykosAndOctopus) {
    const gpu::Traits traits{.max_group_threads = 1024, .max_shared_bytes = 48_KiB, .max_buffer_bytes = 80_GiB};
    const gpu::cuda::Compiler compiler = gpu::cuda::find_compilers(12).working.front();
    for (const auto& [name, kernel] : {std::pair{"fishhash", gpu::fishhash_kernel()},
                                       {"autolykos2", gpu::autolykos_kernel()},
                                       {"octopus", gpu::octopus_kernel()}}) {
        const Algorithm& algorithm = find_algorithm(name);
        const gpu::Shape shape = kernel.shapes(algorithm, traits).front();
        const gpu::Source source = kernel.source(algorithm, 0, {algorithm.table_at(0), traits}, shape, traits);
        EXPECT_GT(compiler.compile(source, 86).size(), 1000) << name;
    }
}

TEST_P(Nvrtc, GivesPtxForACardNewerThanItself) {
    const Bytes code = compiler_.compile(gpu::ethash_kernel().recipe.source(small_work("ethash").table, card()), 990);
    EXPECT_THAT(std::string(code.begin(), code.end()), testing::HasSubstr(".entry build_dataset"));
}

}  // namespace
}  // namespace adit::test
