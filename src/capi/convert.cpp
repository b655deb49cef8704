#include "capi/convert.hpp"

#include <algorithm>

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
    if (!height && algorithm.table_changes())
        throw InputError("{} needs a height to select its dataset", algorithm.name);
    if (work.nonce != 0 && !algorithm.facts().nonce_comes_apart)
        throw InputError("{} takes its nonce within the input", algorithm.name);
    const ByteView input = view_of(work.input, algorithm.input() == Input::header_hash ? "header hash" : "input");
    return Attempt::from_input(algorithm, input, work.nonce, height);
}

judge::Submission submission_from(const adit_share& share) {
    Attempt attempt = attempt_from(share.work);
    const Algorithm& algorithm = *attempt.work.algorithm;
    const Answer answer{optional_hash_from(share.mix, "mix"), optional_hash_from(share.hash, "hash")};
    if (answer.mix && !algorithm.has_mix()) throw InputError("{} has no mix", algorithm.name);
    const std::optional<Hash256> boundary = optional_hash_from(share.target, "target");
    if (boundary.has_value() == (share.difficulty != 0))
        throw InputError("a share needs either a difficulty above zero or a target{}", boundary ? ", not both" : "");
    return {std::move(attempt), answer, boundary ? Target(*boundary) : algorithm.target_for(share.difficulty)};
}

adit_digest to_c(const Digest& digest) {
    adit_digest result;
    store(result.hash, digest.hash);
    store(result.mix, digest.mix);
    return result;
}

adit_verdict to_c(const judge::Ruling& ruling) noexcept {
    adit_verdict verdict{};
    if (ruling.failure) {
        verdict.status = report(ruling.failure, &verdict.reason);
        return verdict;
    }
    constexpr std::array statuses{ADIT_OK, ADIT_WRONG_MIX, ADIT_WRONG_HASH, ADIT_ABOVE_TARGET};  // In Fault's order.
    return {.valid = ruling.fault == Fault::none,
            .status = statuses[static_cast<size_t>(ruling.fault)],
            .difficulty = ruling.difficulty,
            .digest = to_c(ruling.digest.value_or(Digest())),
            .reason = error_saying(ruling.digest ? reason_for(ruling.fault)
                                                 : "even as claimed, the hash is above the target")};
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
