#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "algo/digest.hpp"
#include "algo/table.hpp"
#include "core/target.hpp"

namespace adit {

struct Algorithm;
struct Work;
class CacheStore;

enum class Input {
    header_hash,  ///< 32 bytes, with the nonce apart.
    header,       ///< Of one length, with a place for the nonce.
    blob,         ///< Of any length, with the nonce where the job says.
};

/// Which tables a chain goes through.
enum class Tables { none, one_for_good, by_epoch, by_height };

/// What code outside a family may know of an algorithm. It asks for the one fact that it needs.
struct Facts {
    Input input = Input::header_hash;
    u32 input_bytes = 32;  ///< For a blob: the usual length.
    u32 nonce_bits = 64;
    u32 nonce_offset = 0;                           ///< In a header, and usually in a blob.
    std::endian nonce_order = std::endian::little;  ///< Of the bytes there.
    /// Whether the library and the lines of `hash` and `verify` take the nonce apart, or else in place in the input.
    bool nonce_comes_apart = true;
    /// So many nonces from a multiple of this on share work. A batch is right with any start, and quickest with those.
    u32 nonce_group = 1;

    bool has_mix = true;
    bool shares_claim_digest = true;            ///< False if its miners send a nonce, and neither mix nor hash.
    std::endian hash_order = std::endian::big;  ///< How a hash is read as a number.
    bool equal_passes = true;                   ///< Whether a hash that equals the target meets it.
    Dividend dividend = Dividend::two_to_256;   ///< What its chains divide by a difficulty.

    Tables tables = Tables::by_epoch;
    bool has_seed_hash = true;  ///< Whether jobs can name their table by a seed hash.

    u64 local_difficulty = 200'000'000;  ///< It gives one desktop card a share every few seconds.
};

/// What `algo` knows of a family, in that family's folder. Callers go through Algorithm and Work.
class FamilyRules {
public:
    explicit FamilyRules(const Facts& facts) : facts_(facts) {}
    virtual ~FamilyRules() = default;

    /// Those of its first member. The others have the same tables, and differ only where facts_of() says so.
    const Facts& common_facts() const { return facts_; }
    virtual const Facts& facts_of(const Algorithm& /*algorithm*/) const { return facts_; }

    /// Its members.
    virtual std::vector<Algorithm> rows() const = 0;

    /// The plain reference: slow, portable, and the judge of every faster path.
    virtual Digest hash(const Work& work, u64 nonce, CacheStore& caches, const std::stop_token& stop) const = 0;

    /// What the hash would be if `mix` were true. For a family with a mix.
    virtual Hash256 hash_from_mix(const Work& /*work*/, u64 /*nonce*/, const Hash256& /*mix*/) const { return {}; }

    /// How many blocks share a generated program; 0 if there is none.
    virtual u64 program_period(const Algorithm& /*algorithm*/) const { return 0; }

    /// Throws InputError if there is no hash of a blob of this size.
    virtual void check_input_size(const Algorithm& /*algorithm*/, size_t /*bytes*/) const {}

    /// "2 MiB a hash"
    virtual std::string describe_memory(const Algorithm& algorithm) const = 0;

    /// The same algorithm with work so small that a hash, and its table, take about a millisecond.
    virtual Algorithm cut_down(const Algorithm& algorithm) const = 0;

    // For a family with a table.

    /// Throws InputError past the last table that is supported.
    virtual TableKey table_at(const Algorithm& /*algorithm*/, u64 /*height*/) const { return {}; }
    virtual std::optional<TableKey> table_with_seed(const Algorithm& /*algorithm*/, const Hash256& /*seed*/) const {
        return std::nullopt;
    }
    virtual Hash256 seed_hash(const TableKey& /*table*/) const { return {}; }
    /// The first height of the table after that of `work`, which may lack a height. Nothing if none follows.
    virtual std::optional<u64> next_table_height(const Work& /*work*/) const { return std::nullopt; }
    /// What a table rests on that the job does not tell, where there is reason to doubt it.
    virtual std::string doubtful_assumption(const Work& /*work*/) const { return {}; }
    /// For CacheStore. Throws Cancelled if `stop` fires.
    virtual std::shared_ptr<const void> build_cache(const TableKey& /*table*/, const std::stop_token& /*stop*/) const {
        return nullptr;
    }

private:
    Facts facts_;
};

const FamilyRules& rules_of(Family family);

}  // namespace adit
