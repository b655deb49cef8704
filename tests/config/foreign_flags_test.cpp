#include "config/lines.hpp"

namespace adit::config {
namespace {

using namespace std::chrono_literals;

TEST(Ethminer, ARigScriptWorksUnchanged) {
    const Settings settings = parsed(
        "-U -P stratum1+tcp://0xabc.rig1:pw@one:4444 -P stratum2+tls://0xabc.rig1@two:5555 -P exit --farm-recheck 200 "
        "--report-hashrate --api-port -3333 --HWMON 1 --cuda-devices 0 2 --exit --nocolor --display-interval 30 "
        "--failover-timeout 5 --farm-retries 9 --tstop 80 --tstart 60 -v 2");
    ASSERT_EQ(settings.client.pools.size(), 2U);
    for (const pool::PoolSettings& pool : settings.client.pools) {
        EXPECT_EQ(pool.algorithm->name(), "ethash");
        EXPECT_EQ(pool.user + "/" + pool.worker, "0xabc/rig1");
        EXPECT_EQ(pool.poll_interval, 200ms);
        EXPECT_TRUE(pool.report_hashrate);
    }
    EXPECT_EQ(settings.client.pools[0].protocol, pool::Protocol::eth_proxy);
    EXPECT_EQ(settings.client.pools[1].password, "x");
    EXPECT_TRUE(settings.client.give_up_after_last_pool && settings.exit_on_error && settings.verbose &&
                !settings.colour);
    EXPECT_EQ(settings.client.return_interval, 5min);
    EXPECT_EQ(settings.client.retries, 9U);
    EXPECT_EQ(settings.status_interval, 30s);
    EXPECT_EQ(chosen_by(settings), "0 cuda, 2 cuda");
    EXPECT_EQ(settings.monitoring.api->text(), "127.0.0.1:3333");
    EXPECT_TRUE(settings.monitoring.api_is_read_only);
    EXPECT_EQ(tuning_of(settings).at(0).pause_celsius, 80U);
    EXPECT_THAT(settings.notes, ElementsAre(HasSubstr("it is ethash")));
}

TEST(Ethminer, TheAlgorithmMayStandAnywhere) {
    for (const pool::PoolSettings& pool : parsed("-P stratum://w@a:1 -P stratum://w@b:1 -a kawpow").client.pools)
        EXPECT_EQ(pool.algorithm->name(), "kawpow");
    EXPECT_EQ(parsed("-o stratum1+tcp://a:1 -u W").client.pools[0].algorithm->name(), "ethash");
}

TEST(Ethminer, ExitEndsTheListOfPools) {
    EXPECT_THAT(refusal_of("-P exit -P a:1"), HasSubstr("before the first pool"));
    EXPECT_THAT(refusal_of("-P a:1 -P exit -P b:1"), HasSubstr("no pool can follow"));
}

TEST(Ethminer, LaunchShapesGoToTheirBackEnd) {
    const auto tuning = tuning_of(mining_with(
        "-X --cu-grid-size 4096 --cuda-block-size 64 --cu-streams 3 --cl-local-work 256 --cl-global-work 99"));
    EXPECT_EQ(std::tuple(tuning[2].blocks, tuning[2].threads, tuning[2].queues), std::tuple(4096U, 64U, 3U));
    EXPECT_EQ(std::tuple(tuning[1].blocks, tuning[1].threads, tuning[1].queues), std::tuple(99U, 256U, std::nullopt));
}

TEST(Ethminer, FlagsThatStandForCommandsKeepTheRestOfTheLine) {
    const Settings benchmark = parsed("-U -P stratum://w@a:1 -M 12000000");
    EXPECT_EQ(benchmark.command, Command::bench);
    EXPECT_EQ(benchmark.height, 12'000'000U);
    EXPECT_EQ(fixed_algorithm(benchmark).name, "ethash");
    EXPECT_EQ(fixed_algorithm(parsed("--benchmark -a cryptonight_v8")).name, "cn/2");
    EXPECT_EQ(parsed("-G --list-devices").command, Command::devices);
    EXPECT_EQ(parsed("-n").command, Command::devices);
}

TEST(Genoil, OldPoolFlagsAreAnsweredWithTheEqualUrl) {
    EXPECT_THAT(refusal_of("-G -S a:4444 -FS b:4444 -O 0xabc.rig:pw -SP 1 --farm-recheck 200"),
                HasSubstr("-P stratum1+tcp://0xabc.rig:PASSWORD@a:4444 -P stratum1+tcp://0xabc.rig:PASSWORD@b:4444"));
    EXPECT_THAT(refusal_of("-G -F http://a:8888/0xabc/rig"), HasSubstr("write -P http://a:8888/0xabc/rig"));
}

TEST(Genoil, WordsBehindOneDashAreNotBundledLetters) {
    const Settings settings = mining_with("-RH -HWMON --dag-load-mode single 0");
    EXPECT_TRUE(settings.client.pools[0].report_hashrate);
    EXPECT_EQ(settings.sensors, 1U);
}

TEST(Xmrig, ARigScriptWorksUnchanged) {
    const Settings settings = parsed(
        "--donate-level=1 -o a:443 -u W -p x -k --tls --rig-id r1 -a cn/gpu --cpu-priority 2 --randomx-1gb-pages "
        "--randomx-mode fast -r 2 -R 9 -l xmrig.log --no-color --cuda --cuda-devices=0,2 --cuda-bfactor-hint=6 -S");
    const pool::PoolSettings& pool = settings.client.pools.at(0);
    EXPECT_EQ(pool.keep_alive, 60s);
    EXPECT_EQ(pool.worker, "r1");
    EXPECT_TRUE(pool.tls.enabled && pool.tls.verify && !pool.report_hashrate);
    EXPECT_EQ(settings.client.retry_pause, 9s);
    EXPECT_EQ(settings.log_file, "xmrig.log");
    EXPECT_EQ(tuning_of(settings).at(1).bfactor, 6U);
    EXPECT_THAT(settings.notes,
                ElementsAre("These options are ignored: --donate-level (adit takes no fee), --cpu-priority (start adit "
                            "under nice or taskset), --randomx-1gb-pages, --randomx-mode, -S"));
}

TEST(Xmrig, WhatAditWillNotDoIsRefusedWithAdvice) {
    EXPECT_THAT(refusal_of("-o a:1 -B"), HasSubstr("systemd"));
    EXPECT_THAT(refusal_of("-o a:1 -a rx/0"), HasSubstr("RandomX"));
    EXPECT_THAT(refusal_of("-o a:1 --coin monero"), HasSubstr("RandomX"));
    EXPECT_THAT(refusal_of("--bench=1M"), HasSubstr("adit bench"));
}

TEST(Clashes, AreSettledByWhatFollows) {
    EXPECT_TRUE(mining_with("-R -U").client.pools[0].report_hashrate);
    EXPECT_EQ(parsed("-o a:1 -O w:a:b").client.pools[0].password, "a:b");
    EXPECT_EQ(mining_with("-l 80x24").log_file, "");
    EXPECT_EQ(mining_with("-l 2x.log").log_file, "2x.log");
    EXPECT_THAT(mining_with("--cuda-schedule 2").notes, ElementsAre(HasSubstr("ignored: --cuda-schedule")));
    EXPECT_EQ(mining_with("-r rig1").client.pools[0].worker, "rig1");
    EXPECT_THAT(refusal_of("-o a:1 -i 16000"), HasSubstr("--http-port 16000"));
    EXPECT_THAT(mining_with("-L 1").notes, ElementsAre(HasSubstr("ignored: -L")));
    EXPECT_EQ(parsed("-L").command, Command::devices);
    EXPECT_THAT(refusal_of("-C pools.txt"), HasSubstr("-o"));
}

TEST(Ccminer, ShapesAreBlocksFirstAndIntensityIsALogarithm) {
    const auto shapes = tuning_of(mining_with("-l 80x24,auto,8X8"));
    EXPECT_EQ(std::tuple(shapes[0].blocks, shapes[0].threads), std::tuple(80U, 24U));
    EXPECT_EQ(shapes[1].blocks, std::nullopt);
    EXPECT_EQ(shapes[2].threads, 8U);
    const auto intensities = tuning_of(mining_with("-i 10.5,7,8.9"));
    EXPECT_EQ(intensities[0].batch_hashes, 1536U);
    EXPECT_EQ(intensities[1].batch_hashes, std::nullopt);
    EXPECT_EQ(intensities[2].batch_hashes, 256U);
}

TEST(XmrStak, ARigScriptWorksUnchanged) {
    const Settings settings =
        parsed("--currency cryptonight_gpu -o a:1 -u W -p x --use-nicehash --noCPU --amdGpus 1 -i 0");
    EXPECT_EQ(settings.client.pools.at(0).algorithm->name(), "cn/gpu");
    EXPECT_TRUE(settings.client.pools.at(0).nicehash);
    EXPECT_EQ(chosen_by(settings), "1 opencl");
}

}  // namespace
}  // namespace adit::config
