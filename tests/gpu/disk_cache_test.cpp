#include "gpu/disk_cache.hpp"

#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "gpu/card.hpp"
#include "gpu/disguise.hpp"
#include "gpu/rig.hpp"
#include "os/process.hpp"

namespace adit::test {
namespace {

namespace fs = std::filesystem;

class GpuDiskCache : public testing::Test {
protected:
    void TearDown() override { fs::remove_all(folder); }

    std::vector<fs::path> files() const { return {fs::directory_iterator(folder), fs::directory_iterator()}; }

    const fs::path folder = fs::temp_directory_path() / fmt::format("adit-cache-test-{}", getpid());
};

TEST_F(GpuDiskCache, ReturnsWhatWasWrittenUnderThatKeyOnly) {
    gpu::DiskCache(folder).write("key", patterned_blob(100));
    EXPECT_EQ(gpu::DiskCache(folder).read("key"), patterned_blob(100));
    EXPECT_EQ(gpu::DiskCache(folder).read("other"), std::nullopt);
}

TEST_F(GpuDiskCache, IgnoresADamagedOrShortenedFile) {
    const gpu::DiskCache cache(folder);
    cache.write("key", patterned_blob(100));
    std::fstream(files().at(0), std::ios::in | std::ios::out) << "damage";
    EXPECT_EQ(cache.read("key"), std::nullopt);
    fs::resize_file(files().at(0), 5);
    EXPECT_EQ(cache.read("key"), std::nullopt);
}

TEST_F(GpuDiskCache, KeepsNothingWhereItCannotWrite) {
    std::ofstream(folder) << "a file where the folder should be";
    const gpu::DiskCache cache(folder / "adit");
    cache.write("key", patterned_blob(100));
    EXPECT_EQ(cache.read("key"), std::nullopt);
}

TEST_F(GpuDiskCache, StaysWithinItsLimitAndLeavesOtherFilesAlone) {
    const gpu::DiskCache cache(folder, 1000);
    fs::create_directories(folder);
    std::ofstream(folder / "notes.txt") << std::string(2000, 'x');
    for (int i = 0; i < 20; ++i) cache.write(std::to_string(i), patterned_blob(200));
    EXPECT_EQ(files().size(), 4 + 1);
    EXPECT_TRUE(exists(folder / "notes.txt"));
}

TEST_F(GpuDiskCache, SlowTuningForCutDownWorkIsNotTakenForLargerWork) {
    const auto card = with_traits(all_adapters().back(), [](gpu::Traits& traits) { traits.is_gpu = true; });
    const auto tunings_after = [&](const Work& work) {
        Bench(card, *work.algorithm, {.queues = 2, .memory_limit_bytes = 1_MiB, .cache_directory = folder})
            .searcher()
            .prepare(work, {});
        constexpr size_t tuning_bytes = sizeof(gpu::Tuning) + sizeof(u64) + sizeof(Hash256);
        return std::ranges::count(files(), tuning_bytes, [](const fs::path& file) { return fs::file_size(file); });
    };
    EXPECT_EQ(tunings_after(small_work("ethash", 1, 0, 1021)), 1);
    EXPECT_EQ(tunings_after(small_work("ethash", 1, 0, 4093)), 2);

    Algorithm variant = small_variant(find_algorithm("cn/0"));
    EXPECT_EQ(tunings_after(Work::from_blob(variant, patterned_blob(76), {}, 39)), 3);
    std::get<cryptonight::Variant>(variant.parameters).scratchpad_bytes *= 2;
    EXPECT_EQ(tunings_after(Work::from_blob(variant, patterned_blob(76), {}, 39)), 4);
}

TEST_F(GpuDiskCache, KernelsFromItHashRight) {
    const Work work = small_work("ethash");
    for (const auto& adapter : all_adapters())
        for (int run = 0; run < 2; ++run)
            Bench(adapter, *work.algorithm, {.cache_directory = folder}, Purpose::hash)
                .expect_right_hashes({{work, 1}});
    EXPECT_EQ(files().size(), 2 * all_adapters().size());
}

}  // namespace
}  // namespace adit::test
