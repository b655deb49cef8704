"""Checks Python's values and turns them into C's, and back. ctypes alone would cut numbers and names silently."""

import ctypes
import operator
from collections.abc import Callable

from adit import _native
from adit._types import Binary, Digest, Error, InputError, OutOfMemoryError, Share, Status, Verdict

_ERRORS = {Status.BAD_INPUT: InputError, Status.OUT_OF_MEMORY: OutOfMemoryError}


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last argument is an adit_error, and raises if it fails."""
    error = _native.Error()
    status = Status(function(*arguments, error))
    if status is not Status.OK:
        raise _ERRORS.get(status, Error)(error.message.decode())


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


def _bytes(value: Binary | None, name: str) -> _native.Bytes:
    if value is None:
        return _native.Bytes()
    try:
        data = bytes.fromhex(value.lower().removeprefix("0x")) if isinstance(value, str) else bytes(memoryview(value))
    except (TypeError, ValueError):
        raise InputError(f"the {name} must be bytes or an even number of hex digits, not {value!r:.80}") from None
    return _native.Bytes(data, len(data))


def work(algorithm: str, input: Binary, nonce: int, height: int | None) -> _native.Work:
    if input is None:
        raise InputError("the input is missing")
    return _native.Work(
        algorithm_name(algorithm),
        _bytes(input, "input"),
        unsigned(nonce, "nonce"),
        _native.NO_HEIGHT if height is None else unsigned(height, "height"),
    )


def share(given: Share) -> _native.Share:
    native = _native.Share(
        work(given.algorithm, given.input, given.nonce, given.height),
        _bytes(given.mix, "mix"),
        _bytes(given.hash, "hash"),
        target=_bytes(given.target, "target"),
    )
    if given.difficulty is None:
        return native
    if given.target is not None:
        raise InputError("a share needs either a difficulty or a target, not both")
    difficulty = unsigned(given.difficulty, "difficulty", 256)
    if difficulty.bit_length() <= 64:
        native.difficulty = difficulty
    else:
        target = ctypes.create_string_buffer(_native.HASH_SIZE)
        call(_native.library.adit_target_for, native.work.algorithm, b"%d" % difficulty, target)
        native.target = _bytes(target.raw, "target")
    return native


def digest(native: _native.Digest) -> Digest:
    return Digest(bytes(native.hash), bytes(native.mix))


def verdict(native: _native.Verdict) -> Verdict:
    hashed = digest(native.digest) if native.difficulty else None
    return Verdict(Status(native.status), native.reason.message.decode(), native.difficulty, hashed)
