#include "algo/cryptonight/rules.hpp"

#include "algo/cryptonight/reference.hpp"
#include "algo/work.hpp"
#include "core/text.hpp"

namespace adit::cryptonight {
namespace {

/// Every variant's known answer is for the same input.
Algorithm row(std::string_view name, const Variant& variant, std::string_view known_hash) {
    constexpr std::string_view blob =
        "0305a0dbd6bf05cf16e503f3a66f78007cbf34144332ecbfc22ed95c8700383b309ace1923a0"
        "964b00000008ba939a62724c0d7581fce5761e9d8a0e6a1c3f924fdd8493d1115649c05eb601";
    return {name, variant, {.height = 1'806'260, .input = blob, .hash = known_hash}, 120};
}

Algorithm widely_mined(Algorithm algorithm) {
    algorithm.is_widely_mined = true;
    return algorithm;
}

std::vector<Algorithm> variants() {
    return {
        row("cn/0", {.base = Base::v0, .scratchpad_bytes = 2_MiB, .iterations = 0x80000},
            "1a3ffbee909b420d91f7be6e5fb56db71b3110d886011e877ee5786afd080100"),
        row("cn/1", {.base = Base::v1, .scratchpad_bytes = 2_MiB, .iterations = 0x80000},
            "f22d3d6203d2a08b41d9027278d8bcc983acada9b68e52e3c689692a50e921d9"),
        row("cn/2", {.base = Base::v2, .scratchpad_bytes = 2_MiB, .iterations = 0x80000},
            "97378282cf10e7ad033f7b8074c40e14d06e7f609dddda787680b58c05f43d21"),
        row("cn/r", {.base = Base::r, .scratchpad_bytes = 2_MiB, .iterations = 0x80000},
            "7144dda47601ab9677657c7ff61bcdaf202f327305aab30b2980d6f380a8de5e"),
        row("cn/fast", {.base = Base::v1, .scratchpad_bytes = 2_MiB, .iterations = 0x40000},
            "3c7a61084c5eb865b498ab2f5a1ac52c49c177c2d0133442d65ed514335c82c5"),
        row("cn/half", {.base = Base::v2, .scratchpad_bytes = 2_MiB, .iterations = 0x40000},
            "5d4fbc356097ea6440b0888edeb635ddc84a0e397c868456895c3f29be7312a7"),
        row("cn/xao", {.base = Base::v0, .scratchpad_bytes = 2_MiB, .iterations = 0x100000},
            "9a29d0c4afdc639b6553b1c83735114c5d77162142975cb850c0a51f6407bd33"),
        row("cn/rto", {.base = Base::v1, .scratchpad_bytes = 2_MiB, .iterations = 0x80000, .fold = true},
            "82661e1c6e6436668406327a9bb11319a5561615dfec1c9ee3884a6c1ceb76a5"),
        row("cn/rwz", {.base = Base::v2, .scratchpad_bytes = 2_MiB, .iterations = 0x60000, .reverse = true},
            "5f56c6b0996ba23e0bba0729c99074855a10e3087fdbfe947533547376f075b8"),
        row("cn/zls", {.base = Base::v2, .scratchpad_bytes = 2_MiB, .iterations = 0x60000},
            "516e33c6e446abbccdad18c04cd9a25e64102853b20a42dfdeaa8b599ecf40e2"),
        row("cn/double", {.base = Base::v2, .scratchpad_bytes = 2_MiB, .iterations = 0x100000},
            "aefbb3f0cc88046d119f6c54b96d90c9e884ea3b5983a60d50a42d7d3ebe4821"),
        row("cn/ccx", {.base = Base::v0, .scratchpad_bytes = 2_MiB, .iterations = 0x40000, .ccx = true},
            "b3a16786d2c985ecadc45f910527c7a196f0e1e97c8709381d7d419335f81672"),
        row("cn/xtl", {.base = Base::v1, .scratchpad_bytes = 2_MiB, .iterations = 0x80000, .xtl = true},
            "8fe5f05f022a617de53f79364b25cbc3c08e0e1fe3be48570703fee1ec0eb0b1"),
        row("cn-lite/0", {.base = Base::v0, .scratchpad_bytes = 1_MiB, .iterations = 0x40000},
            "3695b4b53bb00358b0ad38dc160feb9e004eece09b83a72ef6ba9864d3510c88"),
        row("cn-lite/1", {.base = Base::v1, .scratchpad_bytes = 1_MiB, .iterations = 0x40000},
            "6d8cdc444e9bbbfd68fc43fcd4855b228c8a1bd91d9d00285bec02b7ca2d6741"),
        row("cn-lite/ipbc", {.base = Base::v1, .scratchpad_bytes = 1_MiB, .iterations = 0x40000, .fold = true},
            "e4938caa598d028ab86f25d2b123d0d533e39f37ace5f8eb7ae840eb5db1355f"),
        row("cn-heavy/0", {.base = Base::v0, .scratchpad_bytes = 4_MiB, .iterations = 0x40000, .heavy = true},
            "9983f21bdf2010a8d707bb2f14d78664bbe1187f55014b39e5f3d69328e48fc2"),
        row("cn-heavy/xhv",
            {.base = Base::v0, .scratchpad_bytes = 4_MiB, .iterations = 0x40000, .heavy = true, .xhv = true},
            "5ac3f785c490c58550ec95d2726563577e7c1c212d0cde591273201e44fdd5b6"),
        row("cn-heavy/tube",
            {.base = Base::v1,
             .scratchpad_bytes = 4_MiB,
             .iterations = 0x40000,
             .fold = true,
             .heavy = true,
             .tube = true},
            "fe53352076eae689fa3b4fda614634cfc312ee0c387df2b8b74da2a159741235"),
        row("cn-pico",
            {.base = Base::v2, .scratchpad_bytes = 256_KiB, .iterations = 0x10000, .addressed_bytes = 128_KiB},
            "08f421d7833117300eda66e98f4a2569093df300500173944efc401e9a4a17af"),
        row("cn-pico/tlo", {.base = Base::v2, .scratchpad_bytes = 256_KiB, .iterations = 0x10000},
            "9975f2c1b3b45434a49386213097f31bb4b9a6586a7e81f4429f6d5f65c38d1a"),
        row("cn/upx2", {.base = Base::v2, .scratchpad_bytes = 128_KiB, .iterations = 0x4000, .reverse = true},
            "aabbb8ed14a835fa22cfb1b5dea872b0a1d6cbd846f4391c0f01f3875e3a3761"),
        widely_mined(row("cn/gpu", {.base = Base::gpu, .scratchpad_bytes = 2_MiB, .iterations = 0xC000},
                         "e55cb23e51649a59b127b96b515f2bf7bfea199741a0216cf838ded06eff82df")),
    };
}

class Rules final : public FamilyRules {
public:
    Rules()
        : FamilyRules({.input = Input::blob,
                       .input_bytes = 76,
                       .nonce_bits = 32,
                       .nonce_offset = usual_nonce_offset,
                       .nonce_comes_apart = false,
                       .has_mix = false,
                       .hash_order = std::endian::little,
                       .dividend = Dividend::largest_hash,
                       .tables = Tables::none,
                       .has_seed_hash = false,
                       .local_difficulty = 5000}) {}

    std::vector<Algorithm> rows() const override { return variants(); }

    Digest hash(const Work& work, u64 nonce, CacheStore&, const std::stop_token& stop) const override {
        return {.hash =
                    cryptonight::hash(work.algorithm->variant(), work.blob_with(nonce), work.program_number(), stop)};
    }

    u64 program_period(const Algorithm& algorithm) const override {
        return algorithm.variant().base == Base::r ? 1 : 0;
    }

    void check_input_size(const Algorithm& algorithm, size_t bytes) const override {
        cryptonight::check_input_size(algorithm.variant(), bytes, algorithm.name);
    }

    std::string describe_memory(const Algorithm& algorithm) const override {
        return format_size(algorithm.variant().scratchpad_bytes) + " a hash";
    }

    Algorithm cut_down(const Algorithm& algorithm) const override {
        Algorithm small = algorithm;
        auto& variant = std::get<Variant>(small.parameters);
        variant.addressed_bytes /= variant.scratchpad_bytes / 8192;
        variant.scratchpad_bytes = 8192;
        variant.iterations = variant.base == Base::gpu ? 64 : 1024;
        return small;
    }
};

}  // namespace

const FamilyRules& rules() {
    static const Rules instance;
    return instance;
}

}  // namespace adit::cryptonight
