// Reads what the addon gives back, as wire.hpp writes it. Each byte is a character, since a string is far
// cheaper to make than a Buffer.
'use strict';

const {AditError} = require('./encode');

const STATUSES = ['OK', 'WRONG_MIX', 'WRONG_HASH', 'ABOVE_TARGET', 'BAD_INPUT', 'OUT_OF_MEMORY', 'FAILED'];

const double = new Float64Array(1);
const bytesOfDouble = new Uint8Array(double.buffer);

function requireSuccess(outcome) {
    const status = STATUSES[outcome.charCodeAt(0)];
    if (status !== 'OK') throw new AditError(status, outcome.slice(1));
}

function decodeVerdicts(outcome) {
    requireSuccess(outcome);
    let at = 1;
    const byte = () => outcome.charCodeAt(at++);
    function text() {
        const length = byte();
        at += length;
        return outcome.slice(at - length, at);
    }
    const verdicts = [];
    while (at < outcome.length) {
        for (let place = 0; place < bytesOfDouble.length; place++) bytesOfDouble[place] = byte();
        const [difficulty, status, isBlock] = [double[0], STATUSES[byte()], byte() === 1];
        verdicts.push({valid: status === 'OK', isBlock, status, difficulty, hash: text(), mix: text(), reason: text()});
    }
    return verdicts;
}

module.exports = {
    decodeVerdicts,
    requireSuccess,
};
