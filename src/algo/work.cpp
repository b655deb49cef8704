#include "algo/work.hpp"

#include "core/error.hpp"

namespace adit {
namespace {

void require_height(const Algorithm& algorithm, const std::optional<u64>& height) {
    if (algorithm.needs_height() && !height)
        throw InputError("the height is missing, and {} needs it to select its {}; is the algorithm right?",
                         algorithm.name, algorithm.program_period() != 0 ? "program" : "dataset");
}

std::string_view name_of(Input input) {
    return std::array{"a header hash", "a header", "a blob"}.at(static_cast<size_t>(input));
}

void require_input(const Algorithm& algorithm, Input given) {
    if (algorithm.input() != given)
        throw InputError("{} hashes {}, not {}", algorithm.name, name_of(algorithm.input()), name_of(given));
}

/// Turns a nonce into the bytes that a header has for it, and back.
u64 in_header_order(const Facts& facts, u64 nonce) {
    return facts.nonce_order == std::endian::big ? __builtin_bswap64(nonce) : nonce;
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
    require_input(algorithm, Input::header_hash);
    require_height(algorithm, height);
    if (!height && !seed) throw InputError("{} needs a height or a seed hash to select its epoch", algorithm.name);

    const auto table = height ? algorithm.table_at(*height) : algorithm.table_with_seed(*seed);
    if (!table)
        throw InputError("the seed hash {} belongs to no {} epoch that is supported; is the algorithm right?",
                         to_hex(*seed), algorithm.name);
    if (seed && algorithm.facts().has_seed_hash && *seed != algorithm.rules().seed_hash(*table))
        throw InputError("the seed hash {} is not that of height {} ({} epoch {}); {}", to_hex(*seed), *height,
                         algorithm.name, table->number, likely_cause(*height, *seed));
    return {.algorithm = &algorithm, .input = {header.begin(), header.end()}, .height = height, .table = *table};
}

Work Work::from_blob(const Algorithm& algorithm, Bytes blob, std::optional<u64> height,
                     std::optional<u32> nonce_offset) {
    require_input(algorithm, Input::blob);
    require_height(algorithm, height);
    if (nonce_offset && blob.size() < u64{*nonce_offset} + 4)
        throw InputError("the blob has {} bytes, too few for its nonce at bytes {} to {}", blob.size(), *nonce_offset,
                         u64{*nonce_offset} + 3);
    algorithm.rules().check_input_size(algorithm, blob.size());
    return {.algorithm = &algorithm, .input = std::move(blob), .height = height, .nonce_offset = nonce_offset};
}

Work Work::from_input(const Algorithm& algorithm, ByteView input, std::optional<u64> height) {
    const Facts& facts = algorithm.facts();
    if (facts.input == Input::blob)
        return from_blob(algorithm, {input.begin(), input.end()}, height, facts.nonce_offset);
    if (input.size() != facts.input_bytes)
        throw InputError("{} hashes {} of {} bytes, not {}", algorithm.name, name_of(facts.input), facts.input_bytes,
                         input.size());
    if (facts.input == Input::header_hash) return from_header(algorithm, load<Hash256>(input.data()), height);

    require_height(algorithm, height);
    Bytes header(input.begin(), input.end());
    store(&header[facts.nonce_offset], u64{0});
    return {&algorithm, std::move(header), height, algorithm.table_at(height.value_or(0))};
}

Bytes Work::blob_with(u64 nonce) const {
    Bytes blob = input;
    const Facts& facts = algorithm->facts();
    if (facts.input == Input::header) store(&blob[facts.nonce_offset], in_header_order(facts, nonce));
    if (nonce_offset) store(blob.data() + *nonce_offset, static_cast<u32>(nonce));
    return blob;
}

u64 Work::program_number() const {
    const u64 period = algorithm->program_period();
    return period == 0 ? 0 : *height / period;
}

Attempt Attempt::from_input(const Algorithm& algorithm, ByteView input, u64 nonce, std::optional<u64> height) {
    const Facts& facts = algorithm.facts();
    if (facts.input == Input::blob) {
        algorithm.rules().check_input_size(algorithm, input.size());  // A wild size is refused before anything is read.
        return {Work::from_blob(algorithm, {input.begin(), input.end()}, height)};
    }
    Work work = Work::from_input(algorithm, input, height);
    if (!facts.nonce_comes_apart) nonce = in_header_order(facts, load<u64>(&input[facts.nonce_offset]));
    return {std::move(work), nonce};
}

std::pair<Attempt, Digest> known_answer(const Algorithm& algorithm) {
    const auto& [height, nonce, input, mix, hash] = algorithm.known_answer;
    return {Attempt::from_input(algorithm, parse_hex(input, "input"), nonce, height),
            {.hash = parse_hash(hash, "hash"), .mix = mix.empty() ? Hash256() : parse_hash(mix, "mix")}};
}

}  // namespace adit
