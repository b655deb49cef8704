"""Checks Python's values and turns them into C's, and back. ctypes alone would cut numbers and names silently."""

import operator
from collections.abc import Callable
from decimal import Decimal

from adit import _native
from adit._types import Binary, Digest, Error, InputError, OutOfMemoryError, Share, Status, Verdict

_ERRORS = {Status.BAD_INPUT: InputError, Status.OUT_OF_MEMORY: OutOfMemoryError}


def failure(status: Status, message: str) -> Error:
    return _ERRORS.get(status, Error)(message)


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last argument is an adit_error, and raises if it fails."""
    error = _native.Error()
    status = Status(function(*arguments, error))
    if status is not Status.OK:
        raise failure(status, error.message.decode())


def unsigned(value: int, name: str, bits: int = 64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"the {name} must be an int, not {type(value).__name__}") from None
    if not 0 <= number < 1 << bits:
        raise InputError(f"the {name} must be from 0 to 2**{bits} - 1")
    return number


def algorithm_name(algorithm: str) -> bytes:
    if not isinstance(algorithm, str) or not algorithm.isprintable():
        raise InputError(f"{algorithm!r:.50} is not the name of an algorithm")
    return algorithm.encode()


def _text(value: object, name: str) -> bytes | None:
    if value is None:
        return None
    if not isinstance(value, str) or not value.isprintable():
        raise InputError(f"the {name} must be printable text, not {value!r:.80}")
    return value.encode()


def _hex(value: Binary | None, name: str) -> bytes | None:
    if value is None:
        return None
    try:
        data = bytes.fromhex(value.lower().removeprefix("0x")) if isinstance(value, str) else bytes(memoryview(value))
    except (TypeError, ValueError):
        raise InputError(f"the {name} must be bytes or an even number of hex digits, not {value!r:.80}") from None
    return data.hex().encode()


def _target(value: Binary | int | None, name: str) -> bytes | None:
    return b"%064x" % unsigned(value, name, 256) if isinstance(value, int) else _hex(value, name)


def _nonce(value: int | str) -> bytes | None:
    if isinstance(value, str):
        return _text(value, "nonce")
    number = unsigned(value, "nonce")
    return b"%016x" % number if number else b"0"


def _difficulty(value: int | float | Decimal | str | None, name: str) -> bytes | None:
    if value is None or isinstance(value, str):
        return _text(value, name)
    if isinstance(value, float | Decimal):
        return str(value).encode()
    return b"%d" % unsigned(value, name, 256)


def share(given: Share) -> _native.Share:
    return _native.Share(
        algorithm_name(given.algorithm),
        _hex(given.input, "input"),
        _nonce(given.nonce),
        None if given.height is None else b"%d" % unsigned(given.height, "height"),
        _hex(given.mix, "mix"),
        _hex(given.hash, "hash"),
        _difficulty(given.difficulty, "difficulty"),
        _text(given.unit, "unit"),
        _target(given.target, "target"),
        _difficulty(given.block_difficulty, "block's difficulty"),
        _target(given.block_target, "block's target"),
        _text(given.block_bits, "block's bits"),
    )


def verdict(native: _native.Verdict) -> Verdict:
    true_hash, true_mix = bytes.fromhex(native.hash.decode()), bytes.fromhex(native.mix.decode())
    digest = Digest(true_hash, true_mix or bytes(32)) if true_hash else None
    return Verdict(Status(native.status), native.reason.message.decode(), native.difficulty, digest, native.is_block)
