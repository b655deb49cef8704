// Times batches through the Node package beside the same batches through the C interface, in turns, on one thread.
//   node tools/node_rate.js BUILD_FOLDER [ROUNDS] [FILTER]
// It needs the targets adit_benchmarks and node_package. Node's CPU time is that of all its threads.
'use strict';

const {execFileSync} = require('node:child_process');
const {randomBytes} = require('node:crypto');
const path = require('node:path');

const USUAL = '(ethash|kawpow|fishhash)/height:0/batch:64|autolykos2.*batch:(64|1024)|cn_(2|pico)/.*batch:8';
const [build = 'build', rounds = 21, filter = USUAL] = process.argv.slice(2);
const adit = require(path.resolve(build, 'node/package'));

const SECONDS = 0.5;
const INPUT_BYTES = {
    fishhash: 180,
    karlsenhashv2: 80,
};

function benchmarks(...flags) {
    return execFileSync(path.resolve(build, 'adit_benchmarks'), flags, {encoding: 'utf8', stdio: 'pipe'});
}

function ratesInC(name) {
    const json = benchmarks(
        `--benchmark_filter=^${name}$`,
        `--benchmark_min_time=${SECONDS}`,
        '--benchmark_format=json',
    );
    const [run] = JSON.parse(json).benchmarks;
    return {cpu: run.items_per_second, wall: (run.items_per_second * run.cpu_time) / run.real_time};
}

async function ratesInNode(name) {
    const [, algorithm, height, size] = name.match(/^verify\/(.*)\/height:(\d+)\/batch:(\d+)$/);
    const isBlob = algorithm.startsWith('cn');
    const bytes = isBlob ? 76 : INPUT_BYTES[algorithm] || 32;
    const tail = randomBytes(bytes - 4).toString('hex');
    // As in C, each turn has a new light cache, which the processor's cache has just seen.
    const verifier = await adit.openVerifier({threads: 1});
    await verifier.prepare(algorithm, Number(height));
    const batch = Array.from({length: size}, (_, place) => {
        const nonce = place.toString(16).padStart(isBlob ? 8 : 16, '0');
        return {algorithm, input: `ffffffff${tail}`, nonce, height, difficulty: 1};
    });
    await verifier.verifyBatch(batch); // Nor does C time its first batch, which allocates.
    const [cpuStart, wallStart] = [process.cpuUsage(), performance.now()];
    let [shares, wall] = [0, 0];
    for (; wall < SECONDS; wall = (performance.now() - wallStart) / 1e3) {
        // New inputs read rows that the processor's cache has not kept.
        const input = shares.toString(16).padStart(8, '0') + tail;
        for (const share of batch) share.input = input;
        const [verdict] = await verifier.verifyBatch(batch);
        if (!verdict.valid) throw new Error(verdict.reason);
        shares += batch.length;
    }
    const {user, system} = process.cpuUsage(cpuStart);
    await verifier.close();
    return {cpu: (shares / (user + system)) * 1e6, wall: shares / wall};
}

function median(numbers) {
    return numbers.sort((a, b) => a - b)[numbers.length >> 1];
}

async function main() {
    const verifier = await adit.openVerifier({threads: 1});
    // V8 compiles the package's code on other threads once it is hot, as it soon is in a pool.
    const unhashed = Array(64).fill({algorithm: 'autolykos2', input: '00', nonce: '0', height: '1', difficulty: 1});
    for (let round = 0; round < 500; round++) await verifier.verifyBatch(unhashed);
    await verifier.close();
    console.log('| Case | C, shares a CPU second | Node | Node / C | The same by the clock |\n|---|---|---|---|---|');
    for (const name of benchmarks('--benchmark_list_tests', `--benchmark_filter=${filter}`).trim().split('\n')) {
        const pairs = [];
        while (pairs.length < rounds) pairs.push([ratesInC(name), await ratesInNode(name)]);
        const rate = (side) => median(pairs.map((pair) => pair[side].cpu)).toFixed(0);
        const ratio = (time) => `${(100 * median(pairs.map(([c, node]) => node[time] / c[time]))).toFixed(0)}%`;
        console.log(`| ${name} | ${rate(0)} | ${rate(1)} | ${ratio('cpu')} | ${ratio('wall')} |`);
    }
}

main();
