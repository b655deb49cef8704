// Checks JavaScript's values and turns them into the addon's. The library checks what the text says.
'use strict';

class AditError extends Error {
    constructor(code, message) {
        super(message);
        this.name = 'AditError';
        this.code = code;
    }
}

function refuse(message) {
    throw new AditError('BAD_INPUT', message);
}

function text(value, name, kinds = 'a string') {
    if (typeof value !== 'string') refuse(`${name} must be ${kinds}, not ${typeof value}`);
    if (value.includes('\0')) refuse(`${name} holds a zero byte`);
    return value;
}

function binary(value, name) {
    if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length).toString('hex');
    return text(value, name, 'hex text or bytes');
}

// A number is refused, since it would have lost the low bits of a nonce.
function nonce(value, name) {
    return typeof value === 'bigint' ? value.toString(16).padStart(16, '0') : text(value, name, 'hex text or a bigint');
}

function target(value, name) {
    return typeof value === 'bigint' ? value.toString(16).padStart(64, '0') : binary(value, name);
}

function number(value, name) {
    if (typeof value !== 'number' && typeof value !== 'bigint') return text(value, name, 'a number or its text');
    return String(Number.isInteger(value) && value >= 1e21 ? BigInt(value) : value); // Or it would have an exponent.
}

function count(value, name, most = Number.MAX_SAFE_INTEGER) {
    if (!Number.isInteger(value) || value < 0 || value > most)
        refuse(`${name} must be a whole number from 0 to ${most}`);
    return value;
}

// A misspelled blockTarget must not cost a block.
function requireOnly(names, object, what) {
    if (typeof object !== 'object' || object === null) refuse(`${what} must be an object`);
    for (const name in object) {
        if (!names.has(name)) refuse(`${what} has no member ${name}; it takes ${[...names].join(', ')}`);
    }
}

/** In adit_text_share's order, each with what converts it. */
const CONVERTERS = Object.entries({
    algorithm: text,
    input: binary,
    nonce,
    height: number,
    mix: binary,
    hash: binary,
    difficulty: number,
    unit: text,
    target,
    blockDifficulty: number,
    blockTarget: target,
    blockBits: text,
}).map(([name, convert], place) => ({name, convert, letter: String.fromCharCode('a'.charCodeAt(0) + place)}));
const SHARE_MEMBERS = new Set(CONVERTERS.map(({name}) => name));

/** As wire.hpp reads it. */
function encodeShare(share) {
    requireOnly(SHARE_MEMBERS, share, 'a share');
    let encoded = '';
    for (const {name, convert, letter} of CONVERTERS) {
        const value = share[name];
        if (value !== undefined && value !== null) encoded += `${letter}${convert(value, name)}\0`;
    }
    return `${encoded}\0`;
}

const OPTIONS = new Set(['memoryBudget', 'threads', 'backend', 'device', 'kernelCache', 'refuseEarly']);
const BACKENDS = ['cpu', 'cuda', 'opencl'];

/** In adit_options' order. */
function encodeOptions(options) {
    requireOnly(OPTIONS, options, 'the object of options');
    const {memoryBudget = 0, threads = 0, backend = 'cpu', device = 0, kernelCache = '', refuseEarly = false} = options;
    if (!BACKENDS.includes(backend)) refuse(`backend must be one of ${BACKENDS.join(', ')}`);
    if (typeof refuseEarly !== 'boolean') refuse('refuseEarly must be true or false');
    return [
        count(memoryBudget, 'memoryBudget'),
        count(threads, 'threads', 2 ** 32 - 1),
        BACKENDS.indexOf(backend),
        count(device, 'device', 2 ** 32 - 1),
        text(kernelCache, 'kernelCache'),
        Number(refuseEarly),
    ];
}

function encodeEpoch(algorithm, height) {
    return [text(algorithm, 'algorithm'), count(height, 'height')];
}

module.exports = {
    AditError,
    encodeEpoch,
    encodeOptions,
    encodeShare,
};
