#include <fstream>
#include <regex>

#include <fmt/ranges.h>

#include "config/foreign_flags.hpp"
#include "config/lines.hpp"
#include "support/program.hpp"

namespace adit::config {
namespace {

/// As in "kawpow a.b:1 W rig x; ...", with tls after a pool that has it.
std::string pools_in(std::string_view line) try {
    std::vector<std::string> pools;
    for (const pool::PoolSettings& pool : parsed(line).client.pools)
        pools.push_back(fmt::format("{} {} {} {} {}{}", pool.algorithm ? pool.algorithm->name() : "-",
                                    pool.address.text(), pool.user, pool.worker.empty() ? "-" : pool.worker,
                                    pool.password, pool.tls.enabled ? " tls" : ""));
    return fmt::format("{}", fmt::join(pools, "; "));
} catch (const InputError& error) {
    return error.what();
}

Settings kawpow_with(const std::string& flags) {
    return parsed("-a kawpow -o a.b:1 -u W " + flags);
}

TEST(StartLines, NameTheRightPoolsAndLogins) {
    for (const auto& [line, pools] : std::vector<std::pair<const char*, const char*>>{
             // T-Rex and Rigel
             {"-a kawpow -o stratum+tcp://a.b:1 -u W -p y -w rig", "kawpow a.b:1 W rig y"},
             {"-w rig -a ethash --coin zil -o a.b:1 -uW -P", "ethash a.b:1 W rig x"},
             {"--algorithm kawpow --coin neox -o ethproxy+ssl://a.b:1 --username W --password y",
              "kawpow a.b:1 W - y tls"},
             // lolMiner
             {"-c ETC -p a.b:1 -u W --tls on -p c.d:2 -u V --pass y --tls off",
              "etchash a.b:1 W - x tls; etchash c.d:2 V - y"},
             {"--coin ETC --pool a.b:1 --user W --tls=1 --pool c.d:2 --tls 0",
              "etchash a.b:1 W - x tls; etchash c.d:2 W - x"},
             // GMiner
             {"-a rvn -s a.b -n 1 -u W --ssl 1 -w 0 -c 0 -k 2 --server c.d --port 2 --user V --ssl 0",
              "kawpow a.b:1 W - x tls; kawpow c.d:2 V - x"},
             // TeamRedMiner
             {"--algo=etchash --url=a.b:1 --user=ICX:W.r#c --eth_worker=rig --eth_config=A,B",
              "etchash a.b:1 ICX:W.r#c rig x"},
             // NBMiner
             {"-a ergo -o2 e.f:3 -o a.b:1 -u1 V -o1 c.d:2 -u W -p2 z",
              "autolykos2 a.b:1 W - x; autolykos2 c.d:2 V - x; autolykos2 e.f:3 V - z"},
             {"-a kawpow -o a.b:1 -u W.rig:secret", "kawpow a.b:1 W.rig - secret"},
             {"-a kawpow -o a.b:1 -u W.rig:more -p y", "kawpow a.b:1 W.rig:more - y"},
             {"-a conflux -o a.b:1 -u cfx:W.rig", "octopus a.b:1 cfx:W.rig - x"},
             // SRBMiner
             {"--algorithm cryptonight_gpu --pool a.b:1,c.d:2 --wallet W,V --password y!z --tls false,true --keepalive "
              "true",
              "cn/gpu a.b:1 W - y; cn/gpu c.d:2 V - z tls"},
             {"--algorithm kawpow --pool a.b:1 --wallet W --password c=RVN,m=solo!", "kawpow a.b:1 W - c=RVN,m=solo!"},
             // BzMiner
             {"-a rvn -p stratum+ssl://a.b:1 c.d:2 -w W -r 01 --pool_password y -o bz.log --nc 1",
              "kawpow a.b:1 W 01 y tls; kawpow c.d:2 W 01 y tls"},
             {"--a1 ironfish --w1 W --p1 a.b:1 --r1 rig", "fishhash a.b:1 W rig x"},
         })
        EXPECT_EQ(pools_in(line), pools) << line;
}

TEST(StartLines, ThoseOfTheSharedFileWork) {
    std::ifstream file(ADIT_SOURCE_DIR "/../shared/vectors/start-lines.tsv");
    if (!file) GTEST_SKIP() << "there is no ../shared";
    std::string row;
    size_t count = 0;
    for (std::getline(file, row); std::getline(file, row); ++count) {
        std::string line(split(row, '\t').at(1));
        line = std::regex_replace(line.substr(line.find(' ') + 1), std::regex("POOL"), "a.b:1");
        const bool has_wallet = line.find("WALLET") != std::string::npos;
        EXPECT_THAT(pools_in(std::regex_replace(line, std::regex("WALLET"), "me")),
                    testing::ContainsRegex(has_wallet ? "^[^ ]+ a.b:1 (ICX:)?me[ .]" : "^ethash a.b:1"))
            << row;
    }
    EXPECT_GE(count, 28U);
}

TEST(StartLines, NothingThatDecidesWhoIsPaidIsGuessed) {
    EXPECT_EQ(pools_in("-a kawpow -o a.b:1 -w W"), "kawpow a.b:1 W - x");
    EXPECT_EQ(pools_in("-a kawpow -P W@a.b:1 -w rig"), "kawpow a.b:1 W rig x");
    EXPECT_EQ(pools_in("-a kawpow -o a.b:1 -u W -p c.d:2"), "kawpow a.b:1 W - c.d:2");
    const test::ScratchFile file(R"({"pools":[{"url":"a.b:1","user":"W","algo":"kawpow"}]})");
    EXPECT_EQ(pools_in("-w rig -c " + file.path()), "kawpow a.b:1 W rig x");
    EXPECT_EQ(pools_in("-p c.d:2 -c " + file.path()), "kawpow a.b:1 W - c.d:2");
    for (const auto& [flags, cause] : {std::pair{"-u V", "given twice"},
                                       {"--url2 c.d:2 --user2 V", "one algorithm at a time"},
                                       {"--dualmode KASPADUAL", "one algorithm at a time"},
                                       {"-u1 V", "backup pool 1"},
                                       {"--maintenance_user V", "pays only"},
                                       {"--coin etc", "disagree"},
                                       {"-wal V", "unknown option '-wal'"}})
        EXPECT_THAT(input_error_of([&] { kawpow_with(flags); }), HasSubstr(cause)) << flags;
    EXPECT_THAT(refusal_of("-a etchash -o a.b:1 --user= -w rig"), HasSubstr("no wallet"));
    EXPECT_THAT(refusal_of("-a etchash+zil -o a.b:1 -u W"), HasSubstr("one at a time"));
    EXPECT_THAT(refusal_of("--coin zil -o a.b:1 -u W"), HasSubstr("unknown algorithm"));
}

TEST(StartLines, AWalletOfAnotherCoinGetsAWarning) {
    const std::string wallet = "N" + std::string(33, '2');
    EXPECT_THAT(parsed("-a kawpow -o a.b:1 -u " + wallet).notes, IsEmpty());
    for (const char* names : {"--coin rvn", "--coin rvn -a kawpow", "-a kawpow --coin rvn"})
        EXPECT_THAT(parsed(fmt::format("{} -o a.b:1 -u {}", names, wallet)).notes,
                    ElementsAre(AllOf(HasSubstr("paid at a.b:1"), HasSubstr("Neurai"))));
}

TEST(StartLines, NameTheDialect) {
    using enum pool::Protocol;
    for (const auto& [flags, protocol] : {std::pair{"-o a.b:1 --ethstratum ETHV1", ethereum_stratum1},
                                          {"--proto proxy -o stratum+tcp://a.b:1", eth_proxy},
                                          {"-o a.b:1 --eth_stratum_mode=stratum", stratum},
                                          {"-o a.b:1 --esm 0", eth_proxy},
                                          {"-o nicehash+tcp://a.b:1", ethereum_stratum1},
                                          {"-o stratum+http://a.b:1 --proto proxy", getwork}})
        EXPECT_EQ(parsed(fmt::format("-a ethash -u W {}", flags)).client.pools.at(0).protocol, protocol) << flags;
}

TEST(StartLines, AFlagAboutCertificatesCoversEveryPool) {
    for (const pool::PoolSettings& pool : kawpow_with("-o c.d:2 -u V --no-strict-ssl").client.pools)
        EXPECT_FALSE(pool.tls.verify);
    EXPECT_TRUE(kawpow_with("--strict-ssl").client.pools.at(0).tls.verify);
}

TEST(StartLines, ChooseCards) {
    for (const auto& [flags, cards] : {std::pair{"--devices AMD", "1 opencl"},
                                       {"--devices ALL", "0 cuda, 1 opencl, 2 cuda"},
                                       {"--gpu-id 0,1", "0 cuda, 1 opencl"},
                                       {"--devices 10:0 --devicesbypcie", "2 cuda"},
                                       {"--disable 1:0 10:0", "1 opencl"},
                                       {"--cuda 0 --opencl 1", "1 opencl"},
                                       {"--amd 0 --cpu 0", "0 cuda, 2 cuda"},
                                       {"--platform 1", "0 cuda, 2 cuda"},
                                       {"--platform=1", "0 cuda, 1 opencl, 2 cuda"},
                                       {"--disable-gpu", "cpu"}})
        EXPECT_EQ(chosen_by(kawpow_with(flags)), cards) << flags;
}

TEST(StartLines, LimitTemperatures) {
    const auto limits = [](const Settings& settings) {
        std::string text;
        for (const miner::CardOptions& card : tuning_of(settings))
            text += fmt::format("{}-{}/{} ", card.heat_limits()->resume_at_celsius,
                                card.heat_limits()->pause_at_celsius, *card.heat_limits()->memory_pause_celsius);
        return text;
    };
    EXPECT_EQ(limits(parsed("-a rvn -s a.b:1 -u W -t 80 0 65 -tm 99")), "65-80/99 75-90/99 50-65/99 ");
    EXPECT_EQ(limits(kawpow_with("--temp-limit tc[60-70]tm[90-100],_,tm[80-95]")), "60-70/100 75-90/105 75-90/95 ");
    EXPECT_EQ(limits(kawpow_with("--temp_limit=75 --temp_resume=65")), "65-75/105 65-75/105 65-75/105 ");
    EXPECT_EQ(limits(kawpow_with("--tstop 100 --tstart 95 --tmode junction")), "75-90/100 75-90/100 75-90/100 ");
    EXPECT_EQ(parsed("-a rvn -s a.b:1 -u W -t 4").cpu.threads, 4U);
}

TEST(StartLines, SetPowerAndClocksOrAreRefused) {
    using enum sensors::Setting;
    const auto cards = tuning_of(kawpow_with("-pl 200,*,75% --cclock @1500,_,-100 --moff +1000 0 -50 --fan 0,0,70"));
    EXPECT_EQ(cards[0].wishes, (sensors::Wishes{{power_limit, {200}}, {core_clock, {1500}}, {memory_offset, {1000}}}));
    EXPECT_THAT(cards[1].wishes, IsEmpty());
    EXPECT_EQ(cards[2].wishes,
              (sensors::Wishes{{power_limit, {75, true}}, {core_offset, {-100}}, {memory_offset, {-50}}, {fan, {70}}}));
    EXPECT_TRUE(tuning_of(parsed("-a rvn -s a.b:1 -u W --pl 70")).at(0).wishes.at(power_limit).is_percent_of_usual);
    EXPECT_FALSE(kawpow_with("--pl 0 --lock-cv 0 --fan_control").sets_clocks);
    for (const char* flags :
         {"--lock-cv 800", "--fan t:65", "--tfan 65", "--fan_control=70", "--clk_core_mhz=1200", "--core-clock 50%"})
        EXPECT_THROW(kawpow_with(flags), InputError) << flags;
}

TEST(StartLines, OpenAPortAndALog) {
    for (const char* flags :
         {"--api-bind-http 127.0.0.1:4000", "--api 4000", "--apiport 4000", "--api_listen=4000",
          "--api-enable --api-port 4000", "--no-tui --api-bind 127.0.0.1:4000", "--http_port 4000"}) {
        const Monitoring monitoring = kawpow_with(flags).monitoring;
        EXPECT_TRUE(monitoring.http_port == 4000 && monitoring.http_host == "127.0.0.1" && !monitoring.api) << flags;
    }
    EXPECT_FALSE(kawpow_with("--api-bind-http 0").monitoring.http_port);
    for (const auto& [flags, file] : {std::pair{"-log", "adit.log"},
                                      {"--log on --logfile my.log", "my.log"},
                                      {"--log off", ""},
                                      {"-lmy.log", "my.log"},
                                      {"-l 30", ""}})
        EXPECT_EQ(kawpow_with(flags).log_file, file) << flags;
    EXPECT_THROW(kawpow_with("-logg"), InputError);
}

TEST(StartLines, TuningIsIgnoredInOneLineWithTheRightAdvice) {
    const Settings settings = kawpow_with("--intensity 85 90 --lhr-tune -1 --mt 2 --mt 3 --no-hugepages -i 22");
    EXPECT_THAT(settings.notes, ElementsAre(AllOf(HasSubstr("--intensity (adit tunes itself; --smooth"),
                                                  HasSubstr("--lhr-tune, --mt, --no-hugepages, -i"))));
    EXPECT_THAT(settings.gpu_rules, IsEmpty());
    EXPECT_TRUE(tuning_of(kawpow_with("--smooth")).at(2).is_smooth);
    const auto cards = tuning_of(kawpow_with("--low-load 1,0"));
    EXPECT_TRUE(cards[0].is_smooth && !cards[1].is_smooth);
}

TEST(ForeignFlags, NoNameHasTwoMeaningsForAnyLine) {
    for (const ForeignFlag& row : foreign_flags())
        for (const std::string_view name : split(row.names, ' '))
            EXPECT_TRUE(row.applies || find_foreign_flag(name, {}) == &row) << name;
}

}  // namespace
}  // namespace adit::config
