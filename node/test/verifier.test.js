// scripts/test-consumers runs this against the installed package. ADIT_VECTORS names the folder tests/vectors.
'use strict';

const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const {test} = require('node:test');
const {Worker} = require('node:worker_threads');

const adit = require('adit');

function knownShare(file, algorithm) {
    const lines = fs.readFileSync(path.join(process.env.ADIT_VECTORS, file), 'utf8').trim().split('\n');
    const {header, input, nonce, height, mix, hash} = lines
        .map((line) => JSON.parse(line))
        .find(({algo}) => algo === algorithm);
    return {algorithm, input: header || input, nonce, height, mix, hash, difficulty: 1};
}

const ETHASH = knownShare('ethash.jsonl', 'ethash');
const KAWPOW = knownShare('ethash.jsonl', 'kawpow');
const ERGO = knownShare('relatives.jsonl', 'autolykos2');
const PICO = knownShare('cryptonight.jsonl', 'cn-pico');

// It is never closed, which must not keep Node from ending.
const opened = adit.openVerifier();

test('known answers are valid singly and in a batch, with their true hash and mix', async () => {
    const verifier = await opened;
    const shares = [ETHASH, KAWPOW, ERGO, PICO];
    const verdicts = await verifier.verifyBatch(new Set(shares));
    assert.deepEqual(await Promise.all(shares.map(verifier.verify)), verdicts);
    for (const [place, share] of shares.entries()) {
        const {valid, status, reason, hash, mix} = verdicts[place];
        assert.deepEqual([valid, status, reason, hash, mix], [true, 'OK', '', share.hash, share.mix || '']);
        assert.deepEqual(await verifier.hash(share), {hash, mix});
        assert.ok(adit.algorithms.includes(share.algorithm));
    }
    assert.deepEqual(await verifier.verifyBatch([]), []);
    assert.equal(adit.version, require('adit/package.json').version);
});

test("a pool's values are taken, and a block is told exactly", async () => {
    const {verify} = await opened;
    const number = BigInt(`0x${KAWPOW.hash}`);
    const reached = (0xff * 2 ** 216) / Number(number);
    const share = {...KAWPOW, nonce: BigInt(`0x${KAWPOW.nonce}`), difficulty: reached * 0.99, unit: 'kawpow'};
    const verdict = await verify({...share, blockTarget: number - 1n});
    assert.deepEqual([verdict.valid, verdict.isBlock], [true, false]);
    assert.ok(Math.abs(verdict.difficulty / reached - 1) < 1e-12);
    assert.equal((await verify({...share, difficulty: reached * 1.01})).status, 'ABOVE_TARGET');
    for (const block of [{blockTarget: number}, {blockBits: '2100ffff'}, {blockDifficulty: 1n}]) {
        assert.ok((await verify({...share, ...block})).isBlock);
    }
    const input = Buffer.from(`00${PICO.input}`, 'hex').subarray(1).fill(0, 39, 43);
    assert.ok(
        (await verify({...PICO, input, nonce: PICO.input.slice(78, 86), difficulty: null, target: 'ffffffff'})).valid,
    );
});

test('a bad share gets a verdict and leaves its batch alone', async () => {
    const verifier = await opened;
    const cases = [
        [{mix: ETHASH.hash}, 'WRONG_MIX', /mix/],
        [{hash: ETHASH.mix}, 'WRONG_HASH', /hash/],
        [{difficulty: 1e30}, 'ABOVE_TARGET', /above/],
        [{difficulty: 0.5}, 'BAD_INPUT', /unit/],
        [{difficulty: NaN, unit: 'stratum'}, 'BAD_INPUT', /above zero/],
        [{nonce: 1}, 'BAD_INPUT', /not number/],
        [{nonce: 2n ** 64n}, 'BAD_INPUT', /16 hex digits/],
        [{nonce: undefined}, 'BAD_INPUT', /nonce is missing/],
        [{nonce: '"\\\né'}, 'BAD_INPUT', /not hexadecimal/],
        [{nonce: '1\0=2'}, 'BAD_INPUT', /zero byte/],
        [{mix: ''}, 'BAD_INPUT', /not 0/],
        [{height: -1}, 'BAD_INPUT', /height/],
        [{blocktarget: 1n}, 'BAD_INPUT', /no member blocktarget/],
    ];
    for (const [change, status, reason] of cases) {
        const [before, verdict, after] = await verifier.verifyBatch([PICO, {...ETHASH, ...change}, ERGO]);
        assert.deepEqual([before.valid, verdict.valid, after.valid, verdict.status], [true, false, true, status]);
        assert.match(verdict.reason, reason);
        assert.deepEqual(await verifier.verify({...ETHASH, ...change}), verdict);
    }
    assert.equal((await verifier.verify(null)).status, 'BAD_INPUT');
});

