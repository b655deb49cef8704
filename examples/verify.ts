import {openVerifier} from 'adit';

async function main() {
    const verifier = await openVerifier();
    const verdict = await verifier.verify({
        algorithm: 'ethash',
        input: '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f',
        height: 1,
        nonce: '0x0000000100000000',
        difficulty: 5e-8,
        unit: 'stratum',
        blockDifficulty: 300,
    });
    if (verdict.isBlock) console.log(`a block, with the mix ${verdict.mix}`);
    console.log(verdict.valid ? 'valid' : `refused: ${verdict.reason}`);
    await verifier.close();
}

void main();
