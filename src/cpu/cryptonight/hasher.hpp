#pragma once

#include <optional>

#include "core/memory.hpp"
#include "cpu/cryptonight/stages.hpp"
#include "cpu/family.hpp"

namespace adit::cpu {

/// Hashes CryptoNight for one thread, and keeps its scratchpads and the cn/r program that it used last.
class CryptonightHasher final : public BatchHasher {
public:
    explicit CryptonightHasher(const Features& features) : features_(features) {}

    /// Makes room for `ways` hashes in step. Throws OutOfMemory.
    void reserve(const cryptonight::Variant& variant, size_t ways);

    /// Hashes up to `max_ways` slots. Throws Cancelled if `stop` fires.
    void hash(Batch batch, const std::stop_token& stop) override;

private:
    void fill(const cryptonight::Variant& variant, const Way& way) const;
    void stir(const Work& work, std::span<const Way> ways, const std::stop_token& stop);
    void absorb(const cryptonight::Variant& variant, Way& way) const;

    Features features_;
    std::optional<LargeBuffer> scratchpads_;
    std::optional<CompiledProgram> program_;
};

}  // namespace adit::cpu
