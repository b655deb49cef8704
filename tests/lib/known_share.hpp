#pragma once

#include "adit/adit.hpp"
#include "support/vectors.hpp"

namespace adit::test {

/// A known answer as a share, with the bytes that the share points to.
struct KnownShare {
    explicit KnownShare(const Vector& vector)
        : algorithm(vector.text("algo")), input(vector.input()), attempt(vector.attempt()), claimed(vector.digest()) {}

    /// The first known answer of `algorithm` from `height` on.
    static KnownShare of(const std::string& algorithm, u64 height = 0) {
        static const std::array files{read_vectors("ethash.jsonl"), read_vectors("progpow.jsonl"),
                                      read_vectors("relatives.jsonl"), read_vectors("cryptonight.jsonl")};
        for (const std::vector<Vector>& file : files)
            for (const Vector& vector : file)
                if (vector.text("algo") == algorithm &&
                    (!vector.has("height") ||
                     (vector.number("height") >= height && vector.number("height") < height + 7000)))
                    return KnownShare(vector);
        throw std::logic_error("no such vector");
    }

    libadit::Share share() const {
        const Facts& facts = attempt.work.algorithm->facts();
        return {.work = {algorithm.c_str(), libadit::bytes(input), facts.nonce_comes_apart ? attempt.nonce : 0,
                         attempt.work.height.value_or(ADIT_NO_HEIGHT)},
                .mix = facts.has_mix ? libadit::bytes(claimed.mix) : adit_bytes{},
                .hash = libadit::bytes(claimed.hash),
                .difficulty = 1};
    }

    /// The hash as a big-endian number.
    Hash256 number() const { return as_big_endian(claimed.hash, attempt.work.algorithm->hash_order()); }

    std::string algorithm;
    Bytes input;
    Attempt attempt;
    Digest claimed;
};

}  // namespace adit::test
