/** Bytes, or hex text in either case with or without 0x. */
export type Binary = Uint8Array | string;

/** The target of difficulty 1 is the chain's own for `hashes`, and else 0xffff * 2^208, 0xff * 2^216 or 2^224. */
export type Unit = 'hashes' | 'stratum' | 'kawpow' | 'kaspa';

/** Nothing was judged or done. */
export type Failure = 'BAD_INPUT' | 'OUT_OF_MEMORY' | 'FAILED';
export type Status = 'OK' | 'WRONG_MIX' | 'WRONG_HASH' | 'ABOVE_TARGET' | Failure;

export interface Work {
    /** A name or alias in any letter case, such as "kawpow" or "cn/r". */
    algorithm: string;
    /** The 32-byte header hash, the header of fishhash or karlsenhashv2, or CryptoNight's blob. */
    input: Binary;
    /**
     * Hex as miners send it, with any extranonce. Without it, karlsenhashv2 and CryptoNight hash the input as it is.
     */
    nonce?: string | bigint;
    /** Take it from your job, and never from the miner. */
    height?: number | bigint | string;
}

/** Work, what a miner claims of it, exactly one of `difficulty` and `target`, and at most one of the block's three. */
export interface Share extends Work {
    mix?: Binary;
    hash?: Binary;
    /** Whole hashes, or with `unit` any number above zero. */
    difficulty?: number | bigint | string;
    unit?: Unit;
    /** 32 big-endian bytes, or the 4 or 8 little-endian ones of a CryptoNote job. */
    target?: Binary | bigint;
    /** Whole hashes, whatever `unit` says. */
    blockDifficulty?: number | bigint | string;
    blockTarget?: Binary | bigint;
    /** The 8 hex digits of Bitcoin's compact form. */
    blockBits?: string;
}

/** In lower-case hex. `mix` is empty for an algorithm that has none. */
export interface Digest {
    hash: string;
    mix: string;
}

/** `hash` and `mix` are the true ones, or empty if the share was not hashed. */
export interface Verdict extends Digest {
    valid: boolean;
    /** Whether the true hash meets the block's target. It can, though a claim is wrong; so submit `mix` from here. */
    isBlock: boolean;
    status: Status;
    /** Empty for a valid share. */
    reason: string;
    /** That the true hash reaches, in the share's unit; 0 if it was not hashed. */
    difficulty: number;
}

export interface Options {
    /** Bytes for light caches. The default is 1 GiB. */
    memoryBudget?: number;
    /** The most threads that one batch runs on. The default is all. */
    threads?: number;
    backend?: 'cpu' | 'cuda' | 'opencl';
    /** The card's place among those of its back end, GPUs first. */
    device?: number;
    /** A folder that keeps the card's compiled kernels between runs. */
    kernelCache?: string;
    /** Refuses without hashing a share that misses its target even as claimed. */
    refuseEarly?: boolean;
}

/** Holds the light caches that make checks quick, so keep one. All hashing and building is done off the event loop. */
export interface Verifier {
    /** A malformed share gets a verdict too. Shares of one height that come together are hashed as a batch. */
    verify(share: Share): Promise<Verdict>;
    /** The verdicts in order, for any mix of algorithms and epochs. Leave the shares unchanged until they come. */
    verifyBatch(shares: Iterable<Share>): Promise<Verdict[]>;
    hash(work: Work): Promise<Digest>;
    /** Builds the light cache for `height`, so that the first share need not. */
    prepare(algorithm: string, height: number): Promise<void>;
    /** Whether a share at `height` would start without waiting for a light cache. */
    isPrepared(algorithm: string, height: number): boolean;
    /** The bytes of the light caches that are kept or being built. */
    readonly memoryUsed: number;
    /** Refuses new calls, waits for those that were made, and frees the memory. Nothing else frees it. */
    close(): Promise<void>;
}

export class AditError extends Error {
    private constructor();
    readonly code: Failure;
}

export function openVerifier(options?: Options): Promise<Verifier>;

/** The algorithms' names, without their aliases. */
export const algorithms: readonly string[];
export const version: string;
