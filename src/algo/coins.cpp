#include "algo/coins.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/values.hpp"

namespace adit {
namespace {

constexpr std::string_view hex_letters = "0123456789abcdefABCDEF";
constexpr std::string_view base58_letters = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
constexpr std::string_view base32_letters = "0123456789abcdefghijklmnopqrstuvwxyz";

constexpr Landmark block_on(u64 height, int year, unsigned month, unsigned day, double block_seconds) {
    return {height, {std::chrono::year(year), std::chrono::month(month), std::chrono::day(day)}, block_seconds};
}

/// Quai's jobs carry Ravencoin's heights.
constexpr Landmark ravencoin_landmark = block_on(3'455'423, 2024, 8, 15, 60.4);

// clang-format off
constexpr auto coin_rows = std::to_array<Coin>({
    {"ETC",  "Ethereum Classic", "etchash",       {"0x", hex_letters, 42},               block_on(24'323'261, 2026, 4, 7, 13.4)},
    {"ETHW", "EthereumPoW",      "ethash",        {"0x", hex_letters, 42},               block_on(15'537'393, 2022, 9, 15, 13.4)},
    {"RVN",  "Ravencoin",        "kawpow",        {"R r", base58_letters, 34},           ravencoin_landmark},
    {"QUAI", "Quai",             "kawpow",        {"0x00", hex_letters, 42},             ravencoin_landmark},
    {"XNA",  "Neurai",           "kawpow",        {"N p", base58_letters, 34},           block_on(0, 2023, 4, 17, 60)},
    {"NEOX", "Neoxa",            "kawpow",        {"G r", base58_letters, 34},           block_on(0, 2022, 5, 1, 60)},
    {"FIRO", "Firo",             "firopow",       {"a Z", base58_letters, 34},           block_on(1'326'124, 2026, 6, 18, 150)},
    {"EVR",  "Evrmore",          "evrprogpow",    {"E e", base58_letters, 34},           block_on(1'896'108, 2026, 6, 17, 60)},
    {"MEWC", "Meowcoin",         "meowpow",       {"M r", base58_letters, 34},           block_on(1'911'844, 2026, 5, 13, 60)},
    {"ZANO", "Zano",             "progpowz",      {"Zx iZ aZx", base58_letters, 97, 280}, block_on(3'076'400, 2025, 3, 18, 60)},
    {"TLS",  "Telestai",         "meraki",        {"T t", base58_letters, 34},           block_on(0, 2024, 7, 25, 60)},
    {"ERG",  "Ergo",             "autolykos2",    {"9", base58_letters, 51},             block_on(1'311'598, 2024, 7, 19, 120)},
    {"CFX",  "Conflux",          "octopus",       {"cfx:", base32_letters, 46},          block_on(129'680'000, 2025, 9, 1, 1.235)},
    {"IRON", "Iron Fish",        "fishhash",      {"", hex_letters, 64}},
    {"KLS",  "Karlsen",          "karlsenhashv2", {"karlsen:", base32_letters, 69, 71}},
    {"CCX",  "Conceal",          "cn/gpu",        {"ccx7", base58_letters, 98, 190}},
    {"RYO",  "Ryo",              "cn/gpu",        {"RYo", base58_letters, 50, 120}},
});
// clang-format on

/// The wallet without the worker, difficulty or e-mail address that may follow it.
std::string_view wallet_of(std::string_view login) {
    if (login.starts_with("solo:")) login.remove_prefix(5);
    return trimmed(login.substr(0, login.find_first_of("./+#")));
}

/// By how many characters the wallet is too long, or below zero too short. Nothing if it is of another kind.
std::optional<i64> excess_of(std::string_view wallet, const AddressShape& shape) {
    const auto begins = [&](std::string_view prefix) {
        return wallet.starts_with(prefix) &&
               wallet.find_first_not_of(shape.alphabet, prefix.size()) == std::string_view::npos;
    };
    if (std::ranges::none_of(split(shape.prefixes, ' '), begins)) return std::nullopt;
    return std::ssize(wallet) - static_cast<i64>(std::clamp(wallet.size(), shape.shortest, shape.longest));
}

}  // namespace

u64 Coin::table_bytes_on(std::chrono::sys_days day) const {
    if (!algorithm().has_table()) return 0;
    if (!landmark) return algorithm().table_at(0).bytes;
    const std::chrono::duration<double> age = day - std::chrono::sys_days(landmark->day);
    const auto blocks = static_cast<u64>(std::max(age.count(), 0.0) / landmark->block_seconds);
    return algorithm().table_at(landmark->height + blocks).bytes;
}

std::span<const Coin> coins() {
    return coin_rows;
}

const Coin* find_coin(std::string_view name) {
    const std::string key = folded(name);
    for (const Coin& coin : coin_rows)
        if (key == folded(coin.ticker) || key == folded(coin.name)) return &coin;
    return nullptr;
}

std::string doubt_about_wallet(std::string_view login, const Algorithm& algorithm, const Coin* coin) {
    constexpr i64 largest_slip = 3;
    const std::string_view wallet = wallet_of(login);
    if (printable(wallet, wallet.size()) != wallet)
        return "the wallet holds a character that no address has, and that may be invisible";
    const Coin* other = nullptr;
    std::string slip;
    for (const Coin& candidate : coin_rows) {
        const bool is_mined = coin != nullptr ? coin == &candidate : candidate.algorithm_name == algorithm.name;
        const std::optional<i64> excess = excess_of(wallet, candidate.address);
        if (excess == 0 && is_mined) return {};
        if (excess == 0 && other == nullptr) other = &candidate;
        if (excess && is_mined && std::abs(*excess) <= largest_slip)
            slip = fmt::format("the wallet is {} too {} for an address of {}", counted(std::abs(*excess), "character"),
                               *excess < 0 ? "short" : "long", candidate.name);
    }
    if (!slip.empty() || other == nullptr) return slip;
    return fmt::format("the wallet looks like an address of {}, but {} is mined", other->name,
                       coin != nullptr ? coin->name : algorithm.name);
}

}  // namespace adit
