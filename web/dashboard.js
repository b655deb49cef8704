// The page of a rig.

import {
    ask,
    byId,
    durationText,
    element,
    facts,
    joined,
    keepShowing,
    rateText,
    refresh,
    say,
    showFailure,
    showMessages,
    showPool,
    unknown,
    withPrefix,
} from './page.js';

const stateTones = {searching: 'good', failed: 'bad', 'too hot': 'bad', 'too small': 'bad'};

let span = 'minutes';
let latest = null;

const withUnit = (value, unit) => (value === null ? null : `${Math.round(value)} ${unit}`);
const efficiencyText = (rate, watts) => (rate !== null && watts ? withPrefix(rate / watts, 'H/J', 3) : null);

function shape(tag, attributes, text = '') {
    const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.textContent = text;
    return made;
}

/** Steps of the golden angle keep any number of hues apart. */
const colourOf = (index) => `hsl(${(36 + 137.5 * index) % 360} 75% var(--series-lightness))`;

// The parts of the page

function rigState(status) {
    const working = status.devices.filter((device) => device.state === 'searching').length;
    if (status.is_paused) return ['paused', 'warn'];
    if (!status.pool.has_work) return ['no work', 'bad'];
    if (!status.is_credited) return ['not credited', 'bad'];
    if (working === status.devices.length) return ['mining', 'good'];
    return [`${working} of ${status.devices.length} mining`, 'warn'];
}

function showHeader(status) {
    const isUnpaid = !status.is_credited && !status.is_paused;
    document.title = joined(isUnpaid && 'Not credited', rateText(status.hashes_per_second), status.worker);
    say(byId('alarm'), `This rig's work is not being credited: ${status.problem}`, 'bad').hidden = !isUnpaid;
    say(byId('worker'), status.worker);
    say(byId('about'), `adit ${status.version} · up ${durationText(status.uptime_seconds)}`);
    say(byId('state'), ...rigState(status));
    say(byId('pause'), status.is_paused ? 'Resume' : 'Pause').hidden = !status.allows_control;
}

function showTiles({
    hashes_per_second: rate,
    credited_hashes_per_second: credited,
    algo,
    pool,
    shares,
    watts,
    devices,
}) {
    say(byId('rate'), rateText(rate));
    say(byId('work'), joined(algo ?? 'no job yet', pool.epoch !== null && `epoch ${pool.epoch}`));
    say(byId('credited'), rateText(credited));
    say(byId('accepted'), shares.accepted.toLocaleString());
    const unanswered = shares.unanswered > 0 && `${shares.unanswered} unanswered`;
    const dropped = shares.dropped > 0 && `${shares.dropped} dropped`;
    say(byId('lost'), joined(`${shares.refused} refused`, `${shares.stale} stale`, unanswered, dropped));
    say(byId('power'), withUnit(watts, 'W') ?? unknown);
    say(byId('efficiency'), watts === null ? 'no sensor' : (efficiencyText(rate, watts) ?? ''));
    const [hottest] = devices
        .filter((device) => device.temperature_celsius !== null)
        .sort((a, b) => b.temperature_celsius - a.temperature_celsius);
    say(byId('heat'), hottest ? withUnit(hottest.temperature_celsius, '°C') : unknown);
    say(byId('hottest'), hottest?.label ?? 'no sensor');
}

function ceilingBar({hashes_per_second: rate, ceiling_hashes_per_second: ceiling}) {
    if (rate === null || !ceiling) return [];
    const percent = (100 * rate) / ceiling;
    const filled = element('div');
    filled.style.width = `${percent}%`;
    const caption = `${percent.toFixed(1)}% of the card's ceiling of ${rateText(ceiling)}`;
    return [element('div', 'bar', filled), element('p', 'soft', caption)];
}

function pauseButton(device) {
    const button = element('button', '', device.is_paused ? 'Resume' : 'Pause');
    button.setAttribute('aria-label', `${button.textContent} ${device.label}`);
    button.addEventListener('click', () => setPaused(!device.is_paused, {device: device.number}));
    return button;
}

