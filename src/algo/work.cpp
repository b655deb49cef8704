#include "algo/work.hpp"

#include "algo/cryptonight/reference.hpp"
#include "core/error.hpp"

namespace adit {
namespace {

void require_height(const Algorithm& algorithm, const std::optional<u64>& height) {
    if (algorithm.needs_height() && !height)
        throw InputError("the height is missing, and {} needs it to select its program; is the algorithm right?",
                         algorithm.name);
}

std::string likely_cause(u64 height, const Hash256& seed) {
    const Algorithm* other = algorithm_fitting(height, seed);
    return other ? fmt::format("they would fit {}", other->name)
                 : "this is probably another coin, with its own epoch length";
}

}  // namespace

const Algorithm* algorithm_fitting(u64 height, const Hash256& seed) {
    for (const Algorithm& algorithm : algorithms())
        if (algorithm.has_dataset() && ethash::is_seed_at(algorithm.dataset(), height, seed)) return &algorithm;
    return nullptr;
}

Work Work::from_header(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                       const std::optional<Hash256>& seed) {
    if (!algorithm.has_dataset()) throw InputError("{} hashes a blob, not a header hash", algorithm.name);
    require_height(algorithm, height);
    if (!height && !seed) throw InputError("{} needs a height or a seed hash to select its epoch", algorithm.name);

    const auto epoch = height ? ethash::epoch_at_height(algorithm.dataset(), *height)
                              : ethash::epoch_with_seed(algorithm.dataset(), *seed);
    if (!epoch)
        throw InputError("the seed hash {} belongs to no {} epoch up to {}; is the algorithm right?", to_hex(*seed),
                         algorithm.name, ethash::max_epoch);
    if (seed && *seed != ethash::seed_hash(*epoch))
        throw InputError("the seed hash {} is not that of height {} ({} epoch {}); {}", to_hex(*seed), *height,
                         algorithm.name, epoch->number, likely_cause(*height, *seed));
    return {.algorithm = &algorithm, .input = {header.begin(), header.end()}, .height = height, .epoch = *epoch};
}

Work Work::from_blob(const Algorithm& algorithm, Bytes blob, std::optional<u64> height,
                     std::optional<u32> nonce_offset) {
    if (algorithm.has_dataset()) throw InputError("{} hashes a header hash, not a blob", algorithm.name);
    require_height(algorithm, height);
    if (nonce_offset && blob.size() < u64{*nonce_offset} + 4)
        throw InputError("the blob has {} bytes, too few for its nonce at bytes {} to {}", blob.size(), *nonce_offset,
                         u64{*nonce_offset} + 3);
    cryptonight::check_input_size(algorithm.variant(), blob.size(), algorithm.name);
    return {.algorithm = &algorithm, .input = std::move(blob), .height = height, .nonce_offset = nonce_offset};
}

Bytes Work::blob_with(u64 nonce) const {
    Bytes blob = input;
    if (nonce_offset) store(blob.data() + *nonce_offset, static_cast<u32>(nonce));
    return blob;
}

u64 Work::program_number() const {
    if (!algorithm->needs_height()) return 0;
    return algorithm->family() == Family::kawpow ? *height / algorithm->kawpow().period_length : *height;
}

}  // namespace adit
