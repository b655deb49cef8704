#include "algo/algorithm.hpp"

namespace adit {
namespace {

using cryptonight::Base;
using cryptonight::Variant;

// clang-format off
constexpr auto algorithm_rows = std::to_array<Algorithm>({
    {"ethash",        ethash::Parameters{}},
    {"etchash",       ethash::Parameters{.doubling_height = 11'700'000}},
    {"kawpow",        kawpow::Parameters{.dataset = {.epoch_length = 7'500, .parents = 512}, .period_length = 3,
                                         .registers = 32, .lookups = 11, .maths = 18, .tag = "rAVENCOINKAWPOW"}},
    {"cn/0",          Variant{.base = Base::v0,  .scratchpad_bytes = 2_MiB,   .iterations = 0x80000}},
    {"cn/1",          Variant{.base = Base::v1,  .scratchpad_bytes = 2_MiB,   .iterations = 0x80000}},
    {"cn/2",          Variant{.base = Base::v2,  .scratchpad_bytes = 2_MiB,   .iterations = 0x80000}},
    {"cn/r",          Variant{.base = Base::r,   .scratchpad_bytes = 2_MiB,   .iterations = 0x80000}},
    {"cn/fast",       Variant{.base = Base::v1,  .scratchpad_bytes = 2_MiB,   .iterations = 0x40000}},
    {"cn/half",       Variant{.base = Base::v2,  .scratchpad_bytes = 2_MiB,   .iterations = 0x40000}},
    {"cn/xao",        Variant{.base = Base::v0,  .scratchpad_bytes = 2_MiB,   .iterations = 0x100000}},
    {"cn/rto",        Variant{.base = Base::v1,  .scratchpad_bytes = 2_MiB,   .iterations = 0x80000, .fold = true}},
    {"cn/rwz",        Variant{.base = Base::v2,  .scratchpad_bytes = 2_MiB,   .iterations = 0x60000, .reverse = true}},
    {"cn/zls",        Variant{.base = Base::v2,  .scratchpad_bytes = 2_MiB,   .iterations = 0x60000}},
    {"cn/double",     Variant{.base = Base::v2,  .scratchpad_bytes = 2_MiB,   .iterations = 0x100000}},
    {"cn/ccx",        Variant{.base = Base::v0,  .scratchpad_bytes = 2_MiB,   .iterations = 0x40000, .ccx = true}},
    {"cn/xtl",        Variant{.base = Base::v1,  .scratchpad_bytes = 2_MiB,   .iterations = 0x80000, .xtl = true}},
    {"cn-lite/0",     Variant{.base = Base::v0,  .scratchpad_bytes = 1_MiB,   .iterations = 0x40000}},
    {"cn-lite/1",     Variant{.base = Base::v1,  .scratchpad_bytes = 1_MiB,   .iterations = 0x40000}},
    {"cn-lite/ipbc",  Variant{.base = Base::v1,  .scratchpad_bytes = 1_MiB,   .iterations = 0x40000, .fold = true}},
    {"cn-heavy/0",    Variant{.base = Base::v0,  .scratchpad_bytes = 4_MiB,   .iterations = 0x40000, .heavy = true}},
    {"cn-heavy/xhv",  Variant{.base = Base::v0,  .scratchpad_bytes = 4_MiB,   .iterations = 0x40000, .heavy = true,
                              .xhv = true}},
    {"cn-heavy/tube", Variant{.base = Base::v1,  .scratchpad_bytes = 4_MiB,   .iterations = 0x40000, .fold = true,
                              .heavy = true, .tube = true}},
    {"cn-pico",       Variant{.base = Base::v2,  .scratchpad_bytes = 256_KiB, .iterations = 0x10000,
                              .addressed_bytes = 128_KiB}},
    {"cn-pico/tlo",   Variant{.base = Base::v2,  .scratchpad_bytes = 256_KiB, .iterations = 0x10000}},
    {"cn/upx2",       Variant{.base = Base::v2,  .scratchpad_bytes = 128_KiB, .iterations = 0x4000, .reverse = true}},
    {"cn/gpu",        Variant{.base = Base::gpu, .scratchpad_bytes = 2_MiB,   .iterations = 0xC000}},
});
// clang-format on

}  // namespace

const ethash::Parameters& Algorithm::dataset() const {
    return family() == Family::kawpow ? kawpow().dataset : std::get<ethash::Parameters>(parameters);
}

bool Algorithm::needs_height() const {
    return family() == Family::kawpow || (family() == Family::cryptonight && variant().base == Base::r);
}

std::span<const Algorithm> algorithms() {
    return algorithm_rows;
}

}  // namespace adit
