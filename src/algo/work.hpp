#pragma once

#include <optional>

#include "algo/algorithm.hpp"

namespace adit {

/// All that a hash depends on except the nonce. The factories throw InputError unless the result can be hashed.
struct Work {
    const Algorithm* algorithm = nullptr;
    Bytes input;  ///< The header hash, the header with zeros for its nonce, or the blob.
    std::optional<u64> height;
    TableKey table;
    std::optional<u32> nonce_offset;  ///< Where a blob takes its nonce. Without it the blob is hashed as it is.

    /// For Input::header_hash. The table comes from the height or the seed hash; given both, they must agree.
    static Work from_header(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                            const std::optional<Hash256>& seed = std::nullopt);

    /// For Input::blob.
    static Work from_blob(const Algorithm& algorithm, Bytes blob, std::optional<u64> height,
                          std::optional<u32> nonce_offset = std::nullopt);

    /// For every kind of input, with the nonce in its usual place. The height is optional where nothing needs it.
    static Work from_input(const Algorithm& algorithm, ByteView input, std::optional<u64> height);

    Hash256 seed_hash() const { return algorithm->rules().seed_hash(table); }

    /// As in FamilyRules.
    std::optional<u64> next_table_height() const { return algorithm->rules().next_table_height(*this); }

    /// For Input::header_hash.
    Hash256 header() const { return load<Hash256>(input.data()); }

    /// The header or blob with as many bits of `nonce` in place as the algorithm has. A header hash comes as it is.
    Bytes blob_with(u64 nonce) const;

    /// Names the generated program, by its period. 0 where there is none.
    u64 program_number() const;

    /// Whether a device keeps its dataset or scratchpads when it moves between the two.
    bool shares_memory_with(const Work& other) const { return algorithm == other.algorithm && table == other.table; }

    bool operator==(const Work&) const = default;
};

/// The first algorithm under which a height and a seed hash agree, or null.
const Algorithm* algorithm_fitting(u64 height, const Hash256& seed);

/// One hash to compute.
struct Attempt {
    Work work;
    u64 nonce = 0;

    /// From what a caller of the library or a line of `hash` gives: `nonce` is ignored unless it comes apart for this
    /// algorithm. Throws as Work's factories do.
    static Attempt from_input(const Algorithm& algorithm, ByteView input, u64 nonce, std::optional<u64> height);
};

/// The row's known answer.
std::pair<Attempt, Digest> known_answer(const Algorithm& algorithm);

}  // namespace adit