test('thousands of shares keep their order, as one batch, as many, and singly', async () => {
    const verifier = await opened;
    const shares = Array.from({length: 2500}, (_, place) => (place % 7 === 0 ? ERGO : {...ERGO, nonce: BigInt(place)}));
    const verdicts = await verifier.verifyBatch(shares);
    assert.deepEqual(
        verdicts.map(({valid}) => valid),
        shares.map((share) => share === ERGO),
    );
    assert.deepEqual(await Promise.all(shares.map(verifier.verify)), verdicts);
    const many = await Promise.all(shares.slice(0, 200).map((share) => verifier.verifyBatch([share])));
    assert.deepEqual(many.flat(), verdicts.slice(0, 200));
});

test('the loop, files and other shares go on while a light cache is built, and closing waits', async () => {
    const verifier = await adit.openVerifier();
    const calls = Array.from({length: 8}, () => verifier.verifyBatch([ETHASH])); // More than libuv has threads.
    const single = verifier.verify(ETHASH);
    await fs.promises.stat(__filename);
    assert.ok((await verifier.verify(ERGO)).valid);
    assert.equal(verifier.isPrepared('ethash', ETHASH.height), false);
    const closed = verifier.close();
    await assert.rejects(verifier.verify(ERGO), /closed/);
    await closed;
    assert.ok([await single, ...(await Promise.all(calls)).flat()].every(({valid}) => valid));
    assert.equal(verifier.memoryUsed, 0);
});

test('options are heeded, and failed calls reject with a code', async () => {
    const verifier = await opened;
    await verifier.prepare('ethash', 0);
    assert.ok(verifier.isPrepared('ethash', 0) && verifier.memoryUsed > 16e6);
    await assert.rejects(verifier.hash({algorithm: 'ethsah', input: ''}), {code: 'BAD_INPUT', message: /did you mean/});
    const tight = await adit.openVerifier({memoryBudget: 1});
    await assert.rejects(
        tight.prepare('ethash', 0),
        (error) => error instanceof adit.AditError && error.code === 'OUT_OF_MEMORY',
    );
    const early = await adit.openVerifier({refuseEarly: true});
    assert.match((await early.verify({...ETHASH, difficulty: 2 ** 60})).reason, /as claimed/);
    for (const options of [{backend: 'gpu'}, {threads: -1}, {thread: 1}]) {
        await assert.rejects(adit.openVerifier(options), {code: 'BAD_INPUT'});
    }
    await assert.rejects(adit.openVerifier({backend: 'cuda', device: 99}), /no card|no device/);
});

test('a process or a worker may end in the middle of a call', async () => {
    const busy = (then) => `require(${JSON.stringify(require.resolve('adit'))}).openVerifier().then((verifier) => {
        verifier.verifyBatch(Array(64).fill(${JSON.stringify(PICO)}));
        ${then};
    })`;
    assert.equal(spawnSync(process.execPath, ['--eval', busy('process.exit(7)')]).status, 7);
    const worker = new Worker(busy('require("node:worker_threads").parentPort.postMessage(0)'), {eval: true});
    await once(worker, 'message');
    await worker.terminate();
    assert.ok((await (await opened).verify(PICO)).valid);
});
