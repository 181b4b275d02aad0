"""The C library, through ctypes. Each call releases the GIL."""

import ctypes
import functools
import sys
from pathlib import Path

_SONAME = {"win32": "flagfall.dll", "darwin": "libflagfall.0.dylib"}.get(
    sys.platform, "libflagfall.so.0"
)

# The verdicts of flagfall.h.
WINNABLE, UNWINNABLE, UNDETERMINED, REFUSED = 1, 2, 3, 4


class Texts(ctypes.Structure):
    _fields_ = (
        ("bytes", ctypes.c_void_p),
        ("offsets", ctypes.c_void_p),
        ("is_constant", ctypes.c_int),
    )


@functools.cache
def library() -> ctypes.CDLL:
    # The wheel has its own. A copy of the source uses the one that `tools/install` leaves.
    packaged = Path(__file__).parent / "lib" / _SONAME
    loaded = ctypes.CDLL(str(packaged) if packaged.exists() else _SONAME)
    pointer, text, nodes = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_uint64
    texts = ctypes.POINTER(Texts)
    for function, result, arguments in (
        (loaded.flagfall_new, pointer, (text,)),
        (loaded.flagfall_new_error, text, ()),
        (loaded.flagfall_call_json, pointer, (pointer, text)),
        (
            loaded.flagfall_verdicts,
            None,
            (pointer, ctypes.c_size_t, texts, texts, texts, nodes, pointer),
        ),
        (
            loaded.flagfall_board_verdict,
            ctypes.c_int,
            (pointer, text, text, text, ctypes.c_int, nodes),
        ),
        (loaded.flagfall_cancel, None, (pointer,)),
        (loaded.flagfall_release, None, (pointer,)),
        (loaded.flagfall_free, None, (pointer,)),
    ):
        function.restype, function.argtypes = result, arguments
    return loaded
