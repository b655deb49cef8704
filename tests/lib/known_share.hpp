#pragma once

#include <algorithm>

#include "adit/adit.hpp"
#include "support/vectors.hpp"

namespace adit::test {

/// A known answer as a share, with the bytes that the share points to.
struct KnownShare {
    explicit KnownShare(const Vector& vector)
        : algorithm(vector.text("algo")), attempt(vector.attempt()), claimed(vector.digest()) {}

    /// The first known answer of `algorithm` from `height` on.
    static KnownShare of(const std::string& algorithm, u64 height = 0) {
        for (const Vector& vector : read_vectors(algorithm.starts_with("cn") ? "cryptonight.jsonl" : "ethash.jsonl"))
            if (vector.text("algo") == algorithm &&
                (!vector.has("height") ||
                 (vector.number("height") >= height && vector.number("height") < height + 7000)))
                return KnownShare(vector);
        throw std::logic_error("no such vector");
    }

    libadit::Share share() const {
        const Work& work = attempt.work;
        return {.work = {algorithm.c_str(), libadit::bytes(work.input), attempt.nonce,
                         work.height.value_or(ADIT_NO_HEIGHT)},
                .mix = work.algorithm->has_table() ? libadit::bytes(claimed.mix) : adit_bytes{},
                .hash = libadit::bytes(claimed.hash),
                .difficulty = 1};
    }

    /// The hash as a big-endian number.
    Hash256 number() const {
        Hash256 bytes = claimed.hash;
        if (!attempt.work.algorithm->has_table()) std::ranges::reverse(bytes);
        return bytes;
    }

    std::string algorithm;
    Attempt attempt;
    Digest claimed;
};

}  // namespace adit::test
