#include "algo/fishhash/rules.hpp"

#include "algo/fishhash/reference.hpp"
#include "algo/work.hpp"

namespace adit::fishhash {
namespace {

constexpr Facts iron_fish_facts{.input = Input::header,
                                .input_bytes = 180,
                                .nonce_offset = 172,
                                .nonce_order = std::endian::big,
                                .has_mix = false,
                                .shares_claim_digest = false,
                                .tables = Tables::one_for_good,
                                .has_seed_hash = false,
                                .local_difficulty = 100'000'000};

constexpr Facts karlsen_facts = [] {
    Facts facts = iron_fish_facts;
    facts.input_bytes = 80;
    facts.nonce_offset = 72;
    facts.nonce_order = std::endian::little;
    facts.nonce_comes_apart = false;
    facts.hash_order = std::endian::little;
    return facts;
}();

class Rules final : public FamilyRules {
public:
    Rules() : FamilyRules(iron_fish_facts) {}

    const Facts& facts_of(const Algorithm& algorithm) const override {
        return algorithm.fishhash().frame == Frame::karlsen ? karlsen_facts : iron_fish_facts;
    }

    std::vector<Algorithm> rows() const override {
        return {
            {.name = "fishhash",
             .parameters = Parameters{},
             .known_answer = {.nonce = 0x0123456789abcdef,
                              .input = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20212223"
                                       "2425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f4041424344454647"
                                       "48494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b"
                                       "6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f"
                                       "909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3",
                              .hash = "21ec8d4f5b179f442d6567e67719312c83fbf8ba28460637f0a210187f9644b0"},
             .block_seconds = 60,
             .is_widely_mined = true},
            {.name = "karlsenhashv2",
             .parameters = Parameters{.frame = Frame::karlsen, .picks_by_whole_mix = true},
             .known_answer = {.input =
                                  "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f00d48bcea2010000"
                                  "0000000000000000000000000000000000000000000000000000000000000000efcdab8967452301",
                              .hash = "059482da2c70d2536492e628c65b012d98b0d9be4c918f850e8a22b2665968f7"},
             .block_seconds = 1,
             .dialect = "karlsen"},
        };
    }

    Digest hash(const Work& work, u64 nonce, CacheStore& caches, const std::stop_token& stop) const override {
        const auto cache = light_cache(caches, ethash::Epoch::of(work.table), stop);
        return {.hash = fishhash::hash(work.algorithm->fishhash(), *cache, work.blob_with(nonce))};
    }

    std::string describe_memory(const Algorithm&) const override { return "one dataset for good"; }

    Algorithm cut_down(const Algorithm& algorithm) const override {
        Algorithm small = algorithm;
        auto& parameters = std::get<Parameters>(small.parameters);
        parameters.cache_rows = 251;
        parameters.dataset_pages = 1021;
        return small;
    }

    TableKey table_at(const Algorithm& algorithm, u64 /*height*/) const override {
        return ethash::Epoch{.cache_rows = algorithm.fishhash().cache_rows,
                             .dataset_pages = algorithm.fishhash().dataset_pages,
                             .parents = parents,
                             .maker = Family::fishhash}
            .key();
    }

    Hash256 seed_hash(const TableKey&) const override {
        return parse_hash("eb0163aef2ab1c5a66310c1c14d60f4255a9b39b0edf26539844f117ad672119", "the seed hash");
    }

    std::shared_ptr<const void> build_cache(const TableKey& table, const std::stop_token& stop) const override {
        return std::make_shared<const ethash::LightCache>(ethash::Epoch::of(table), stop);
    }
};

}  // namespace

const FamilyRules& rules() {
    static const Rules instance;
    return instance;
}

}  // namespace adit::fishhash
