/* libadit: hashes and verifies Ethash, the ProgPoW family, FishHash, Autolykos2, Octopus and CryptoNight.
 *
 * Rules for every function:
 * - Any number of threads may use one verifier at once. Only adit_verifier_destroy() must come after all other calls.
 *   A verifier does not survive fork(); make one in each process.
 * - Failure is a status. Nothing is printed, no exception leaves the library, and a null pointer is ADIT_BAD_INPUT
 *   unless its argument is said to be optional. `error` is always optional.
 * - The caller owns all memory that it passes, and no pointer to it is kept after the call. Strings that the library
 *   returns are static.
 * - Zero a struct before setting its members, so that those left out take their defaults.
 * - Hashes are in the byte order in which pools write them as hex. */
#ifndef ADIT_ADIT_H
#define ADIT_ADIT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define ADIT_API __attribute__((visibility("default")))
#define ADIT_MUST_USE __attribute__((warn_unused_result))
#else
#define ADIT_API
#define ADIT_MUST_USE
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define ADIT_HASH_SIZE 32
#define ADIT_HEX_SIZE 65 /**< A hash in hex, and the zero that ends it. */
#define ADIT_MESSAGE_SIZE 256

/** The height of work whose height is not known. An algorithm that needs one then refuses the work. */
#define ADIT_NO_HEIGHT UINT64_MAX

typedef enum adit_status {
    ADIT_OK = 0, /**< Done, and for a share: valid. */

    /* The share was judged and refused. */
    ADIT_WRONG_MIX = 1,
    ADIT_WRONG_HASH = 2,
    ADIT_ABOVE_TARGET = 3,

    /* Nothing was judged. */
    ADIT_BAD_INPUT = 4,     /**< A null pointer, a wrong length, an unknown algorithm, an epoch past 4095. */
    ADIT_OUT_OF_MEMORY = 5, /**< On the host, on the card, or within the budget. The verifier stays usable. */
    ADIT_FAILED = 6         /**< The card, its driver or the operating system failed. */
} adit_status;

/** What went wrong, with the numbers, as a line of printable ASCII. Empty after success. */
typedef struct adit_error {
    char message[ADIT_MESSAGE_SIZE];
} adit_error;

/** Bytes that the caller owns. With a null `data` and a `size` of 0, an optional value is absent. */
typedef struct adit_bytes {
    const uint8_t* data;
    size_t size;
} adit_bytes;

/** One hash to compute. */
typedef struct adit_work {
    const char* algorithm; /**< A name or alias in any letter case, such as "etchash", "kawpow" or "cn/r". */
    /** The 32-byte header hash. For fishhash it is the 180-byte header, whose last 8 bytes `nonce` replaces. For
     * karlsenhashv2 it is the 80 bytes, and for CryptoNight the blob of up to 64 KiB, both with the nonce in place. */
    adit_bytes input;
    uint64_t nonce; /**< The number that pools print. Must be 0 where the nonce is in place. */
    /** Selects the dataset and the program. fishhash, karlsenhashv2 and CryptoNight other than cn/r do not read it. */
    uint64_t height;
} adit_work;

typedef struct adit_digest {
    uint8_t hash[ADIT_HASH_SIZE];
    uint8_t mix[ADIT_HASH_SIZE]; /**< Zero unless it is Ethash, Etchash or of the ProgPoW family. */
} adit_digest;

/** Work, what a miner claims of it, and exactly one of `difficulty` and `target`. */
typedef struct adit_share {
    adit_work work;
    adit_bytes mix;      /**< Optional: 32 bytes, for an algorithm that has one. */
    adit_bytes hash;     /**< Optional: 32 bytes. */
    uint64_t difficulty; /**< The hashes that a share takes on average. */
    /** A 32-byte big-endian number for every algorithm: the largest valid hash. For autolykos2 and octopus it is the
     * bound that their jobs state, which a hash must stay below. */
    adit_bytes target;
} adit_share;

typedef struct adit_verdict {
    bool valid; /**< Whether `status` is ADIT_OK. */
    adit_status status;
    /** The difficulty that the true hash reaches, also for a refused share. It is rounded: near a boundary, compare
     * `digest.hash`. Both are zero if the share was not hashed. */
    double difficulty;
    adit_digest digest;
    adit_error reason; /**< Empty for a valid share. */
} adit_verdict;

/** A share as a pool holds it. Every value is text, and null if absent. Hex takes either case, with or without 0x. */
typedef struct adit_text_share {
    const char* algorithm;
    const char* input; /**< As in adit_work, in hex. */
    /** In hex as miners send it, with any extranonce: a number of up to 16 digits. For karlsenhashv2 it has all 16, for
     * CryptoNight it is the 8 digits of the blob's bytes 39 to 42, and null or "0" leaves their input as it is. */
    const char* nonce;
    const char* height; /**< In decimal, or after 0x in hex. */
    const char* mix;    /**< Optional: 64 hex digits, for an algorithm that has one. */
    const char* hash;   /**< Optional: 64 hex digits. */

    /* Exactly one of `difficulty` and `target`. */
    const char* difficulty; /**< Whole hashes, written like a height. With a unit, any decimal, as "0.25" or "5e-8". */
    /** Optional. It names the target of difficulty 1: "hashes" as in adit_target_for(), "stratum" 0xffff * 2^208,
     * "kawpow" 0xff * 2^216, or "kaspa" 2^224. */
    const char* unit;
    const char* target; /**< As in adit_share, in 64 hex digits, or the 8 or 16 of a CryptoNote job. */

    /* At most one of these. A share that meets it is never ADIT_ABOVE_TARGET. */
    const char* block_difficulty; /**< Whole hashes, whatever `unit` says. */
    const char* block_target;     /**< 64 hex digits. */
    const char* block_bits;       /**< The 8 hex digits of Bitcoin's compact form. */
} adit_text_share;

