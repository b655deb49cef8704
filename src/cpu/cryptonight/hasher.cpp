#include "cpu/cryptonight/hasher.hpp"

#include "algo/cryptonight/reference.hpp"
#include "algo/cryptonight/rounding.hpp"
#include "core/error.hpp"

namespace adit::cpu {

std::span<u8> CryptonightHasher::scratchpad(const cryptonight::Variant& variant, size_t way) {
    // Scratchpads share a huge page where they fit.
    const u64 piece_bytes = std::max<u64>(variant.scratchpad_bytes, 2_MiB);
    const size_t ways_per_piece = piece_bytes / variant.scratchpad_bytes;
    if (!pieces_.empty() && pieces_.front().size() != piece_bytes) pieces_.clear();
    while (pieces_.size() <= way / ways_per_piece) pieces_.emplace_back(piece_bytes, "a thread's scratchpad");
    return pieces_[way / ways_per_piece].as<u8>().subspan(way % ways_per_piece * variant.scratchpad_bytes,
                                                          variant.scratchpad_bytes);
}

void CryptonightHasher::hash(Batch batch, const std::stop_token& stop) {
    const Work& work = *batch.front().work;
    const cryptonight::Variant& variant = work.algorithm->variant();
    throw_if_stopped(stop);
    std::vector<Way> ways(batch.size());
    for (size_t i = 0; i < ways.size(); ++i) {
        Way& way = ways[i];
        way.input = batch[i].work->blob_with(batch[i].nonce);
        cryptonight::check_input_size(variant, way.input.size(), work.algorithm->name);
        way.state = keccak::absorb(way.input);
        way.scratchpad = scratchpad(variant, i);
    }
    fill(variant, ways);
    stir(work, ways, stop);
    absorb(variant, ways);
    for (size_t i = 0; i < ways.size(); ++i) batch[i].digest = {.hash = cryptonight::finalise(variant, ways[i].state)};
}

void CryptonightHasher::fill(const cryptonight::Variant& variant, std::span<Way> ways) const {
    if (variant.base == cryptonight::Base::gpu)
        for (const Way& way : ways) vector_gpu_fill(way, features_);
    else if (features_.aes)
        aes_fill(variant, ways, features_);
    else
        for (const Way& way : ways) cryptonight::fill(variant, way.state, way.scratchpad);
}

void CryptonightHasher::stir(const Work& work, std::span<const Way> ways, const std::stop_token& stop) {
    const cryptonight::Variant& variant = work.algorithm->variant();
    const cryptonight::NearestRounding rounding;
    if (variant.base == cryptonight::Base::gpu) {
        for (const Way& way : ways) vector_gpu_loop(variant, way, features_, stop);
        return;
    }
    if (features_.aes) {
        if (variant.base == cryptonight::Base::r && (!program_ || program_->height() != work.program_number()))
            program_.emplace(work.program_number(), features_);
        if (aes_loop(variant, ways, program_ ? &*program_ : nullptr, stop)) return;
    }
    for (const Way& way : ways)
        cryptonight::stir(variant, way.state, way.input, work.program_number(), way.scratchpad, stop);
}

void CryptonightHasher::absorb(const cryptonight::Variant& variant, std::span<Way> ways) const {
    if (features_.aes)
        aes_absorb(variant, ways, features_);
    else
        for (Way& way : ways) cryptonight::absorb(variant, way.state, way.scratchpad);
}

}  // namespace adit::cpu
