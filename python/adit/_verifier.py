"""The verifier, and the lifetime of its C handle."""

import ctypes
import itertools
import os
import weakref
from collections.abc import Iterable
from typing import Literal

from adit import _convert, _native
from adit._native import library
from adit._types import Binary, Digest, Error, InputError, Share, Status, Verdict


def algorithms() -> list[str]:
    """The algorithms' names. Their aliases are accepted too, in any letter case."""
    names = (library.adit_algorithm_name(index) for index in itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


def _destroy(pointer: ctypes.c_void_p, process: int) -> None:
    # A forked child has none of the threads that destroying waits for.
    if os.getpid() == process:
        library.adit_verifier_destroy(pointer)


class _Handle:
    """An adit_verifier that lives while anything refers to it, so that closing cannot pull it from under a call."""

    def __init__(self, options: _native.Options) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.process = os.getpid()
        _convert.call(library.adit_verifier_create, options, self._as_parameter_)
        # At exit a daemon thread may still be inside a call.
        weakref.finalize(self, _destroy, self._as_parameter_, self.process).atexit = False


class Verifier:
    """Holds the light caches that make checks quick, so keep one. Any number of threads may use it at once.

    Args:
        memory_budget: Bytes for light caches; 0 means 1 GiB.
        threads: The most threads that one batch runs on; 0 means all.
        backend: Where batches run. Single calls always run on the CPU.
        device: The card's place among those of its back end, GPUs first.
        kernel_cache: A folder that keeps the card's compiled kernels between runs.
        refuse_early: Refuse without hashing a share that misses its target even as claimed.
    """

    def __init__(
        self,
        *,
        memory_budget: int = 0,
        threads: int = 0,
        backend: Literal["cpu", "cuda", "opencl"] = "cpu",
        device: int = 0,
        kernel_cache: str | os.PathLike[str] | None = None,
        refuse_early: bool = False,
    ) -> None:
        if backend not in _native.BACKENDS:
            raise InputError(f"the backend must be one of {', '.join(_native.BACKENDS)}, not {backend!r}")
        options = _native.Options(
            _convert.unsigned(memory_budget, "memory budget"),
            _convert.unsigned(threads, "number of threads", 32),
            _native.BACKENDS.index(backend),
            _convert.unsigned(device, "device", 32),
            None if kernel_cache is None else os.fsencode(kernel_cache),
            refuse_early,
        )
        self._handle: _Handle | None = _Handle(options)

    def __enter__(self) -> "Verifier":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the memory, as soon as the calls that are running have ended."""
        self._handle = None

    @property
    def memory_used(self) -> int:
        """The bytes of the light caches that are kept or being built."""
        return int(library.adit_memory_used(self._open()))

    def prepare(self, algorithm: str, height: int, *, wait: bool = True) -> None:
        """Builds the light cache for `height`, now or in the background, so that the first check need not."""
        name = _convert.algorithm_name(algorithm)
        _convert.call(library.adit_prepare, self._open(), name, _convert.unsigned(height, "height"), wait)

    def is_prepared(self, algorithm: str, height: int) -> bool:
        """Whether a check at `height` would start without waiting for a light cache."""
        name = _convert.algorithm_name(algorithm)
        return bool(library.adit_is_prepared(self._open(), name, _convert.unsigned(height, "height")))

    def hash(self, algorithm: str, input: Binary, *, nonce: int | str = 0, height: int | None = None) -> Digest:
        """Hashes an input and a nonce, which are as in a `Share`."""
        verdict = self.verify(Share(algorithm, input, nonce=nonce, height=height, difficulty=1))
        if verdict.digest is None:
            raise _convert.failure(verdict.status, verdict.reason)
        return verdict.digest

    def verify(self, share: Share) -> Verdict:
        """Recomputes a share on this thread. A malformed one gets a verdict too."""
        handle = self._open()
        try:
            native = _convert.share(share)
        except InputError as error:
            return Verdict(Status.BAD_INPUT, str(error))
        verdict = _native.Verdict()
        library.adit_verify_text(handle, native, verdict)
        return _convert.verdict(verdict)

    def verify_batch(self, shares: Iterable[Share]) -> list[Verdict]:
        """The verdicts in order, for any mix of algorithms and epochs. Several times quicker than one by one."""
        handle = self._open()
        natives: list[_native.Share] = []
        refusals: list[Verdict | None] = []
        for share in shares:
            try:
                natives.append(_convert.share(share))
                refusals.append(None)
            except InputError as error:
                refusals.append(Verdict(Status.BAD_INPUT, str(error)))
        results = (_native.Verdict * len(natives))()
        library.adit_verify_text_batch(handle, (_native.Share * len(natives))(*natives), len(natives), results)
        verdicts = map(_convert.verdict, results)
        return [next(verdicts) if refusal is None else refusal for refusal in refusals]

    def _open(self) -> _Handle:
        handle = self._handle
        if handle is None:
            raise Error("the verifier is closed")
        if handle.process != os.getpid():
            raise Error("a verifier does not survive fork(); make one in each process")
        return handle