typedef struct adit_text_verdict {
    bool valid; /**< Whether `status` is ADIT_OK. */
    /** Whether the true hash meets the block's target. It can, though a claim is wrong; so submit `mix` from here. */
    bool is_block;
    adit_status status;
    double difficulty;        /**< As in adit_verdict, in the share's unit. */
    char hash[ADIT_HEX_SIZE]; /**< The true one in lower case, or empty if the share was not hashed. */
    char mix[ADIT_HEX_SIZE];  /**< The same, and empty for an algorithm that has none. */
    adit_error reason;        /**< Empty for a valid share. */
} adit_text_verdict;

typedef enum adit_backend { ADIT_CPU = 0, ADIT_CUDA = 1, ADIT_OPENCL = 2 } adit_backend;

typedef struct adit_options {
    /** For light caches, of 16 MiB plus 128 KiB for each of Ethash's epochs; 0 means 1 GiB. Those used longest ago make
     * room. One that a running call builds or reads is never taken from it, so another call may have to wait. */
    uint64_t memory_budget;
    /** The most threads that one batch runs on, the caller's included; 0 means all that the process may use. */
    uint32_t threads;
    /** Where batches run. Single calls always run on the CPU. */
    adit_backend backend;
    /** The card's place among those of its back end, GPUs first. */
    uint32_t device;
    /** Optional: a folder that keeps the card's compiled kernels between runs. */
    const char* kernel_cache;
    /** Refuses a share in a microsecond, as ADIT_ABOVE_TARGET and unhashed, if its claimed hash or the hash that its
     * claimed mix gives misses the target. It is for floods of junk, and costs the exact reason and the difficulty. */
    bool refuse_early;
} adit_options;

typedef struct adit_verifier adit_verifier;

/** As "0.1.0". */
ADIT_API const char* adit_version(void);

/** The algorithms' names, from index 0 on; null after the last. */
ADIT_API const char* adit_algorithm_name(size_t index);

/** The target of a difficulty too large for adit_share, given in decimal or after 0x in hex. It is 2^256 / difficulty
 * but at most 2^256 - 1, for CryptoNight (2^256 - 1) / difficulty, and for autolykos2 the order of secp256k1 /
 * difficulty, as on their chains. */
ADIT_API ADIT_MUST_USE adit_status adit_target_for(const char* algorithm, const char* difficulty,
                                                   uint8_t target[ADIT_HASH_SIZE], adit_error* error);

/** `options` is optional. Sets `*verifier` to null on failure. A verifier is cheap to make, but holds what makes checks
 * quick, so keep one for the life of the program. */
ADIT_API ADIT_MUST_USE adit_status adit_verifier_create(const adit_options* options, adit_verifier** verifier,
                                                        adit_error* error);

/** Stops any background build. Takes null. */
ADIT_API void adit_verifier_destroy(adit_verifier* verifier);

/** Builds the light cache for `height`: before returning if `wait` is set, and otherwise in the background.
 *
 * No call needs this. The first to meet an epoch builds its cache, which takes 0.5 to 5 s, while calls for the same
 * epoch wait and all others go on. Within 250 blocks of an epoch's end the next is built in the background. */
ADIT_API ADIT_MUST_USE adit_status adit_prepare(adit_verifier* verifier, const char* algorithm, uint64_t height,
                                                bool wait, adit_error* error);

/** Whether a check at `height` would start without building or waiting for a light cache. False for bad arguments. */
ADIT_API bool adit_is_prepared(const adit_verifier* verifier, const char* algorithm, uint64_t height);

/** The bytes of the light caches that are kept or being built. 0 for null. */
ADIT_API uint64_t adit_memory_used(const adit_verifier* verifier);

/** Hashes on the calling thread, in a few milliseconds, or for CryptoNight in up to 0.1 s. */
ADIT_API ADIT_MUST_USE adit_status adit_hash(adit_verifier* verifier, const adit_work* work, adit_digest* digest,
                                             adit_error* error);

/** Recomputes a share on the calling thread. Returns ADIT_OK only if it is valid. `verdict` is optional. */
ADIT_API ADIT_MUST_USE adit_status adit_verify(adit_verifier* verifier, const adit_share* share, adit_verdict* verdict);

/** Gives each of `count` shares, of any mix of algorithms and epochs, the verdict at its index. Returns ADIT_OK only if
 * all are valid, and otherwise the status of the first that is not.
 *
 * Shares of one epoch are hashed in step, so a batch of 32 or more is several times quicker than single calls even on
 * one thread. A card's result stands only if it is what the share claims, and the CPU hashes all other shares. A card
 * holds one epoch or variant at a time; while that one is in use, shares of another are hashed on the CPU. */
ADIT_API adit_status adit_verify_batch(adit_verifier* verifier, const adit_share* shares, size_t count,
                                       adit_verdict* verdicts);

/** adit_verify() for a share in text. It also tells whether the share is a block. */
ADIT_API ADIT_MUST_USE adit_status adit_verify_text(adit_verifier* verifier, const adit_text_share* share,
                                                    adit_text_verdict* verdict);

/** adit_verify_batch() for shares in text. One that claims to be a block is always hashed on the CPU. */
ADIT_API adit_status adit_verify_text_batch(adit_verifier* verifier, const adit_text_share* shares, size_t count,
                                            adit_text_verdict* verdicts);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
