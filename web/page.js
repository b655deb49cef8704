// What the pages of a rig and of a bridge share.
// Text from adit reaches a page through textContent and append() alone, so it can never become markup.

const refreshMs = 2000;
const timeoutMs = 8000;
export const unknown = '–';

export const byId = (id) => document.getElementById(id);
const main = document.querySelector('main');
let page = null;
let timer = 0;
let rounds = 0;

// Figures as text

export function withPrefix(value, unit, digits = 4) {
    if (value === null) return unknown;
    const prefixes = ['', 'k', 'M', 'G', 'T', 'P', 'E'];
    const power = Math.min(Math.max(Math.floor(Math.log10(value) / 3), 0), prefixes.length - 1);
    return `${Number((value / 1000 ** power).toPrecision(digits))} ${prefixes[power]}${unit}`.trim();
}

export const rateText = (rate) => withPrefix(rate, 'H/s');
export const joined = (...parts) => parts.filter(Boolean).join(' · ');

export function durationText(seconds) {
    const part = (count, unit) => `${Math.floor(count)} ${unit}`;
    const pair = (large, largeUnit, small, smallUnit) =>
        small >= 1 ? `${part(large, largeUnit)} ${part(small, smallUnit)}` : part(large, largeUnit);
    if (seconds < 60) return `${seconds} s`;
    if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
    if (seconds <= 86400) return pair(seconds / 3600, 'h', (seconds % 3600) / 60, 'min');
    return pair(seconds / 86400, 'd', (seconds % 86400) / 3600, 'h');
}

// Elements

export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

export function say(target, text, tone = '') {
    // Text that stays the same is left alone, so that it can be selected.
    if (target.textContent !== text) target.textContent = text;
    target.dataset.tone = tone;
    return target;
}

/** Terms and values for a <dl>, without those that are not known. */
export function facts(entries) {
    return Object.entries(entries)
        .filter(([, value]) => value !== null)
        .map(([term, value]) =>
            element('div', `${value}`.length > 12 ? 'wide' : '', element('dt', '', term), element('dd', '', value)),
        );
}

// Parts of both pages

export function showPool(pool, isCredited) {
    const connected = pool.is_backup ? ['on a backup', 'warn'] : ['connected', isCredited ? 'good' : 'warn'];
    say(byId('pool-state'), ...(pool.is_connected ? connected : ['not connected', 'bad']));
    say(byId('pool-address'), pool.address ?? unknown);
    byId('pool').replaceChildren(
        ...facts({
            Protocol: joined(pool.protocol, pool.tls) || null,
            Connected: pool.is_connected ? durationText(pool.connected_seconds) : null,
            Latency: pool.latency_ms === null ? null : `${pool.latency_ms.toFixed(1)} ms`,
            Difficulty: pool.jobs > 0 ? withPrefix(pool.difficulty, '') : null,
            Height: pool.height,
            Pays: pool.payee,
            'Blocks found': pool.payee === null && pool.blocks === 0 ? null : pool.blocks,
            'A block every': pool.seconds_to_block === null ? null : durationText(Math.ceil(pool.seconds_to_block)),
            Jobs: pool.jobs,
            Failures: pool.failures,
        }),
    );
}

function messageLine(message) {
    return element(
        'li',
        '',
        element('span', 'soft', `${durationText(message.age_seconds)} ago`),
        say(element('span'), message.text, message.is_warning ? 'warn' : ''),
    );
}

export function showMessages(messages) {
    byId('messages').replaceChildren(...messages.map(messageLine));
}

// Talking to adit

export async function ask(path, options = {}) {
    const token = sessionStorage.getItem('token');
    // A header's value is bytes, one to a character.
    const headers = token ? {Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`} : {};
    const response = await fetch(path, {headers, signal: AbortSignal.timeout(timeoutMs), ...options});
    const body = await response.json();
    if (!response.ok) throw Object.assign(new Error(body.error), {status: response.status});
    return body;
}

export function showFailure(error) {
    const needsToken = error.status === 401 || error.status === 403;
    byId('login').hidden = !needsToken;
    say(byId('state'), needsToken ? 'locked' : 'no answer', 'bad');
    say(
        byId('alarm'),
        error.status ? error.message : 'adit does not answer. The figures are the last that it gave.',
        'bad',
    );
    byId('alarm').hidden = error.status === 401;
    main.classList.add('outdated');
    document.title = 'adit';
}

export async function refresh() {
    clearTimeout(timer);
    const round = ++rounds;
    try {
        const fresh = await page.load();
        if (round !== rounds) return;
        byId('login').hidden = true;
        main.classList.remove('outdated');
        main.hidden = false;
        page.show(fresh);
    } catch (error) {
        if (round !== rounds) return;
        showFailure(error);
    }
    timer = setTimeout(refresh, refreshMs);
}

/** From now on, gives what `load` fetches to `show` at intervals. */
export function keepShowing(load, show) {
    page = {load, show};
    refresh();
}

byId('login').addEventListener('submit', (event) => {
    event.preventDefault();
    sessionStorage.setItem('token', byId('token').value);
    byId('token').value = '';
    refresh();
});
