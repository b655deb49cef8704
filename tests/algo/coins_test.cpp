#include "algo/coins.hpp"

#include <gmock/gmock.h>

#include "algo/names.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "support/property.hpp"

namespace adit {
namespace {

using testing::HasSubstr;

/// `start`, filled up to `length` with a digit that every alphabet has.
std::string made_up(std::string_view start, size_t length) {
    return std::string(start) + std::string(length - start.size(), '2');
}

std::string doubt(std::string_view name, const std::string& login) {
    const AlgorithmChoice choice = AlgorithmChoice::parse(name);
    return doubt_about_wallet(login, *choice.fixed(), choice.coin());
}

TEST(Coins, EachIsKnownByItsTickerAndItsName) {
    for (const Coin& coin : coins()) {
        for (const std::string& name : {std::string(coin.ticker), lower_case(coin.ticker), folded(coin.name)}) {
            EXPECT_EQ(AlgorithmChoice::parse(name).coin(), &coin) << name;
            EXPECT_EQ(find_algorithm(name).name, coin.algorithm_name) << name;
        }
    }
    EXPECT_EQ(find_algorithm("Ethereum-Classic").name, "etchash");
    EXPECT_EQ(AlgorithmChoice::parse("kawpow").coin(), nullptr);
}

TEST(Coins, EveryAlgorithmWithADatasetHasOne) {
    for (const Algorithm& algorithm : algorithms())
        EXPECT_TRUE(!algorithm.has_table() || std::ranges::count(coins(), algorithm.name, &Coin::algorithm_name) > 0)
            << algorithm.name;
}

TEST(Coins, TheirDatasetsGrowWithTheCalendar) {
    using namespace std::chrono;
    const auto gibibytes = [](const char* ticker, sys_days date) {
        return static_cast<double>(find_coin(ticker)->table_bytes_on(date)) / 1_GiB;
    };
    for (const auto& [ticker, size] : {std::pair{"ETC", 4.4},
                                       {"ETHW", 7.7},
                                       {"RVN", 5.9},
                                       {"FIRO", 6.58},
                                       {"EVR", 4.41},
                                       {"MEWC", 10.34},
                                       {"ZANO", 2.04},
                                       {"TLS", 1.36},
                                       {"ERG", 7.47},
                                       {"CFX", 8.87},
                                       {"IRON", 4.5},
                                       {"CCX", 0}})
        EXPECT_NEAR(gibibytes(ticker, 2026y / 12 / 31), size, 0.05) << ticker;
    EXPECT_NEAR(gibibytes("ERG", 2027y / 6 / 1), 8.23, 0.01);
    EXPECT_NEAR(gibibytes("ETC", 1970y / 1 / 1), 4.16, 0.01) << "a clock that was never set";
}

TEST(Coins, AnAddressPassesWithWhatPoolsAddToItButNotADigitShort) {
    for (const Coin& coin : coins()) {
        const std::string address = made_up(split(coin.address.prefixes, ' ').front(), coin.address.shortest);
        for (const std::string& login : {address, address + ".rig/me@example.com", "solo:" + address + "+5000"})
            EXPECT_EQ(doubt(coin.ticker, login) + doubt(coin.algorithm_name, login), "") << login;
        EXPECT_THAT(doubt(coin.ticker, address.substr(0, address.size() - 1) + ".rig"),
                    HasSubstr("1 character too short"));
    }
}

// The letters follow from each chain's version byte for script addresses, which three of them share.
TEST(Coins, AScriptAddressIsItsOwnCoins) {
    for (const auto& [name, prefix] : {std::pair{"rvn", "r"},
                                       {"mewc", "r"},
                                       {"meowpow", "r"},
                                       {"neox", "r"},
                                       {"xna", "p"},
                                       {"evr", "e"},
                                       {"tls", "t"}}) {
        EXPECT_EQ(doubt(name, made_up(prefix, 34)), "") << name;
        EXPECT_THAT(doubt(name, made_up(prefix, 33)), HasSubstr("1 character too short")) << name;
    }
}

TEST(Coins, AnotherCoinsAddressIsNamedAndAnAccountPasses) {
    EXPECT_THAT(doubt("etchash", made_up("R", 34)), HasSubstr("address of Ravencoin, but etchash is mined"));
    EXPECT_THAT(doubt("kawpow", made_up("0x", 42)), HasSubstr("address of Ethereum Classic"));
    EXPECT_THAT(doubt("rvn", made_up("N", 34)), HasSubstr("address of Neurai, but Ravencoin"));
    // Accounts, a test chain's address, and the Bitcoin and exchange addresses of pools that convert.
    for (const std::string& login : {std::string("Robert.rig"), std::string("0x"), made_up("m", 34), made_up("3", 34),
                                     made_up("bc1q", 42), "ETC:" + made_up("0x", 42)})
        EXPECT_EQ(doubt("rvn", login), "") << login;
    EXPECT_PROPERTY([](const std::string& name) { RC_ASSERT(doubt("rvn", folded(name).substr(0, 30)).empty()); });
    EXPECT_THAT(doubt("rvn", made_up("R", 34) + "\xe2\x80\x8b"), HasSubstr("may be invisible"));
}

TEST(Names, ThoseOfHiveOsAndOfTheClosedMinersAreKnown) {
    const std::vector<std::string_view> pairs = split(
        "cryptonight-v7 cn/1 cryptonight-v8 cn/2 cryptonight-fast cn/fast cryptonight-fast-v8 cn/half cryptonight-r "
        "cn/r "
        "cryptonight-lite-v7 cn-lite/1 cryptonight-xhv cn-heavy/xhv cryptonight-saber cn-heavy/tube cryptonight-trtl "
        "cn-pico cryptonight-tlo cn-pico/tlo cryptonight-half cn/half cryptonight-xtl cn/xtl cryptonight-gpu cn/gpu "
        "cryptonight-conceal cn/ccx cryptonight-ccx cn/ccx cryptonight-rwz cn/rwz cryptonight-zls cn/zls "
        "cryptonight-xao cn/xao cryptonight-rto cn/rto cryptonight-double cn/double cryptonight-upx2 cn/upx2 "
        "cryptonight-extremelite/upx2 cn/upx2 cryptonight-heavy cn-heavy/0 progpow-telestai meraki progpow_zano "
        "progpowz "
        "AUTOLYKOS2 autolykos2 KARLSENV2 karlsenhashv2 cnv8 cn/2 cnr cn/r cnv8_half cn/half cnv8_dbl cn/double "
        "cn_haven cn-heavy/xhv cn_saber cn-heavy/tube eth ethash",
        ' ');
    for (size_t i = 0; i < pairs.size(); i += 2) EXPECT_EQ(find_algorithm(pairs[i]).name, pairs.at(i + 1)) << pairs[i];
}

}  // namespace
}  // namespace adit
