#pragma once

#include <array>
#include <string_view>

#include "core/bytes.hpp"

/// The names that other miners and pools use. Lists of names are separated by spaces.
namespace adit::name_tables {

struct Aliases {
    std::string_view algorithm;
    std::string_view names;
};

// clang-format off
inline constexpr auto aliases = std::to_array<Aliases>({
    {"ethash",        "daggerhashimoto eth ethash-lowmemory ethash_navi"},
    {"kawpow",        "kawpow/rvn"},
    {"firopow",       "mtp_firopow"},
    {"progpowz",      "progpow_zano"},
    {"meraki",        "progpow_telestai"},
    {"karlsenhashv2", "fishhashplus karlsenv2 karlsenhash2"},
    {"autolykos2",    "autolykos autolykosv2"},
    {"cn/0",          "cryptonight/0"},
    {"cn/1",          "cryptonight/1 cryptonight-monerov7 cryptonight_v7 cryptonight_monero monero7 cryptonight7"},
    {"cn/2",          "cryptonight/2 cryptonight-monerov8 cryptonight_v8 cryptonight_monero_v8 cryptonight8"},
    {"cn/r",          "cryptonight/r cryptonight_r"},
    {"cn/fast",       "cryptonight/fast cn/msr cryptonight/msr cryptonight_masari"},
    {"cn/half",       "cryptonight/half cn/xtlv9 cryptonight/xtlv9 cryptonight_v8_half torque "
                      "cryptonight-fast-v8"},
    {"cn/xao",        "cryptonight/xao cryptonight_alloy"},
    {"cn/rto",        "cryptonight/rto cryptonight_arto"},
    {"cn/rwz",        "cryptonight/rwz cryptonight_v8_reversewaltz cryptonightreversewaltz cnv8_rwz"},
    {"cn/zls",        "cryptonight/zls cryptonight_v8_zelerius"},
    {"cn/double",     "cryptonight/double cryptonight_v8_double cryptonight_heavyx cnv8_dbl"},
    {"cn/ccx",        "cryptonight/ccx cn/conceal cryptonight/conceal cryptonight_conceal"},
    {"cn/xtl",        "cryptonight/xtl cryptonight_v7_stellite cryptonight_stellite"},
    {"cn-lite/0",     "cryptonight-lite/0 cryptonight_lite"},
    {"cn-lite/1",     "cryptonight-lite/1 cryptonight-aeonv7 cryptonight_lite_v7 cryptonight_aeon aeon7 cryptolight"},
    {"cn-lite/ipbc",  "cryptonight-lite/ipbc cryptonight_lite_v7_xor cryptonight_ipbc ipbc"},
    {"cn-heavy/0",    "cryptonight-heavy/0 cryptonight-heavy cn-heavy cryptonight_heavy"},
    {"cn-heavy/xhv",  "cryptonight-heavy/xhv cryptonight_haven cryptonight-xhv"},
    {"cn-heavy/tube", "cryptonight-heavy/tube cryptonight-bittube2 cryptonight_bittube2 bittube cryptonight-saber"},
    {"cn-pico",       "cn-pico/0 cn-pico/trtl cryptonight-pico cryptonight-pico/trtl cryptonight-turtle cn-trtl "
                      "cryptonight-ultralite cn-ultralite cryptonight_turtle cn_turtle cnv8_trtl"},
    {"cn-pico/tlo",   "cryptonight-pico/tlo cn/ultra cryptonight/ultra cryptonight-talleo cn-talleo "
                      "cryptonight_talleo cn_talleo cryptonight-tlo"},
    {"cn/upx2",       "cryptonight/upx2 cn-extremelite/upx2 cryptonight-upx/2 cryptonight-extremelite "
                      "cryptonight-plex cnv8_upx2"},
    {"cn/gpu",        "cryptonight/gpu cryptonight_gpu"},
});

/// Names that the block version settles.
struct Era {
    std::string_view names;
    u8 first_version;
    u8 last_version;
    std::string_view algorithm;
};

inline constexpr auto eras = std::to_array<Era>({
    {"monero xmr cryptonight cn", 0,  6,   "cn/0"},
    {"monero xmr cryptonight cn", 7,  7,   "cn/1"},
    {"monero xmr cryptonight cn", 8,  9,   "cn/2"},
    {"monero xmr cryptonight cn", 10, 11,  "cn/r"},
    {"stellite",                  0,  2,   "cn/0"},
    {"stellite",                  3,  3,   "cn/1"},
    {"stellite",                  4,  4,   "cn/xtl"},
    {"stellite",                  9,  9,   "cn/half"},
    {"graft",                     0,  7,   "cn/0"},
    {"graft",                     8,  10,  "cn/1"},
    {"graft",                     11, 11,  "cn/2"},
    {"graft",                     12, 255, "cn/rwz"},
});

/// Names with several meanings that nothing in a job tells apart.
struct Ambiguity {
    std::string_view names;
    std::string_view algorithms;
};

inline constexpr auto ambiguities = std::to_array<Ambiguity>({
    {"cryptonight-lite cryptonight-light cn-lite cn-light", "cn-lite/0 cn-lite/1"},
    {"masari",                                              "cn/fast cn/half"},
    {"haven",                                               "cn-heavy/0 cn-heavy/xhv"},
    {"turtlecoin",                                          "cn-lite/1 cn-pico"},
    {"bbscoin",                                             "cn/1 cn-lite/1"},
});

/// Names that a pool completes with a `variant` member.
struct Stem {
    std::string_view names;
    std::string_view stem;
};

inline constexpr auto stems = std::to_array<Stem>({
    {"cryptonight cn",                                      "cn"},
    {"cryptonight-lite cryptonight-light cn-lite cn-light", "cn-lite"},
    {"cryptonight-heavy cn-heavy",                          "cn-heavy"},
    {"cryptonight-pico cn-pico",                            "cn-pico"},
});

/// Algorithms that adit does not compute. A name that ends in `*` covers all that begin with it.
struct Unsupported {
    std::string_view names;
    std::string_view what;
    std::string_view advice;
};

inline constexpr std::string_view try_xmrig = "XMRig mines it";
inline constexpr std::string_view see_list = "`adit algorithms` lists what it mines";

inline constexpr auto unsupported = std::to_array<Unsupported>({
    {"rx rx/* random*",                                           "RandomX",                try_xmrig},
    {"argon2* chukwa*",                                           "Argon2",                 try_xmrig},
    {"astrobwt*",                                                 "AstroBWT",               see_list},
    {"gr ghostrider*",                                            "GhostRider",             try_xmrig},
    {"cn/wow cryptonight/wow cryptonight_r_wow",                  "Wownero's form of cn/r", see_list},
    {"cn/superfast cryptonight_superfast",                        "CryptoNight Superfast",  see_list},
    {"progpow_quai",                                              "Quai's former ProgPoW",  "Quai is now mined with kawpow"},
    {"progpow* vprogpow firopowscc",                              "another chain's ProgPoW", see_list},
    {"blake3_ironfish blake3-iron",                               "Iron Fish's former hash", "Iron Fish is now mined with fishhash"},
    {"karlsenhash karlsenhashv1",                                 "KarlsenHash version 1",  "Karlsen is now mined with karlsenhashv2"},
    {"autolykos1 autolykosv1",                                    "Autolykos version 1",    "Ergo is now mined with autolykos2"},
    {"ubqhash ethashb3",                                          "a sibling of Ethash",    see_list},
});
// clang-format on

}  // namespace adit::name_tables
