"""The values that callers pass and get."""

import enum
from dataclasses import KW_ONLY, dataclass

Binary = bytes | bytearray | memoryview | str
"""Bytes, or hex text in either case with or without 0x."""


class Status(enum.Enum):
    """The outcome of a check. With the last three nothing was judged."""

    OK = 0
    WRONG_MIX = 1
    WRONG_HASH = 2
    ABOVE_TARGET = 3
    BAD_INPUT = 4
    OUT_OF_MEMORY = 5
    FAILED = 6


class Error(Exception):
    """A call failed. Verifying raises none, since each share's verdict holds its status."""


class InputError(Error, ValueError):
    """An argument is not valid."""


class OutOfMemoryError(Error, MemoryError):
    """The host, the card or the memory budget has no room for the work."""


@dataclass(frozen=True, slots=True)
class Digest:
    """What work hashes to. An algorithm that has no mix gives zeros."""

    hash: bytes
    mix: bytes


@dataclass(frozen=True, slots=True)
class Share:
    """Work, what a miner claims of it, and exactly one of `difficulty` and `target`."""

    algorithm: str
    input: Binary
    """The 32-byte header hash, or fishhash's 180-byte header; for karlsenhashv2 and CryptoNight the input with its
    nonce in place."""
    _: KW_ONLY
    nonce: int = 0
    height: int | None = None
    mix: Binary | None = None
    hash: Binary | None = None
    difficulty: int | None = None
    """The hashes that a share takes on average, below 2**256."""
    target: Binary | None = None
    """A 32-byte big-endian number: the largest valid hash, or for autolykos2 and octopus the smallest invalid one."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """True only for a valid share."""

    status: Status
    reason: str
    """Empty for a valid share."""
    difficulty: float = 0.0
    """That the true hash reaches, also for a refused share; 0 if it was not hashed."""
    digest: Digest | None = None

    @property
    def valid(self) -> bool:
        return self.status is Status.OK

    def __bool__(self) -> bool:
        return self.valid
