// Twelve cards on a small host.
#include <set>

#include <unistd.h>

#include "os/system_files.hpp"
#include "rig/mock_rig.hpp"
#include "support/eventually.hpp"

namespace adit::test {
namespace {

/// Six cards each of two models, under CUDA and OpenCL.
std::vector<Model> two_sixes() {
    std::vector<Model> models(6, rtx3070);
    models.resize(12, rx6600);
    return models;
}

void expect_no_compile_twice(const MockRig& rig, size_t at_least) {
    const std::vector<std::string> compiles = rig.events("compile");
    EXPECT_GE(compiles.size(), at_least);
    EXPECT_EQ(compiles.size(), std::set(compiles.begin(), compiles.end()).size());
}

TEST(MockTwins, CompileEachStageOfCryptoNightOnce) {
    for (const char* cache : {"-v", "--no-cache"}) {
        const MockRig rig(two_sixes());
        rig.write("compile-seconds", "0.02");
        const cli::LocalPool pool("-a cn/0");
        const auto miner = rig.start(fmt::format("-a cn/0 -o {} -u test --batch 64 {}", pool.address(), cache));
        // A mock card then fails the known-answer test.
        for (int card = 0; card < 12; ++card)
            ASSERT_TRUE(miner->shows(fmt::format("GPU {}: 64 hashes in flight", card))) << miner->output();
        expect_no_compile_twice(rig, 2 * 5);
    }
}

TEST(MockTwins, CompileEachPeriodOfKawPowOnce) {
    const MockRig rig(two_sixes());
    rig.write("compile-seconds", "0.02");
    rig.write("work", "kawpow 0");
    const cli::LocalPool pool("-a kawpow --job-interval 0");
    const auto miner = rig.start(fmt::format("-a kawpow -o {} -u test --no-cache", pool.address()));
    ASSERT_TRUE(eventually([&] { return occurrences(miner->output(), "passed the known-answer test") == 12; }))
        << miner->output();
    // The dataset's kernel, and this period's and the next ones'.
    expect_no_compile_twice(rig, 2 * 3);
}

TEST(MockTwins, WaitForNoCompilerAtFirosBlocks) {
    const MockRig rig(two_sixes());
    rig.write("compile-seconds", "0.3");
    rig.write("work", "firopow 0");
    const auto bench = rig.start(
        "bench -a firopow --height 0 --block-threads 128 --warm-up 2 --seconds 3 "
        "--job-interval 1.5 --jobs-per-height 1 --json");
    ASSERT_EQ(bench->wait(), 0) << bench->output();
    const std::string output = bench->output();
    const std::string_view key = R"("longest_pause_seconds":)";
    std::vector<double> pauses;
    for (size_t at = output.find(key); at != std::string::npos; at = output.find(key, at + 1))
        pauses.push_back(std::stod(output.substr(at + key.size(), 30)));
    ASSERT_EQ(pauses.size(), 12) << output;
    fmt::print("The longest pause of twelve cards: {:.1f} ms\n", 1000 * std::ranges::max(pauses));
    EXPECT_GT(std::ranges::min(pauses), 0) << "no block came";
    EXPECT_LT(std::ranges::max(pauses), 0.2);
}

/// What adit takes, with nothing cached, until all its cards mine KawPow's epoch 596.
class Start {
public:
    static constexpr u64 height = 596 * 7500 + 100;

    Start(size_t cards, const cli::LocalPool& pool) : cards_(cards), rig_(std::vector(cards, rtx3070)) {
        rig_.write("compile-seconds", "0.5");
        rig_.write("work", fmt::format("kawpow {}", height));
        miner_ = rig_.start(fmt::format("-a kawpow -o {} -u test", pool.address()));
    }

    /// Once it holds, the figures are in and the miner has been ended.
    bool is_over() {
        if (!miner_) return true;
        if (occurrences(miner_->output(), "passed the known-answer test") < cards_) return false;
        clockid_t clock = 0;
        timespec time{};
        EXPECT_EQ(clock_getcpuclockid(miner_->id(), &clock), 0);
        EXPECT_EQ(clock_gettime(clock, &time), 0);
        cpu_seconds = static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
        // A real card's hashes cost the host nothing. The mock's light cache does count in the memory.
        for (const std::string& seconds : rig_.events("hashed-for")) cpu_seconds -= std::stod(seconds);
        peak_bytes = 1024 * os::number_in(fmt::format("/proc/{}/status", miner_->id()), "VmHWM:").value();
        miner_.reset();
        return true;
    }

    double cpu_seconds = 0;
    u64 peak_bytes = 0;

private:
    size_t cards_;
    MockRig rig_;
    std::unique_ptr<Program> miner_;
};

TEST(MockTwins, SlowTwelveStartAtLittleMoreCostThanOne) {
    const cli::LocalPool pool(fmt::format("-a kawpow --height {} --job-interval 0 --difficulty 1e15", Start::height));
    // Other programs slow this one's memory down at times, so the two run at once, and may have further tries.
    double ratio = 100;
    for (int tries = 0; tries < 3 && ratio > 1.3; ++tries) {
        Start one(1, pool);
        Start twelve(12, pool);
        const auto are_over = [&] { return std::ranges::min({one.is_over(), twelve.is_over()}); };
        ASSERT_TRUE(eventually(are_over) || eventually(are_over));
        ratio = twelve.cpu_seconds / one.cpu_seconds;
        fmt::print("One card: {:.2f} s of CPU, {} MiB. Twelve: {:.2f} s, {} MiB. Ratio {:.2f}\n", one.cpu_seconds,
                   one.peak_bytes / 1_MiB, twelve.cpu_seconds, twelve.peak_bytes / 1_MiB, ratio);
        EXPECT_LT(twelve.peak_bytes, 700_MiB);
    }
    EXPECT_LE(ratio, 1.3);
}

}  // namespace
}  // namespace adit::test
