// The page of `adit pool`.

import {
    ask,
    byId,
    durationText,
    element,
    joined,
    keepShowing,
    rateText,
    say,
    showMessages,
    showPool,
    unknown,
    withPrefix,
} from './page.js';

const mostRows = 1000;

const refusedOf = (shares) => shares.invalid + shares.duplicate;

function workerState({connections, shares}) {
    if (connections === 0) return ['gone', 'bad'];
    if (refusedOf(shares) > shares.accepted / 10) return ['many refused', 'warn'];
    return shares.accepted === 0 ? ['no share yet', 'warn'] : ['mining', 'good'];
}

/** A wallet says less than the worker's name that follows it. */
const shortened = (name) => (name.length > 40 ? `${name.slice(0, 8)}…${name.slice(-28)}` : name || unknown);

function workerRow(worker, hasWork) {
    const [state, tone] = workerState(worker);
    const name = element('td', '', shortened(worker.name));
    name.title = joined(worker.name, worker.dialect);
    return element(
        'tr',
        '',
        name,
        element('td', '', worker.host),
        say(element('td'), state, tone === 'good' && !hasWork ? 'warn' : tone),
        ...[
            rateText(worker.hashes_per_second),
            withPrefix(worker.difficulty, ''),
            worker.shares.accepted.toLocaleString(),
            worker.shares.stale.toLocaleString(),
            refusedOf(worker.shares).toLocaleString(),
            worker.blocks,
            worker.last_share_seconds === null ? unknown : `${durationText(worker.last_share_seconds)} ago`,
        ].map((value) => element('td', '', value)),
    );
}

function showWorkers(workers, hasWork) {
    const isWell = (worker) => workerState(worker)[1] === 'good';
    const troubledFirst = [...workers].sort((a, b) => isWell(a) - isWell(b));
    byId('workers').replaceChildren(...troubledFirst.slice(0, mostRows).map((worker) => workerRow(worker, hasWork)));
    say(
        byId('more'),
        workers.length > mostRows ? `${workers.length - mostRows} more are at /status and /metrics.` : '',
    );
}

function showTiles({hashes_per_second: rate, algo, node, shares, workers}) {
    const present = workers.filter((worker) => worker.connections > 0).length;
    say(byId('rate'), rateText(rate));
    say(byId('work'), algo ?? 'no job yet');
    say(byId('present'), present.toLocaleString());
    say(byId('absent'), `${workers.length - present} gone in the last hour`);
    say(byId('accepted'), shares.accepted.toLocaleString());
    say(byId('lost'), joined(`${shares.stale} stale`, `${shares.invalid} invalid`, `${shares.duplicate} duplicate`));
    say(byId('blocks'), node ? node.blocks.toLocaleString() : unknown);
    const wait = node?.seconds_to_block ? `one expected every ${durationText(Math.ceil(node.seconds_to_block))}` : '';
    say(byId('wait'), node ? wait : 'the jobs are made up, and earn nothing');
}

function show(status) {
    const hasWork = status.problem === null;
    document.title = joined(!hasWork && 'No work', rateText(status.hashes_per_second), status.name);
    say(byId('alarm'), `No block can be found: ${status.problem}`, 'bad').hidden = hasWork;
    say(byId('worker'), status.name);
    say(byId('about'), `adit ${status.version} · up ${durationText(status.uptime_seconds)}`);
    say(byId('state'), ...(hasWork ? ['serving', 'good'] : ['no work', 'bad']));
    showTiles(status);
    byId('node').hidden = !status.node;
    if (status.node) showPool(status.node, hasWork);
    showMessages(status.messages);
    showWorkers(status.workers, hasWork);
}

keepShowing(() => ask('status'), show);
