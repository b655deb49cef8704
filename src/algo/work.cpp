#include "algo/work.hpp"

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
        if (algorithm.has_seed_at(height, seed)) return &algorithm;
    return nullptr;
}

Work Work::from_header(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                       const std::optional<Hash256>& seed) {
    if (algorithm.input() != Input::header_hash)
        throw InputError("{} hashes a blob, not a header hash", algorithm.name);
    require_height(algorithm, height);
    if (!height && !seed) throw InputError("{} needs a height or a seed hash to select its epoch", algorithm.name);

    const auto table = height ? algorithm.table_at(*height) : algorithm.table_with_seed(*seed);
    if (!table)
        throw InputError("the seed hash {} belongs to no {} epoch that is supported; is the algorithm right?",
                         to_hex(*seed), algorithm.name);
    if (seed && *seed != algorithm.rules().seed_hash(*table))
        throw InputError("the seed hash {} is not that of height {} ({} epoch {}); {}", to_hex(*seed), *height,
                         algorithm.name, table->number, likely_cause(*height, *seed));
    return {.algorithm = &algorithm, .input = {header.begin(), header.end()}, .height = height, .table = *table};
}

Work Work::from_blob(const Algorithm& algorithm, Bytes blob, std::optional<u64> height,
                     std::optional<u32> nonce_offset) {
    if (algorithm.input() != Input::blob) throw InputError("{} hashes a header hash, not a blob", algorithm.name);
    require_height(algorithm, height);
    if (nonce_offset && blob.size() < u64{*nonce_offset} + 4)
        throw InputError("the blob has {} bytes, too few for its nonce at bytes {} to {}", blob.size(), *nonce_offset,
                         u64{*nonce_offset} + 3);
    algorithm.rules().check_input_size(algorithm, blob.size());
    return {.algorithm = &algorithm, .input = std::move(blob), .height = height, .nonce_offset = nonce_offset};
}

Bytes Work::blob_with(u64 nonce) const {
    Bytes blob = input;
    if (nonce_offset) store(blob.data() + *nonce_offset, static_cast<u32>(nonce));
    return blob;
}

u64 Work::program_number() const {
    const u64 period = algorithm->program_period();
    return period == 0 ? 0 : *height / period;
}

std::pair<Attempt, Digest> known_answer(const Algorithm& algorithm) {
    const auto& [height, nonce, input, mix, hash] = algorithm.known_answer;
    const Work work = algorithm.input() == Input::blob
                          ? Work::from_blob(algorithm, parse_hex(input, "input"), height)
                          : Work::from_header(algorithm, parse_hash(input, "input"), height);
    return {{work, nonce}, {.hash = parse_hash(hash, "hash"), .mix = mix.empty() ? Hash256() : parse_hash(mix, "mix")}};
}

}  // namespace adit
