#include "miner/rig.hpp"

#include <csignal>

#include <unistd.h>

#include "config/lines.hpp"
#include "engine/fakes.hpp"
#include "miner/recovery.hpp"
#include "os/signals.hpp"
#include "support/program.hpp"
#include "support/works.hpp"

namespace adit::miner {
namespace {

using config::mining_with;
using config::parsed;
using testing::HasSubstr;
using testing::Not;

/// A rig of fake cards that compute as the CPU does and have room for epoch 0 only.
class RigTest : public testing::Test {
protected:
    void start(size_t cards, const std::string& flags = "-v") {
        settings = mining_with(flags + " --log-file " + log_file.path());
        log.emplace(os::File::standard_error(), settings);
        context.reset(new Context{settings, *log, {}});  // NOLINT(modernize-make-unique): it is an aggregate.
        std::vector<engine::Device> devices;
        for (size_t number = 0; number < cards; ++number) {
            riggings.at(number).largest_epoch = 0;
            riggings.at(number).batch_nonces = 1;
            riggings.at(number).hash = [&](const Work& work, u64 nonce) {
                return context->verifier.hash(work, nonce, {});
            };
            devices.push_back({number, std::make_unique<test::FakeProcessor>(riggings.at(number))});
        }
        rig.emplace(*context, std::move(devices));
    }

    void give_job(u64 epoch) {
        rig->engine().set_job(std::make_shared<const Job>(
            Job{.work = test::small_work("ethash", 1, 30'000 * epoch), .target = Target::from_difficulty(1000)}));
    }

    bool logs(std::string_view text) const {
        return test::eventually([&] { return log_file.content().find(text) != std::string::npos; });
    }

    void wait(double seconds) { rig->wait_until(engine::now() + Seconds(seconds)); }

    test::ScratchFile log_file;
    config::Settings settings;
    std::optional<Log> log;
    std::unique_ptr<Context> context;
    std::array<test::Rigging, 2> riggings;
    std::optional<Rig> rig;
};

TEST_F(RigTest, EndsWithOneMessageWhenTheOnlyCardIsTooSmall) {
    start(1);
    give_job(1);
    EXPECT_THAT([&] { wait(30); }, testing::ThrowsMessage<Error>(testing::StrEq("GPU 0: epoch 1 is too large")));
    log->drain();
    EXPECT_THAT(log_file.content(), Not(HasSubstr("too large")));
}

TEST_F(RigTest, ACardThatHasMinedWaitsForWorkThatFits) {
    start(1);
    give_job(0);
    ASSERT_TRUE(logs("GPU 0: passed the known-answer test; mining ethash, epoch 0"));
    give_job(1);
    ASSERT_TRUE(logs("GPU 0 idles until work fits it: epoch 1 is too large"));
    EXPECT_NO_THROW(wait(0.05));
}

TEST_F(RigTest, RestartsACardThatErrs) {
    riggings[0].fails_search = riggings[0].is_healed_by_reset = true;
    start(1);
    give_job(0);
    EXPECT_TRUE(logs("GPU 0: the card fell off the bus; restarting it in 1 s (1 restart so far)"));
    EXPECT_NO_THROW(wait(0.05));
    EXPECT_TRUE(logs("GPU 0: passed the known-answer test"));
}

TEST_F(RigTest, GoesOnWithOneFailedCardAndEndsWithTheLast) {
    riggings[0].has_wrong_options = true;
    start(2);
    give_job(0);
    ASSERT_TRUE(logs("GPU 0 has failed: bfactor"));
    EXPECT_NO_THROW(wait(0.05));
    riggings[1].has_wrong_options = true;
    give_job(0);
    EXPECT_THAT([&] { wait(30); }, testing::ThrowsMessage<Error>(HasSubstr("no device can mine")));
}

TEST_F(RigTest, AsksForANewProcessWhenRestartsDoNotHelpTheLastCard) {
    start(1, "--driver-timeout 2");
    give_job(0);
    ASSERT_TRUE(logs("GPU 0: passed the known-answer test"));
    riggings[0].fails_search = true;
    EXPECT_THAT([&] { wait(120); }, testing::ThrowsMessage<DriverLost>(HasSubstr("GPU 0: the card fell off the bus")));
}

TEST_F(RigTest, AnHoursRunEndsARowOfRestarts) {
    start(0);
    const std::array lost{engine::DeviceStatus{.info = {.backend = Backend::cuda, .is_gpu = true},
                                               .state = engine::DeviceState::failed,
                                               .is_drivers_fault = true,
                                               .batches = 1}};
    setenv(Handover::variable, Handover{.restarts = 3}.text().c_str(), 1);
    EXPECT_NO_THROW(Recovery(*context).look(lost, algorithms().front()));
    context->start -= Seconds(3600);
    EXPECT_THROW(Recovery(*context).look(lost, algorithms().front()), DriverLost);
    unsetenv(Handover::variable);
}

TEST_F(RigTest, OnlyMiningRecoversAndNoPlainBenchmarkBuildsAhead) {
    start(0);
    EXPECT_TRUE(policy_for(*context, {}).recovers);
    EXPECT_TRUE(policy_for(*context, {}).prepares_ahead);
    settings = parsed("bench");
    EXPECT_FALSE(policy_for(*context, {}).recovers);
    EXPECT_FALSE(policy_for(*context, {}).prepares_ahead);
}

TEST_F(RigTest, TheCeilingIsMeasuredOnlyWhereItIsShown) {
    start(0);
    EXPECT_FALSE(policy_for(*context, {}).measures_ceiling);
    settings = mining_with("--http-port 0");
    EXPECT_TRUE(policy_for(*context, {}).measures_ceiling);
    settings = parsed("bench");
    EXPECT_TRUE(policy_for(*context, {}).measures_ceiling);
}

TEST_F(RigTest, EndsWithTheFirstFailureIfAskedTo) {
    riggings[1].fails_search = true;
    start(2, "--exit");
    give_job(0);
    EXPECT_THAT([&] { wait(30); }, testing::ThrowsMessage<Error>(HasSubstr("GPU 1: the card fell off the bus")));
}

TEST(InterruptionDeathTest, EndsAProcessThatIsStuck) {
    const auto get_stuck = [] {
        const os::Interruption interruption(7, false);
        kill(getpid(), SIGINT);
        pause();
    };
    EXPECT_EXIT(get_stuck(), testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace adit::miner
