#include "cli/known_answers.hpp"

#include "core/error.hpp"

namespace adit::cli {
namespace {

// These are among the project's test vectors, which other implementations computed.

struct HeaderAnswer {
    std::string_view algorithm;
    u64 height;
    u64 nonce;
    std::string_view header;
    std::string_view mix;
    std::string_view hash;
};

/// All are of epoch 0, so one light cache serves them. Etchash is Ethash there.
constexpr auto header_answers = std::to_array<HeaderAnswer>({
    {"ethash", 1, 0x00000000ffffffff, "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
     "6cc1bc25d9c171778f4e33634ebbcd43d94ae60c786c2fa52c2fff83d7fffda0",
     "767bb91dc9ee6ba00f4a062664de78dffbf4eb9e2be72a26dd6a1c4560862b37"},
    {"etchash", 1, 0x00000000ffffffff, "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
     "6cc1bc25d9c171778f4e33634ebbcd43d94ae60c786c2fa52c2fff83d7fffda0",
     "767bb91dc9ee6ba00f4a062664de78dffbf4eb9e2be72a26dd6a1c4560862b37"},
    {"kawpow", 3, 0x0123456789abcdef, "931534c0c145d0a99631a32025f23f88c67fc6b34a608a73d0410bc04cf7bdce",
     "4a017f77fffc249bc3b950ba065bd94cbd44a62a58ffa5483d4f791e3af940a7",
     "482b34ecb089cc1968a782d0ea39c5645b1b6686618e760ee5684c3f70378c46"},
});

struct BlobAnswer {
    std::string_view algorithm;
    std::string_view hash;
};

constexpr u64 known_blob_height = 1'806'260;
constexpr std::string_view known_blob =
    "0305a0dbd6bf05cf16e503f3a66f78007cbf34144332ecbfc22ed95c8700383b309ace1923a0"
    "964b00000008ba939a62724c0d7581fce5761e9d8a0e6a1c3f924fdd8493d1115649c05eb601";

constexpr auto blob_answers = std::to_array<BlobAnswer>({
    {"cn/0", "1a3ffbee909b420d91f7be6e5fb56db71b3110d886011e877ee5786afd080100"},
    {"cn/1", "f22d3d6203d2a08b41d9027278d8bcc983acada9b68e52e3c689692a50e921d9"},
    {"cn/2", "97378282cf10e7ad033f7b8074c40e14d06e7f609dddda787680b58c05f43d21"},
    {"cn/r", "7144dda47601ab9677657c7ff61bcdaf202f327305aab30b2980d6f380a8de5e"},
    {"cn/fast", "3c7a61084c5eb865b498ab2f5a1ac52c49c177c2d0133442d65ed514335c82c5"},
    {"cn/half", "5d4fbc356097ea6440b0888edeb635ddc84a0e397c868456895c3f29be7312a7"},
    {"cn/xao", "9a29d0c4afdc639b6553b1c83735114c5d77162142975cb850c0a51f6407bd33"},
    {"cn/rto", "82661e1c6e6436668406327a9bb11319a5561615dfec1c9ee3884a6c1ceb76a5"},
    {"cn/rwz", "5f56c6b0996ba23e0bba0729c99074855a10e3087fdbfe947533547376f075b8"},
    {"cn/zls", "516e33c6e446abbccdad18c04cd9a25e64102853b20a42dfdeaa8b599ecf40e2"},
    {"cn/double", "aefbb3f0cc88046d119f6c54b96d90c9e884ea3b5983a60d50a42d7d3ebe4821"},
    {"cn/ccx", "b3a16786d2c985ecadc45f910527c7a196f0e1e97c8709381d7d419335f81672"},
    {"cn/xtl", "8fe5f05f022a617de53f79364b25cbc3c08e0e1fe3be48570703fee1ec0eb0b1"},
    {"cn-lite/0", "3695b4b53bb00358b0ad38dc160feb9e004eece09b83a72ef6ba9864d3510c88"},
    {"cn-lite/1", "6d8cdc444e9bbbfd68fc43fcd4855b228c8a1bd91d9d00285bec02b7ca2d6741"},
    {"cn-lite/ipbc", "e4938caa598d028ab86f25d2b123d0d533e39f37ace5f8eb7ae840eb5db1355f"},
    {"cn-heavy/0", "9983f21bdf2010a8d707bb2f14d78664bbe1187f55014b39e5f3d69328e48fc2"},
    {"cn-heavy/xhv", "5ac3f785c490c58550ec95d2726563577e7c1c212d0cde591273201e44fdd5b6"},
    {"cn-heavy/tube", "fe53352076eae689fa3b4fda614634cfc312ee0c387df2b8b74da2a159741235"},
    {"cn-pico", "08f421d7833117300eda66e98f4a2569093df300500173944efc401e9a4a17af"},
    {"cn-pico/tlo", "9975f2c1b3b45434a49386213097f31bb4b9a6586a7e81f4429f6d5f65c38d1a"},
    {"cn/upx2", "aabbb8ed14a835fa22cfb1b5dea872b0a1d6cbd846f4391c0f01f3875e3a3761"},
    {"cn/gpu", "e55cb23e51649a59b127b96b515f2bf7bfea199741a0216cf838ded06eff82df"},
});

}  // namespace

KnownAnswer known_answer(const Algorithm& algorithm) {
    for (const HeaderAnswer& row : header_answers)
        if (row.algorithm == algorithm.name)
            return {{Work::from_header(algorithm, parse_hash(row.header, "header"), row.height), row.nonce},
                    {.hash = parse_hash(row.hash, "hash"), .mix = parse_hash(row.mix, "mix")}};
    for (const BlobAnswer& row : blob_answers)
        if (row.algorithm == algorithm.name)
            return {{Work::from_blob(algorithm, parse_hex(known_blob, "input"), known_blob_height)},
                    {.hash = parse_hash(row.hash, "hash")}};
    throw Error("no known answer is built in for {}", algorithm.name);
}

}  // namespace adit::cli
