"""Hashes and verifies shares of every algorithm that adit mines. Every call releases the GIL while it works."""

from adit._native import library as _library
from adit._types import Digest, Error, InputError, OutOfMemoryError, Share, Status, Verdict
from adit._verifier import Verifier, algorithms

__all__ = ["Digest", "Error", "InputError", "OutOfMemoryError", "Share", "Status", "Verdict", "Verifier", "algorithms"]
__version__: str = _library.adit_version().decode()
