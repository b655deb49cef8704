#pragma once

#include <optional>

#include "algo/cryptonight/variant.hpp"
#include "gpu/device.hpp"

namespace adit::gpu {

/// The kernels that a CryptoNight hash passes through, in order.
enum class Stage { start, fill, loop, absorb, finish };
inline constexpr size_t stage_count = 5;

/// How a stage's work is divided.
struct StageShape {
    u32 lanes;         ///< Threads for each hash.
    u32 group_hashes;  ///< Hashes in a work group.
    u32 steps;         ///< What launches slice it into.
};

/// What a variant's kernels are on one device.
class StagePlan {
public:
    /// Batches will be multiples of `block_hashes`.
    StagePlan(const cryptonight::Variant& variant, Traits traits, std::optional<u32> block_hashes);

    const cryptonight::Variant& variant() const { return variant_; }
    u32 block_hashes() const { return block_hashes_; }

    /// How many batches should share the hashes in flight.
    u32 batches() const;

    /// From the start of one scratchpad to that of the next.
    u64 pad_stride_bytes() const;

    StageShape shape(Stage stage) const;

    /// Whether the stage's lanes pass words to each other.
    bool has_teams(Stage stage) const;

    /// Only cn/r's loop depends on the height.
    Source source(Stage stage, u64 height = 0) const;

private:
    u32 lanes(Stage stage) const;
    u32 steps(Stage stage) const;
    u32 aes_copies(Stage stage) const;
    bool is_float() const { return variant_.base == cryptonight::Base::gpu; }
    bool scrambles(Stage stage) const { return stage == Stage::absorb || (stage == Stage::fill && !is_float()); }
    bool moves_lines() const { return variant_.base == cryptonight::Base::v2 || variant_.base == cryptonight::Base::r; }

    cryptonight::Variant variant_;
    Traits traits_;
    u32 block_hashes_;
};

}  // namespace adit::gpu
