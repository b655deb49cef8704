// Writes the text of every hot kernel, as each model of card would get it, for tools/kernel_limits.py to compile.
// It takes a folder, and prints a line for each file.

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>

#include "gpu/autolykos/kernel.hpp"
#include "gpu/cryptonight/sources.hpp"
#include "gpu/ethash/kernel.hpp"
#include "gpu/fishhash/kernel.hpp"
#include "gpu/octopus/kernel.hpp"
#include "gpu/progpow/kernel.hpp"
#include "search/samples.hpp"

namespace adit::gpu {
namespace {

std::vector<Traits> models() {
    const auto geforce = [](u32 sm, u64 shared_bytes) {
        return Traits{.identity = fmt::format("sm_{}", sm),
                      .nvidia_sm = sm,
                      .max_group_threads = 1024,
                      .max_shared_bytes = shared_bytes,
                      .max_buffer_bytes = 8_GiB};
    };
    // Their drivers cap a buffer at about 4 GiB, so the dataset lies in two.
    const auto other = [](const char* name, u32 threads, Exchange exchange) {
        return Traits{.identity = name,
                      .max_group_threads = threads,
                      .max_shared_bytes = 64_KiB,
                      .max_buffer_bytes = 4000_MiB,
                      .exchanges = {exchange},
                      .least_sub_group_threads = 8};
    };
    std::vector all{geforce(61, 48_KiB), geforce(75, 64_KiB), geforce(86, 99_KiB), geforce(89, 99_KiB),
                    geforce(120, 99_KiB)};
    for (const char* name : {"gfx803", "gfx906", "gfx1030", "gfx1100", "gfx1201"})
        all.push_back(other(name, 256, Exchange::wavefront));
    all.push_back(other("dg2", 1024, Exchange::intel_sub_group));
    return all;
}

class Writer {
public:
    Writer(std::filesystem::path folder, Traits traits) : folder_(std::move(folder)), traits_(std::move(traits)) {}

    void write_dataset_family(std::string_view name, const DatasetKernel& kernel, u64 height) {
        const Work work = sample_work(find_algorithm(name), height);
        const DatasetLayout layout(work.table, traits_);
        if (recipes_.insert(&kernel.recipe).second) write(name, kernel.recipe.source(work.table, traits_));
        for (const Shape& shape : candidate_shapes(kernel, *work.algorithm, traits_, {}))
            write(name, kernel.source(*work.algorithm, work.program_number(), layout, shape, traits_));
    }

    /// As an 8 GB card has it once the table has grown past that.
    void write_autolykos_in_part() {
        const Algorithm& algorithm = find_algorithm("autolykos2");
        const DatasetLayout layout(algorithm.table_at(2'000'000), traits_, 7680_MiB);
        const Shape shape = candidate_shapes(autolykos_kernel(), algorithm, traits_, {}).front();
        write("autolykos-part", autolykos_kernel().source(algorithm, 0, layout, shape, traits_));
    }

    void write_variant(std::string_view name, std::initializer_list<Stage> stages) {
        const StagePlan plan(find_algorithm(name).variant(), traits_, {});
        for (const Stage stage : stages) write(name, plan.source(stage, 1'806'260));
    }

private:
    void write(std::string_view algorithm, const Source& source) {
        const std::filesystem::path path = folder_ / fmt::format("{}-{}.cl", traits_.identity, ++files_);
        std::ofstream(path) << source.text;
        const bool has_barriers = traits_.nvidia_sm == 0 && source.exchange != traits_.exchange() &&
                                  source.text.find("#define TEAM_LANES") != std::string::npos;
        fmt::print("{} {} {} {} {} {} {} {}\n", path.filename().string(), traits_.identity, algorithm, source.entry,
                   source.threads, source.max_registers, source.large_shared_bytes, has_barriers ? "fallback" : "main");
    }

    std::filesystem::path folder_;
    Traits traits_;
    std::set<const DatasetRecipe*> recipes_;  ///< Those that have been written.
    int files_ = 0;
};

void write_all(const std::filesystem::path& folder) {
    for (const Traits& traits : models()) {
        Writer writer(folder, traits);
        writer.write_dataset_family("ethash", ethash_kernel(), 15'000'000);
        writer.write_dataset_family("kawpow", progpow_kernel(), 4'461'663);
        // The other siblings differ from these two by a few steps.
        writer.write_dataset_family("meowpow", progpow_kernel(), 2'244'000);
        writer.write_dataset_family("fishhash", fishhash_kernel(), 0);
        writer.write_dataset_family("autolykos2", autolykos_kernel(), 1'950'000);
        writer.write_autolykos_in_part();
        writer.write_dataset_family("octopus", octopus_kernel(), 164'000'000);
        for (const char* name : {"cn/0", "cn-heavy/tube"})
            writer.write_variant(name, {Stage::fill, Stage::loop, Stage::absorb});
        for (const char* name : {"cn/ccx", "cn/2", "cn/r"}) writer.write_variant(name, {Stage::loop});
        writer.write_variant("cn/gpu", {Stage::fill, Stage::loop});
    }
}

}  // namespace
}  // namespace adit::gpu

int main(int argc, char** argv) try {
    if (argc != 2) return 2;
    adit::gpu::write_all(argv[1]);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
