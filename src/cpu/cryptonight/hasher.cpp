#include "cpu/cryptonight/hasher.hpp"

#include "algo/cryptonight/reference.hpp"
#include "algo/cryptonight/rounding.hpp"
#include "core/error.hpp"

namespace adit::cpu {

void CryptonightHasher::reserve(const cryptonight::Variant& variant, size_t ways) {
    const u64 bytes = ways * variant.scratchpad_bytes;
    if (!scratchpads_ || scratchpads_->size() < bytes) scratchpads_.emplace(bytes, "a thread's scratchpad");
}

void CryptonightHasher::hash(Batch batch, const std::stop_token& stop) {
    const Work& work = *batch.front().work;
    const cryptonight::Variant& variant = work.algorithm->variant();
    reserve(variant, batch.size());
    std::vector<Way> ways(batch.size());
    for (size_t i = 0; i < ways.size(); ++i) {
        throw_if_stopped(stop);
        Way& way = ways[i];
        way.input = batch[i].work->blob_with(batch[i].nonce);
        cryptonight::check_input_size(variant, way.input.size(), work.algorithm->name);
        way.state = keccak::absorb(way.input);
        way.scratchpad = scratchpads_->as<u8>().subspan(i * variant.scratchpad_bytes, variant.scratchpad_bytes);
        fill(variant, way);
    }
    stir(work, ways, stop);
    for (size_t i = 0; i < ways.size(); ++i) {
        absorb(variant, ways[i]);
        batch[i].digest = {.hash = cryptonight::finalise(variant, ways[i].state)};
    }
}

void CryptonightHasher::fill(const cryptonight::Variant& variant, const Way& way) const {
    if (variant.base == cryptonight::Base::gpu)
        vector_gpu_fill(way, features_);
    else if (features_.aes)
        aes_fill(variant, way, features_);
    else
        cryptonight::fill(variant, way.state, way.scratchpad);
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

void CryptonightHasher::absorb(const cryptonight::Variant& variant, Way& way) const {
    if (features_.aes)
        aes_absorb(variant, way, features_);
    else
        cryptonight::absorb(variant, way.state, way.scratchpad);
}

}  // namespace adit::cpu
