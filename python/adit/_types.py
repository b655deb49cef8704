"""The values that callers pass and get."""

import enum
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Literal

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
    """Work, what a miner claims of it, exactly one of `difficulty` and `target`, and at most one of the block's."""

    algorithm: str
    input: Binary
    """The 32-byte header hash, the header of fishhash or karlsenhashv2, or CryptoNight's blob."""
    _: KW_ONLY
    nonce: int | str = 0
    """The number, or hex as miners send it. With 0, karlsenhashv2 and CryptoNight hash the input as it is."""
    height: int | None = None
    mix: Binary | None = None
    hash: Binary | None = None
    difficulty: int | float | Decimal | str | None = None
    """The hashes that a share takes on average, or with `unit` any number above zero."""
    unit: Literal["hashes", "stratum", "kawpow", "kaspa"] | None = None
    target: Binary | int | None = None
    """A 32-byte big-endian number: the largest valid hash, or for autolykos2 and octopus the smallest invalid one. For
    CryptoNight it may be a job's 4 or 8 bytes."""
    block_difficulty: int | str | None = None
    """In hashes, whatever `unit` says."""
    block_target: Binary | int | None = None
    block_bits: str | None = None
    """The 8 hex digits of Bitcoin's compact form."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """True only for a valid share."""

    status: Status
    reason: str
    """Empty for a valid share."""
    difficulty: float = 0.0
    """That the true hash reaches, in the share's unit and also for a refused share; 0 if it was not hashed."""
    digest: Digest | None = None
    is_block: bool = False
    """Whether the true hash meets the block's target. It can, though a claim is wrong; so submit the digest's mix."""

    @property
    def valid(self) -> bool:
        return self.status is Status.OK

    def __bool__(self) -> bool:
        return self.valid
