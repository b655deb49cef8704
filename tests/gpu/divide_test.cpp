#include <bit>
#include <random>

#include "gpu/disguise.hpp"
#include "gpu/pace.hpp"
#include "gpu/rig.hpp"
#include "gpu/source_builder.hpp"

namespace adit::test {
namespace {

struct Division {
    float numerator;
    float denominator;
    float inverse;
};

TEST(GpuDivide, RoundsCorrectlyFromAnInverseThatIsUpToThreePlacesOff) {
    std::vector<Division> divisions;
    std::vector<float> quotients;
    std::mt19937 random(1);
    const auto any_float = [&](u32 least_exponent) {
        return std::bit_cast<float>(static_cast<u32>((random() & 0x807fffff) | (least_exponent + random() % 60) << 23));
    };
    for (u32 i = 0; i < 1 << 19; ++i) {
        // A denominator of all ones is the hardest for a correction, and a product is near a rounding's edge.
        float denominator = any_float(128);
        if (i % 4 == 0) denominator = std::bit_cast<float>(std::bit_cast<u32>(denominator) | (0x7fffff - i / 4 % 4));
        const std::array numerators{any_float(100) * denominator, 1.0F, any_float(110)};
        const float numerator = i % 1000 == 0 ? 0 : numerators.at(i % 3);
        divisions.push_back(
            {numerator, denominator, std::bit_cast<float>(std::bit_cast<u32>(1 / denominator) + i % 7 - 3)});
        quotients.push_back(numerator / denominator);
    }

    for (const auto& adapter : all_adapters()) {
        const auto device = adapter.open();
        gpu::Source source =
            gpu::SourceBuilder(device->traits(), "divide", 64).include("cryptonight/divide.cl").source();
        source.text += R"(KERNEL divide(GLOBAL const float* in, GLOBAL float* out) {
            out[global_id()] = round_quotient(in[3 * global_id()], in[3 * global_id() + 1], in[3 * global_id() + 2]);
        })";
        const auto kernel = device->build(source);
        const auto in = device->allocate(bytes_of(divisions).size());
        const auto out = device->allocate(bytes_of(quotients).size());
        const auto staging = device->allocate_staging(bytes_of(quotients).size());
        const auto queue = device->make_queue();
        queue->write(*in, bytes_of(divisions));
        queue->launch(*kernel, static_cast<u32>(divisions.size() / 64),
                      std::array<gpu::Argument, 2>{in.get(), out.get()});
        queue->read(*out, bytes_of(quotients).size(), *staging);
        gpu::drain(*queue);
        size_t wrong = 0;
        for (size_t i = 0; i < quotients.size(); ++i)
            wrong += load<float>(&staging->bytes()[i * sizeof(float)]) != quotients[i];
        EXPECT_EQ(wrong, 0);
    }
}

TEST(GpuDivide, LetsCnGpuRunWithoutTheDriversHelp) {
    const Algorithm small = small_variant(find_algorithm("cn/gpu"));
    for (const auto& adapter : all_adapters())
        Bench(with_traits(adapter, [](gpu::Traits& traits) { traits.divides_exactly = false; }), small,
              {.blocks = 2, .threads = 4, .portable_kernels = true})
            .expect_right_search(sample_work(small, 0), Target(), {0, 16});
}

}  // namespace
}  // namespace adit::test
