#include <csignal>

#include "algo/algorithm.hpp"
#include "cli/local_pool.hpp"

namespace adit::cli {
namespace {

/// The address of a pool that has gone.
std::string dead_address() {
    LocalPool pool("-a cn/0");
    pool.close();
    return pool.address();
}

void expect_clean_run(const std::string& pool_flags, const std::string& miner_flags) {
    LocalPool pool(pool_flags);
    test::Program miner(fmt::format(fmt::runtime(miner_flags), pool.address()) +
                        " --cpu -t 1 --shares 5 --seconds 120");
    EXPECT_EQ(miner.finish(), 0) << miner.output() << miner.errors();
    EXPECT_THAT(miner.output(),
                testing::ContainsRegex("Summary of .*H/s, [0-9]+ accepted, 0 refused, .* 0 device errors"));
    EXPECT_THAT(miner.output(), testing::ContainsRegex("Share 5 accepted in [0-9.]+ ms"));
    const std::string pool_log = pool.close();
    EXPECT_THAT(pool_log, HasSubstr(" 0 invalid, 0 duplicate"));
    EXPECT_THAT(miner.output() + miner.errors() + pool_log, AllOf(Not(HasSubstr("secret")), Not(HasSubstr("\x1b"))));
}

TEST(Mining, EthashWithEthminersLine) {
    expect_clean_run("-a ethash --difficulty 20", "-P stratum1+tcp://0xabc.rig:secret@{} --farm-recheck 200");
}

TEST(Mining, KawPowAcrossPeriods) {
    // A job must outlast a batch, which the thread sanitizer slows down many times.
#ifdef __SANITIZE_THREAD__
    constexpr double job_seconds = 4;
#else
    constexpr double job_seconds = 0.2;
#endif
    expect_clean_run(fmt::format("-a kawpow --difficulty 10 --job-interval {} --jobs-per-height 1", job_seconds),
                     "-a kawpow -P stratum://W:secret@{}");
}

TEST(Mining, CryptoNightWithXmrigsLineAndTheAlgorithmOfTheJob) {
    expect_clean_run("-a cn-pico --difficulty 30", "-o {} -u W -p secret -k --donate-level 1");
}

TEST(Mining, FromAConfigurationFileThatIsLeftAsItIs) {
    LocalPool pool("-a cn/upx2 --difficulty 50");
    const test::ScratchFile log;
    const std::string text = fmt::format(
        R"({{"log-file": "{}", "cpu": true, "pools": [{{"url": "{}", "user": "W"}},]}})", log.path(), pool.address());
    const test::ScratchFile config(text);
    test::Program miner("--shares 2 --seconds 120 --config=" + config.path());
    EXPECT_EQ(miner.finish(), 0) << miner.errors();
    EXPECT_THAT(log.content(), HasSubstr("Share 2 accepted"));
    EXPECT_EQ(config.content(), text);
}

TEST(Mining, ADryRunShowsThePlanAndConnectsToNothing) {
    LocalPool pool("-a ethash");
    test::Program miner("--dry-run --cpu -a etchash -u W -p secret -o " + pool.address());
    EXPECT_EQ(miner.finish(), 0);
    EXPECT_THAT(miner.output(),
                AllOf(HasSubstr(pool.address() + ", etchash, user W\nCPU: "), Not(HasSubstr("secret"))));
    EXPECT_THAT(pool.close(), Not(HasSubstr("Miner")));
}

TEST(Mining, SaysWhoIsPaidAndNoMoreOfTheLogin) {
    test::Program miner(
        "--dry-run --cpu -a ethash -o http://localhost:1 -u 0xabc -o http://localhost:2/0xdef/rig/secret "
        "-o localhost:3 --user W.rig:secret");
    EXPECT_EQ(miner.finish(), 0);
    EXPECT_THAT(miner.output(), AllOf(HasSubstr("the node pays its own address"), HasSubstr("paying 0xdef"),
                                      HasSubstr("user W.rig:***"), Not(HasSubstr("0xabc")), Not(HasSubstr("secret"))));
}

TEST(Mining, TooFewFileDescriptorsEndItCleanly) {
    const LocalPool pool("-a cn/upx2 --difficulty 1");
    for (int files = 4; files < 16; ++files) {
        test::Program miner(
            "prlimit", fmt::format("--nofile={} " ADIT_PROGRAM " --cpu -t 1 -u W -o {} --http-port 0 --seconds 0.3",
                                   files, pool.address()));
        EXPECT_THAT(miner.finish(), testing::AnyOf(0, 1)) << files << ": " << miner.errors();
    }
}

TEST(Mining, FailsWhenNoPoolAnswers) {
    const std::string pool = dead_address();
    test::Program bounded("--cpu --seconds 0.3 -u W -o " + pool);
    EXPECT_EQ(bounded.finish(), 1);
    EXPECT_THAT(bounded.errors(), HasSubstr("no pool sent a job"));
    test::Program giving_up("--cpu --retries 1 -P W@" + pool + " -P exit");
    EXPECT_EQ(giving_up.finish(), 1);
    EXPECT_THAT(giving_up.errors(), HasSubstr("every pool has failed"));
}

TEST(Mining, ASignalEndsItWithASummaryEvenDuringALongBuild) {
    LocalPool pool("-a ethash --height 60000000");
    for (const int signal : {SIGINT, SIGTERM}) {
        test::Program miner("--cpu -a ethash -u W -o " + pool.address());
        ASSERT_TRUE(miner.shows("epoch 2000"));
        miner.signal(signal);
        EXPECT_EQ(miner.wait(), 0);
        EXPECT_THAT(miner.output(), HasSubstr("Summary of"));
    }
}

void expect_demo_works(std::string_view algorithm) {
    test::Program adit(fmt::format("demo --cpu --shares 1 --seconds 120 -a {}", algorithm));
    EXPECT_EQ(adit.finish(), 0) << adit.output() << adit.errors();
    EXPECT_THAT(adit.output(), AllOf(HasSubstr("Share 1 accepted"), HasSubstr("It works")));
}

TEST(Demo, GetsAShareAccepted) {
    expect_demo_works("ethash");
}

TEST(Demo, SlowWorksForEveryAlgorithm) {
    for (const Algorithm& algorithm : algorithms()) expect_demo_works(algorithm.name);
}

}  // namespace
}  // namespace adit::cli
