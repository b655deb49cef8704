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

    /// Hashes up to `max_ways` slots. Throws OutOfMemory, and Cancelled if `stop` fires.
    void hash(Batch batch, const std::stop_token& stop) override;

private:
    std::span<u8> scratchpad(const cryptonight::Variant& variant, size_t way);
    void fill(const cryptonight::Variant& variant, std::span<Way> ways) const;
    void stir(const Work& work, std::span<const Way> ways, const std::stop_token& stop);
    void absorb(const cryptonight::Variant& variant, std::span<Way> ways) const;

    Features features_;
    /// Added as they are needed, so that the first keep their huge pages when the system has no more.
    std::vector<LargeBuffer> pieces_;
    std::optional<CompiledProgram> program_;
};

}  // namespace adit::cpu
