// index.d.ts has each function's contract.
'use strict';

const native = require('./adit.node');
const {decodeVerdicts, requireSuccess} = require('./decode');
const {AditError, encodeEpoch, encodeOptions, encodeShare} = require('./encode');

/** The shares that cross to the addon at once, which takes the event loop a few milliseconds. */
const SLICE = 2048;

/** The single shares that are hashed together at most. More would be no quicker, and delay the first. */
const MOST_GATHERED = 128;

const handles = new Set();

function free(handle) {
    if (handles.delete(handle)) native.close(handle);
}

// process.exit() must not free the library's data under a thread that is hashing.
process.on('exit', () => {
    for (const handle of handles) free(handle);
});

/** A share's text for the addon, or its verdict if it is malformed. */
function textOrVerdict(share) {
    try {
        return encodeShare(share);
    } catch (error) {
        if (!(error instanceof AditError)) throw error;
        return {
            valid: false,
            isBlock: false,
            status: error.code,
            reason: error.message,
            difficulty: 0,
            hash: '',
            mix: '',
        };
    }
}

/**
 * Gives a function that takes one item, and runs it in a batch with those of its key that come while the last batch of
 * that key is running.
 */
function gatherer(runBatch) {
    const queues = new Map();
    async function drain(key, queue) {
        while (queue.length > 0) {
            const batch = queue.splice(0, MOST_GATHERED);
            const results = runBatch(batch.map(({item}) => item));
            for (const [place, {resolve}] of batch.entries()) resolve(results.then((all) => all[place]));
            await results.catch(() => {}); // Its callers hear of it.
        }
        queues.delete(key);
    }
    return (key, item) => {
        if (!queues.has(key)) {
            queues.set(key, []);
            setImmediate(drain, key, queues.get(key));
        }
        return new Promise((resolve) => queues.get(key).push({item, resolve}));
    };
}

function verifierOf(handle) {
    const unfinished = new Set();
    let closing = null;

    function requireOpen() {
        if (closing) throw new AditError('BAD_INPUT', 'the verifier is closed');
    }

    /** Makes a method that close() waits for. */
    const awaited =
        (method) =>
        async (...given) => {
            requireOpen();
            const call = method(...given);
            unfinished.add(call);
            try {
                return await call;
            } finally {
                unfinished.delete(call);
            }
        };

    /** Takes what textOrVerdict() gives. */
    async function judge(items) {
        const text = items.filter((item) => typeof item === 'string').join('');
        const verdicts = decodeVerdicts(await native.verify(handle, text));
        let next = 0;
        return items.map((item) => (typeof item === 'string' ? verdicts[next++] : item));
    }

    const gathered = gatherer(judge);

    // Each height has its own queue, so a share never waits for the light cache of another.
    async function verify(share) {
        const item = textOrVerdict(share);
        return typeof item === 'string' ? gathered(`${share.algorithm} ${share.height}`, item) : item;
    }

    async function verifyBatch(shares) {
        const all = [...shares];
        const verdicts = [];
        for (let first = 0; first < all.length; first += SLICE) {
            verdicts.push(...(await judge(all.slice(first, first + SLICE).map(textOrVerdict))));
        }
        return verdicts;
    }

    async function hash({algorithm, input, nonce, height}) {
        const verdict = await verify({algorithm, input, nonce, height, difficulty: 1});
        if (!verdict.hash) throw new AditError(verdict.status, verdict.reason);
        return {hash: verdict.hash, mix: verdict.mix};
    }

    async function prepare(algorithm, height) {
        requireSuccess(await native.prepare(handle, ...encodeEpoch(algorithm, height)));
    }

    async function finishAndFree() {
        await Promise.allSettled(unfinished);
        free(handle);
    }

    return {
        verify: awaited(verify),
        verifyBatch: awaited(verifyBatch),
        hash: awaited(hash),
        prepare: awaited(prepare),
        isPrepared(algorithm, height) {
            requireOpen();
            return native.isPrepared(handle, ...encodeEpoch(algorithm, height));
        },
        get memoryUsed() {
            return closing ? 0 : native.memoryUsed(handle);
        },
        close() {
            closing = closing || finishAndFree();
            return closing;
        },
    };
}

async function openVerifier(options = {}) {
    const handle = native.makeHandle();
    handles.add(handle);
    try {
        requireSuccess(await native.open(handle, ...encodeOptions(options)));
    } catch (error) {
        free(handle);
        throw error;
    }
    return verifierOf(handle);
}

exports.AditError = AditError;
exports.algorithms = Object.freeze(native.algorithms());
exports.openVerifier = openVerifier;
exports.version = native.version();
