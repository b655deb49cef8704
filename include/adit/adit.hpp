// The C++17 wrapper of libadit. The contracts in adit.h hold here too.
#pragma once

#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "adit.h"

namespace libadit {

using Work = adit_work;
using Share = adit_share;
using Digest = adit_digest;
using Verdict = adit_verdict;
using TextShare = adit_text_share;
using TextVerdict = adit_text_verdict;
using Options = adit_options;

/// A failed call. Verifying throws none, since each share's verdict holds its status.
class Error : public std::runtime_error {
public:
    Error(adit_status status, const char* message) : std::runtime_error(message), status_(status) {}

    adit_status status() const noexcept { return status_; }

private:
    adit_status status_;
};

/// A view of an array, vector or string of bytes, which must outlive the call that gets the view.
template <class Range>
adit_bytes bytes(const Range& range) noexcept {
    static_assert(sizeof(*std::data(range)) == 1);
    return {reinterpret_cast<const std::uint8_t*>(std::data(range)), std::size(range)};
}

template <class Range>
adit_bytes bytes(const Range&& temporary) = delete;

namespace detail {

template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
    adit_error error;
    if (const adit_status status = function(arguments..., &error); status != ADIT_OK)
        throw Error(status, error.message);
}

}  // namespace detail

inline std::vector<std::string_view> algorithms() {
    std::vector<std::string_view> names;
    while (const char* name = adit_algorithm_name(names.size())) names.emplace_back(name);
    return names;
}

inline std::vector<std::uint8_t> target_for(const std::string& algorithm, const std::string& difficulty) {
    std::vector<std::uint8_t> target(ADIT_HASH_SIZE);
    detail::call(adit_target_for, algorithm.c_str(), difficulty.c_str(), target.data());
    return target;
}

/// Owns an adit_verifier. Any number of threads may use it at once.
class Verifier {
public:
    explicit Verifier(const Options& options = {}) {
        adit_verifier* handle = nullptr;
        detail::call(adit_verifier_create, &options, &handle);
        handle_.reset(handle);
    }

    void prepare(const std::string& algorithm, std::uint64_t height, bool wait = true) const {
        detail::call(adit_prepare, get(), algorithm.c_str(), height, wait);
    }

    bool is_prepared(const std::string& algorithm, std::uint64_t height) const noexcept {
        return adit_is_prepared(get(), algorithm.c_str(), height);
    }

    std::uint64_t memory_used() const noexcept { return adit_memory_used(get()); }

    [[nodiscard]] Digest hash(const Work& work) const {
        Digest digest;
        detail::call(adit_hash, get(), &work, &digest);
        return digest;
    }

    [[nodiscard]] Verdict verify(const Share& share) const noexcept {
        Verdict verdict;
        [[maybe_unused]] const adit_status repeated_in_verdict = adit_verify(get(), &share, &verdict);
        return verdict;
    }

    /// Takes an array, vector or span of Share.
    template <class Shares>
    [[nodiscard]] std::vector<Verdict> verify_batch(const Shares& shares) const {
        std::vector<Verdict> verdicts(std::size(shares));
        adit_verify_batch(get(), std::data(shares), verdicts.size(), verdicts.data());
        return verdicts;
    }

    [[nodiscard]] TextVerdict verify_text(const TextShare& share) const noexcept {
        TextVerdict verdict;
        [[maybe_unused]] const adit_status repeated_in_verdict = adit_verify_text(get(), &share, &verdict);
        return verdict;
    }

    /// Takes an array, vector or span of TextShare.
    template <class Shares>
    [[nodiscard]] std::vector<TextVerdict> verify_text_batch(const Shares& shares) const {
        std::vector<TextVerdict> verdicts(std::size(shares));
        adit_verify_text_batch(get(), std::data(shares), verdicts.size(), verdicts.data());
        return verdicts;
    }

    adit_verifier* get() const noexcept { return handle_.get(); }

private:
    std::unique_ptr<adit_verifier, void (*)(adit_verifier*)> handle_{nullptr, adit_verifier_destroy};
};

}  // namespace libadit
