// Which algorithm a pool wants, where the user has named a wrong one or none.

#include "pool/dialects/siblings.hpp"

#include "pool/rig.hpp"

namespace adit::pool {
namespace {

std::string todays_job(const Algorithm& algorithm) {
    const u64 height = algorithm.todays_height;
    return says::kawpow_job("ff", std::to_string(height), says::seed_at(algorithm.name, height));
}

PoolSettings open_pool(bool assumes_ethash, const net::Address& address = {"localhost", 1}) {
    PoolSettings pool = test_pool("ethash", address);
    pool.is_algorithm_assumed = assumes_ethash;
    if (!assumes_ethash) pool.algorithm.reset();
    return pool;
}

TEST(Siblings, TheSeedHashOrElseTheRefusalsNameTheOneThatFits) {
    const Algorithms all = algorithms_fitting(Protocol::kawpow, {.height = 0});
    ASSERT_GE(all.size(), 5U);
    for (const Algorithm* wanted : all) {
        for (const Algorithm* chosen : all) {
            SCOPED_TRACE(fmt::format("{} at a pool of {}", chosen->name, wanted->name));
            Conversation talk(Protocol::kawpow, test_pool(chosen->name));
            talk.log_in().hear(todays_job(*wanted));
            EXPECT_THAT(talk.notes, IsEmpty());
            if (chosen == wanted)
                EXPECT_THAT(talk.refusals, IsEmpty());
            else
                EXPECT_THAT(
                    talk.tickets.empty() ? talk.refusals.at(0) : advice_on_refusals(Protocol::kawpow, talk.job().work),
                    HasSubstr(fmt::format("try -a {}", wanted->name)));
        }
    }
}

TEST(Siblings, OnlyThoseOfTheSameDialectAreAdvised) {
    const auto advice = [](std::string_view name, Protocol protocol) {
        return advice_on_refusals(protocol, Work::from_header(find_algorithm(name), {}, 1'439'000));
    };
    EXPECT_THAT(advice("ethash", Protocol::eth_proxy), testing::EndsWith("try -a progpowz"));
    EXPECT_THAT(advice("progpowz", Protocol::eth_proxy), HasSubstr("try -a ethash"));
    for (const auto& [name, protocol] : {std::pair{"ethash", Protocol::getwork},
                                         {"firopow", Protocol::kawpow},
                                         {"autolykos2", Protocol::ergo},
                                         {"octopus", Protocol::conflux}})
        EXPECT_EQ(advice(name, protocol), fmt::format("check that the pool's port is for {}", name));
}

TEST(NoAlgorithm, AJobThatFitsOnlyOneIsMinedAsThatOne) {
    for (const bool assumes_ethash : {false, true}) {
        for (const char* name : {"firopow", "evrprogpow", "meraki"}) {
            Conversation talk(Protocol::kawpow, open_pool(assumes_ethash));
            talk.log_in().hear(todays_job(find_algorithm(name)));
            talk.hear(todays_job(find_algorithm(name)));
            EXPECT_EQ(talk.job().work.algorithm->name, name);
            EXPECT_THAT(talk.notes, ElementsAre(HasSubstr(fmt::format("its jobs are of {}", name))));
        }
        Conversation talk(Protocol::eth_proxy, open_pool(assumes_ethash));
        const std::string seed = says::seed_at("etchash", 24'990'000);
        talk.log_in().hear(fmt::format(R"({{"result":["{}","{}","ff",24990001]}})", says::header(1), seed));
        talk.hear(fmt::format(R"({{"result":["{}","{}","ff"]}})", says::header(2), seed));
        ASSERT_EQ(talk.tickets.size(), 2U);
        for (const Ticket& ticket : talk.tickets) EXPECT_EQ(ticket.job->work.algorithm->name, "etchash");
    }
}

TEST(NoAlgorithm, OfSeveralTheAssumedOrTheWidelyMinedOneIsTaken) {
    Conversation kawpow(Protocol::kawpow, open_pool(true));
    kawpow.log_in().hear(todays_job(find_algorithm("meowpow")));
    EXPECT_EQ(kawpow.job().work.algorithm->name, "kawpow");
    EXPECT_THAT(kawpow.notes, ElementsAre(testing::EndsWith("if the shares are refused, try -a meowpow")));

    for (const auto& [assumes_ethash, name] : {std::pair{true, "ethash"}, {false, "etchash"}}) {
        Conversation talk(Protocol::ethereum_stratum1, open_pool(assumes_ethash));
        talk.log_in().hear(says::stratum1_job(1, true, says::seed_at("etchash", 24'990'000)));
        EXPECT_EQ(talk.job().work.algorithm->name, name);
    }
}

TEST(NoAlgorithm, AJobThatFitsNoneIsRefused) {
    Conversation talk(Protocol::kawpow, open_pool(true));
    talk.log_in().hear(says::kawpow_job("ff", "100000", says::header(9)));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("give one with -a")));
}

TEST(NoAlgorithm, ARefusedWalletEndsTheSearchForTheDialect) {
    Port port;
    Rig rig(open_pool(false, port.address()));
    Wire wire = port.accept();
    refuse_next(wire, "login", "Invalid address");
    EXPECT_EQ(rig.failure(0).reason, "the login was refused: Invalid address");
    port.accept().expect("login");
}

}  // namespace
}  // namespace adit::pool
