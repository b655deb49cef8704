"""adit.h in ctypes' terms."""

import ctypes
from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

BACKENDS = ("cpu", "cuda", "opencl")


class Error(ctypes.Structure):
    _fields_ = (("message", c_char * 256),)


class Share(ctypes.Structure):
    """adit_text_share"""

    _fields_ = tuple(
        (name, c_char_p)
        for names in (
            ("algorithm", "input", "nonce", "height", "mix", "hash"),
            ("difficulty", "unit", "target", "block_difficulty", "block_target", "block_bits"),
        )
        for name in names
    )


class Verdict(ctypes.Structure):
    """adit_text_verdict"""

    _fields_ = (
        ("valid", c_bool),
        ("is_block", c_bool),
        ("status", c_int),
        ("difficulty", c_double),
        ("hash", c_char * 65),
        ("mix", c_char * 65),
        ("reason", Error),
    )


class Options(ctypes.Structure):
    _fields_ = (
        ("memory_budget", c_uint64),
        ("threads", c_uint32),
        ("backend", c_int),
        ("device", c_uint32),
        ("kernel_cache", c_char_p),
        ("refuse_early", c_bool),
    )


def _declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(library, name)
    function.restype = result
    function.argtypes = arguments


# A CDLL's functions release the GIL for as long as they run.
library = ctypes.CDLL(str(Path(__file__).with_name("libadit.so")))

_declare("adit_version", c_char_p)
_declare("adit_algorithm_name", c_char_p, c_size_t)
_declare("adit_verifier_create", c_int, POINTER(Options), POINTER(c_void_p), POINTER(Error))
_declare("adit_verifier_destroy", None, c_void_p)
_declare("adit_prepare", c_int, c_void_p, c_char_p, c_uint64, c_bool, POINTER(Error))
_declare("adit_is_prepared", c_bool, c_void_p, c_char_p, c_uint64)
_declare("adit_memory_used", c_uint64, c_void_p)
_declare("adit_verify_text", c_int, c_void_p, POINTER(Share), POINTER(Verdict))
_declare("adit_verify_text_batch", c_int, c_void_p, POINTER(Share), c_size_t, POINTER(Verdict))