function deviceCard(device, index, {is_credited: isCredited, allows_control: allowsControl}) {
    const tone = stateTones[device.state] ?? 'warn';
    const badge = say(element('span', 'badge'), device.state, tone === 'good' && !isCredited ? 'warn' : tone);
    const card = element(
        'article',
        'card device',
        element('div', 'heading', element('h3', '', device.label), badge, allowsControl ? pauseButton(device) : ''),
        element('p', 'soft', joined(device.name, device.backend !== 'cpu' && device.backend, device.pci_address)),
        element('p', 'big', rateText(device.hashes_per_second)),
        ...ceilingBar(device),
        say(element('p'), device.problem ?? '', 'bad'),
        element(
            'dl',
            '',
            ...facts({
                Temperature: withUnit(device.temperature_celsius, '°C'),
                ...(device.memory_celsius !== null && {Memory: withUnit(device.memory_celsius, '°C')}),
                ...(device.hot_spot_celsius !== null && {'Hot spot': withUnit(device.hot_spot_celsius, '°C')}),
                Fan: withUnit(device.fan_percent, '%'),
                Power: withUnit(device.watts, 'W'),
                Credited: rateText(device.credited_hashes_per_second),
                Accepted: device.shares.accepted.toLocaleString(),
                Refused: device.shares.refused,
                Stale: device.shares.stale,
                Efficiency: efficiencyText(device.hashes_per_second, device.watts),
                Errors: device.wrong_hits,
                Restarts: device.restarts,
            }),
        ),
    );
    card.style.setProperty('--series', colourOf(index));
    return card;
}

/** A round step that reaches `highest` in four or fewer. */
function gridStep(highest) {
    const decade = 10 ** Math.floor(Math.log10(highest / 4));
    return decade * [1, 2, 2.5, 5, 10].find((factor) => 4 * factor * decade >= highest);
}

function drawChart({points, step_seconds: stepSeconds, max_points: maxPoints}) {
    const chart = byId('chart');
    const {width, height} = chart.getBoundingClientRect();
    const [left, right, top, bottom] = [72, width - 2, 14, height - 22];
    const highest = 1.02 * Math.max(1, ...points.map((rates) => Math.max(...rates)));
    const step = gridStep(highest);
    const steps = Math.ceil(highest / step);
    const x = (index) => right - ((right - left) * (points.length - 1 - index)) / (maxPoints - 1);
    const y = (rate) => bottom - ((bottom - top) * rate) / (steps * step);

    const parts = [];
    for (let i = 0; i <= steps; ++i) {
        const level = y(i * step);
        parts.push(shape('line', {x1: left, x2: right, y1: level, y2: level}));
        parts.push(shape('text', {x: left - 8, y: level + 4, 'text-anchor': 'end'}, rateText(i * step)));
    }
    ['start', 'middle', 'end'].forEach((anchor, half) => {
        const label = anchor === 'end' ? 'now' : `${durationText((stepSeconds * maxPoints * (2 - half)) / 2)} ago`;
        parts.push(shape('text', {x: left + ((right - left) * half) / 2, y: height - 3, 'text-anchor': anchor}, label));
    });
    points[0]?.forEach((_, device, all) => {
        const corners = points.map((rates, i) => `${x(i).toFixed(1)},${y(rates[device]).toFixed(1)}`).join(' ');
        const area = shape('polygon', {points: `${x(0)},${bottom} ${corners} ${right},${bottom}`});
        const line = shape('polyline', {points: corners});
        area.style.fill = line.style.stroke = colourOf(device);
        parts.push(...(all.length === 1 ? [area, line] : [line]));
    });
    chart.replaceChildren(...parts);
}

function show({status, history}) {
    showHeader(status);
    showTiles(status);
    byId('devices').replaceChildren(...status.devices.map((device, i) => deviceCard(device, i, status)));
    showPool(status.pool, status.is_credited);
    showMessages(status.messages);
    drawChart(history);
}

// Talking to adit

/** Without `params`, it is for every device. */
function setPaused(isPaused, params) {
    const call = {id: 1, jsonrpc: '2.0', method: isPaused ? 'pause' : 'resume', params};
    ask('json_rpc', {method: 'POST', body: JSON.stringify(call)}).then(refresh, showFailure);
}

byId('pause').addEventListener('click', () => setPaused(!latest.status.is_paused));

for (const button of byId('spans').children) {
    button.addEventListener('click', () => {
        for (const other of byId('spans').children) other.setAttribute('aria-pressed', other === button);
        span = button.value;
        refresh();
    });
}

addEventListener('resize', () => latest && drawChart(latest.history));
keepShowing(
    async () => ({status: await ask('status'), history: await ask(`history/${span}`)}),
    (fresh) => {
        latest = fresh;
        show(latest);
    },
);
