#include <algorithm>

#include "capi/convert.hpp"
#include "capi/handle.hpp"

using adit::capi::algorithm_named;
using adit::capi::guarded;
using adit::capi::required;

namespace {

template <class Share, class Verdict>
adit_status verify_one(adit_verifier* verifier, const Share* share, Verdict* verdict) noexcept {
    Verdict result{};
    const adit_status failure = guarded(&result.reason, [&] {
        adit::capi::write_verdict(required(verifier, "the verifier").rule(required(share, "the share")), result);
    });
    if (failure != ADIT_OK) result.status = failure;
    if (verdict != nullptr) *verdict = result;
    return result.status;
}

template <class Share, class Verdict>
adit_status verify_many(adit_verifier* verifier, const Share* shares, size_t count, Verdict* verdicts) noexcept {
    if (count == 0) return verifier == nullptr ? ADIT_BAD_INPUT : ADIT_OK;
    if (verdicts == nullptr) return ADIT_BAD_INPUT;
    const std::span results(verdicts, count);
    Verdict for_all{};
    for_all.status = guarded(&for_all.reason, [&] {
        required(verifier, "the verifier")
            .verify_all(std::span(&required(shares, "the list of shares"), count), results);
    });
    if (for_all.status != ADIT_OK) std::ranges::fill(results, for_all);
    const auto refused = std::ranges::find(results, false, &Verdict::valid);
    return refused == results.end() ? ADIT_OK : refused->status;
}

}  // namespace

const char* adit_version() {
    return ADIT_VERSION;
}

const char* adit_algorithm_name(size_t index) {
    // The names are string literals, so a zero follows each.
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
    return index < adit::algorithms().size() ? adit::algorithms()[index].name.data() : nullptr;
}

adit_status adit_target_for(const char* algorithm, const char* difficulty, uint8_t* target, adit_error* error) {
    return guarded(error, [&] {
        const std::string_view digits = &required(difficulty, "the difficulty");
        adit::store(&required(target, "the target"), algorithm_named(algorithm).target_for(digits).boundary());
    });
}

adit_status adit_verifier_create(const adit_options* options, adit_verifier** verifier, adit_error* error) {
    return guarded(error, [&] {
        required(verifier, "the place for the verifier") = nullptr;
        *verifier = new adit_verifier(options == nullptr ? adit_options{} : *options);
    });
}

void adit_verifier_destroy(adit_verifier* verifier) {
    delete verifier;
}

adit_status adit_prepare(adit_verifier* verifier, const char* algorithm, uint64_t height, bool wait,
                         adit_error* error) {
    return guarded(error,
                   [&] { required(verifier, "the verifier").prepare(algorithm_named(algorithm), height, wait); });
}

bool adit_is_prepared(const adit_verifier* verifier, const char* algorithm, uint64_t height) {
    bool is_prepared = false;
    guarded(nullptr,
            [&] { is_prepared = required(verifier, "the verifier").is_prepared(algorithm_named(algorithm), height); });
    return is_prepared;
}

uint64_t adit_memory_used(const adit_verifier* verifier) {
    return verifier == nullptr ? 0 : verifier->memory_used();
}

adit_status adit_hash(adit_verifier* verifier, const adit_work* work, adit_digest* digest, adit_error* error) {
    return guarded(error, [&] {
        adit_digest& result = required(digest, "the digest");
        result = required(verifier, "the verifier").hash(required(work, "the work"));
    });
}

adit_status adit_verify(adit_verifier* verifier, const adit_share* share, adit_verdict* verdict) {
    return verify_one(verifier, share, verdict);
}

adit_status adit_verify_batch(adit_verifier* verifier, const adit_share* shares, size_t count, adit_verdict* verdicts) {
    return verify_many(verifier, shares, count, verdicts);
}

adit_status adit_verify_text(adit_verifier* verifier, const adit_text_share* share, adit_text_verdict* verdict) {
    return verify_one(verifier, share, verdict);
}

adit_status adit_verify_text_batch(adit_verifier* verifier, const adit_text_share* shares, size_t count,
                                   adit_text_verdict* verdicts) {
    return verify_many(verifier, shares, count, verdicts);
}
