import importlib.metadata
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

import adit
from adit import Status

VECTORS = Path(__file__).parents[2] / "tests" / "vectors"


def known_shares():
    for name in ("ethash.jsonl", "progpow.jsonl", "relatives.jsonl", "cryptonight.jsonl"):
        for line in map(json.loads, (VECTORS / name).read_text().splitlines()):
            yield adit.Share(
                line["algo"],
                line.get("header", line.get("input")),
                nonce=int(line.get("nonce", "0"), 16),
                height=line.get("height"),
                mix=line.get("mix"),
                hash=line["hash"],
                difficulty=1,
            )


FIRST = {share.algorithm: share for share in reversed(list(known_shares()))}
ETHASH, PICO = FIRST["ethash"], FIRST["cn-pico"]


@pytest.fixture(scope="module")
def verifier():
    with adit.Verifier() as made:
        yield made


def test_every_algorithm_gives_its_known_answer(verifier):
    assert set(adit.algorithms()) == set(FIRST)
    shares = [share for share in FIRST.values() if share.algorithm != "etchash"]
    for share, verdict in zip(shares, verifier.verify_batch(iter(shares)), strict=True):
        assert verdict.valid, verdict.reason
        assert verdict.digest.hash.hex() == share.hash


def test_bytes_and_hex_in_any_spelling_are_the_same(verifier):
    raw = bytes.fromhex(PICO.input)
    for spelling in (raw, bytearray(raw), memoryview(raw), "0X" + PICO.input.upper()):
        assert verifier.hash("CN-PICO", spelling).hash.hex() == PICO.hash


def test_the_boundary_is_exact(verifier):
    number = int(ETHASH.hash, 16)
    on, above = (replace(ETHASH, difficulty=None, target=f"{target:064x}") for target in (number, number - 1))
    assert verifier.verify(on)
    assert verifier.verify(above).status is Status.ABOVE_TARGET
    assert verifier.verify(above).difficulty == pytest.approx(2**256 / number)


def test_a_pools_values_are_taken_and_a_block_is_told(verifier):
    number = int(ETHASH.hash, 16)
    reached = (0xFFFF << 208) / number
    share = replace(ETHASH, nonce=f"0x{ETHASH.nonce:016x}", unit="stratum", block_target=number - 1)
    for difficulty in (reached * 0.99, Decimal(reached * 0.99).quantize(Decimal("1e-20")), str(reached * 0.99)):
        verdict = verifier.verify(replace(share, difficulty=difficulty))
        assert (verdict.valid, verdict.is_block, verdict.difficulty) == (True, False, pytest.approx(reached))
    assert verifier.verify(replace(share, difficulty=reached * 1.01)).status is Status.ABOVE_TARGET
    assert verifier.verify(replace(share, block_target=number)).is_block
    assert verifier.verify(replace(share, block_target=None, block_bits="2100ffff")).is_block

    blob = bytes.fromhex(PICO.input)
    apart = replace(PICO, input=blob[:39] + bytes(4) + blob[43:], nonce=blob[39:43].hex(), block_difficulty=1)
    assert verifier.verify(replace(apart, difficulty=None, target="ffffffff")).is_block


@pytest.mark.parametrize(
    ("change", "status", "reason"),
    [
        ({"mix": ETHASH.hash}, Status.WRONG_MIX, "mix"),
        ({"hash": ETHASH.mix}, Status.WRONG_HASH, "hash is wrong"),
        ({"difficulty": 2**64 + 1}, Status.ABOVE_TARGET, "above"),
        ({"difficulty": 0}, Status.BAD_INPUT, "is zero"),
        ({"difficulty": 1.5}, Status.BAD_INPUT, "unless its unit is named"),
        ({"target": ETHASH.hash}, Status.BAD_INPUT, "not both"),
        ({"nonce": 2**64}, Status.BAD_INPUT, "2**64 - 1"),
        ({"nonce": "1\0"}, Status.BAD_INPUT, "printable"),
        ({"height": -1}, Status.BAD_INPUT, "height"),
        ({"height": None}, Status.BAD_INPUT, "needs a height"),
        ({"height": 2**40}, Status.BAD_INPUT, "past the limit"),
        ({"mix": b""}, Status.BAD_INPUT, "64 hex digits, not 0"),
        ({"mix": 32}, Status.BAD_INPUT, "bytes or"),
        ({"input": "xyz"}, Status.BAD_INPUT, "hex"),
        ({"algorithm": "ethash\0x"}, Status.BAD_INPUT, "not the name"),
    ],
)
def test_a_bad_share_is_false_and_leaves_its_batch_alone(verifier, change, status, reason):
    share = replace(ETHASH, **change)
    before, verdict, after = verifier.verify_batch([PICO, share, ETHASH])
    assert [bool(before), bool(verdict), bool(after)] == [True, False, True]
    assert verdict == verifier.verify(share)
    assert verdict.status is status
    assert reason in verdict.reason


def test_failed_calls_raise(verifier):
    with pytest.raises(ValueError, match="did you mean"):
        verifier.hash("ethsah", b"")
    with pytest.raises(MemoryError, match="budget"):
        adit.Verifier(memory_budget=1).prepare("ethash", 0)
    with pytest.raises(adit.InputError, match="opencl"):
        adit.Verifier(backend="gpu")


def test_refusing_early_builds_nothing():
    verifier = adit.Verifier(refuse_early=True)
    verdict = verifier.verify(replace(ETHASH, difficulty=2**60))
    assert (verdict.status, verdict.digest, verifier.memory_used) == (Status.ABOVE_TARGET, None, 0)
    assert verifier.verify_batch([]) == []


def test_python_runs_during_a_call_and_may_close_the_verifier():
    verifier = adit.Verifier()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(verifier.verify, ETHASH)
        while verifier.memory_used == 0:
            time.sleep(0.001)
        assert not verifier.is_prepared("ethash", 0)  # With the GIL held, the build would have ended by now.
        verifier.close()
        assert call.result().valid
    with pytest.raises(adit.Error, match="closed"):
        verifier.verify(ETHASH)


def test_a_forked_child_is_told_to_make_its_own(verifier):
    child = os.fork()
    if child == 0:
        try:
            verifier.verify(PICO)
        except adit.Error:
            os._exit(0 if adit.Verifier().verify(PICO) else 2)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


def test_the_package_is_typed_and_has_the_librarys_version():
    assert Path(adit.__file__).with_name("py.typed").exists()
    assert adit.__version__ == importlib.metadata.version("adit")
