#include "capi/convert.hpp"

#include <algorithm>

#include "judge/share_text.hpp"

namespace adit::capi {
namespace {

ByteView view_of(const adit_bytes& bytes, std::string_view name) {
    if (bytes.data == nullptr && bytes.size != 0) throw InputError("the {} is null, but has a size", name);
    return {bytes.data, bytes.size};
}

Hash256 hash_from(const adit_bytes& bytes, std::string_view name) {
    if (bytes.size != sizeof(Hash256)) throw InputError("the {} must have 32 bytes, not {}", name, bytes.size);
    return load<Hash256>(view_of(bytes, name).data());
}

std::optional<Hash256> optional_hash_from(const adit_bytes& bytes, std::string_view name) {
    if (bytes.data == nullptr && bytes.size == 0) return std::nullopt;
    return hash_from(bytes, name);
}

judge::OptionalText optional_text(const char* text) {
    return text == nullptr ? std::nullopt : judge::OptionalText(text);
}

std::optional<Hash256> optional_hash_from(const char* text, std::string_view name) {
    return text == nullptr ? std::nullopt : std::optional(parse_hash(text, name));
}

void require_height(const Algorithm& algorithm, const std::optional<u64>& height) {
    if (!height && algorithm.table_changes())
        throw InputError("{} needs a height to select its dataset", algorithm.name);
}

template <class Share>
Answer answer_of(const Share& share, const Algorithm& algorithm) {
    const Answer answer{optional_hash_from(share.mix, "mix"), optional_hash_from(share.hash, "hash")};
    if (answer.mix && !algorithm.has_mix()) throw InputError("{} has no mix", algorithm.name);
    return answer;
}

/// Unlike to_hex() it allocates nothing, so a verdict that has been reached is never lost.
void write_hex(const Hash256& hash, char* text) noexcept {
    constexpr std::string_view digits = "0123456789abcdef";
    for (const u8 byte : hash) {
        *text++ = digits[byte >> 4];
        *text++ = digits[byte & 15];
    }
}

/// It allocates nothing, since it also reports a failed allocation.
adit_error error_saying(std::string_view text) noexcept {
    adit_error error{};
    std::ranges::replace_copy_if(
        text.substr(0, sizeof error.message - 1), error.message, [](char c) { return c < ' ' || c > '~'; }, ' ');
    return error;
}

}  // namespace

const Algorithm& algorithm_named(const char* name) {
    return find_algorithm(&required(name, "the algorithm"));
}

Attempt attempt_from(const adit_work& work) {
    const Algorithm& algorithm = algorithm_named(work.algorithm);
    const auto height = work.height == ADIT_NO_HEIGHT ? std::nullopt : std::optional(work.height);
    require_height(algorithm, height);
    if (work.nonce != 0 && !algorithm.facts().nonce_comes_apart)
        throw InputError("{} takes its nonce within the input", algorithm.name);
    const ByteView input = view_of(work.input, algorithm.input() == Input::header_hash ? "header hash" : "input");
    return Attempt::from_input(algorithm, input, work.nonce, height);
}

judge::Submission submission_from(const adit_share& share) {
    Attempt attempt = attempt_from(share.work);
    const Algorithm& algorithm = *attempt.work.algorithm;
    const Answer answer = answer_of(share, algorithm);
    const std::optional<Hash256> boundary = optional_hash_from(share.target, "target");
    if (boundary.has_value() == (share.difficulty != 0))
        throw InputError("a share needs either a difficulty above zero or a target{}", boundary ? ", not both" : "");
    return {std::move(attempt), answer, boundary ? Target(*boundary) : algorithm.target_for(share.difficulty)};
}

judge::Submission submission_from(const adit_text_share& share) {
    const Algorithm& algorithm = algorithm_named(share.algorithm);
    const auto height = share.height == nullptr ? std::nullopt : std::optional(judge::parse_height(share.height));
    require_height(algorithm, height);
    Attempt attempt =
        judge::parse_attempt(algorithm, &required(share.input, "the input"), optional_text(share.nonce), height);
    const judge::TermsText terms{optional_text(share.difficulty),   optional_text(share.unit),
                                 optional_text(share.target),       optional_text(share.block_difficulty),
                                 optional_text(share.block_target), optional_text(share.block_bits)};
    return judge::submission_under(terms, std::move(attempt), answer_of(share, algorithm));
}

adit_digest to_c(const Digest& digest) {
    adit_digest result;
    store(result.hash, digest.hash);
    store(result.mix, digest.mix);
    return result;
}

void write_verdict(const judge::Ruling& ruling, adit_verdict& verdict) noexcept {
    if (ruling.failure) {
        verdict = {};
        verdict.status = report(ruling.failure, &verdict.reason);
        return;
    }
    constexpr std::array statuses{ADIT_OK, ADIT_WRONG_MIX, ADIT_WRONG_HASH, ADIT_ABOVE_TARGET};  // In Fault's order.
    verdict = {.valid = ruling.fault == Fault::none,
               .status = statuses[static_cast<size_t>(ruling.fault)],
               .difficulty = ruling.difficulty,
               .digest = to_c(ruling.digest.value_or(Digest())),
               .reason = error_saying(ruling.digest ? reason_for(ruling.fault)
                                                    : "even as claimed, the hash is above the target")};
}

void write_verdict(const judge::Ruling& ruling, adit_text_verdict& verdict) noexcept {
    adit_verdict binary;
    write_verdict(ruling, binary);
    verdict = {.valid = binary.valid,
               .is_block = ruling.is_block,
               .status = binary.status,
               .difficulty = binary.difficulty,
               .reason = binary.reason};
    if (!ruling.digest) return;
    write_hex(ruling.digest->hash, verdict.hash);
    if (ruling.digest->mix != Hash256()) write_hex(ruling.digest->mix, verdict.mix);
}

adit_status report(const std::exception_ptr& failure, adit_error* error) noexcept {
    const auto say = [&](adit_status status, std::string_view text) {
        if (error != nullptr) *error = error_saying(text);
        return status;
    };
    try {
        std::rethrow_exception(failure);
    } catch (const InputError& cause) {
        return say(ADIT_BAD_INPUT, cause.what());
    } catch (const OutOfMemory& cause) {
        return say(ADIT_OUT_OF_MEMORY, cause.what());
    } catch (const std::bad_alloc&) {
        return say(ADIT_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& cause) {
        return say(ADIT_FAILED, cause.what());
    } catch (...) {
        return say(ADIT_FAILED, "a driver failed without saying why");
    }
}

}  // namespace adit::capi
