"""The engine inside this process, through the C library."""

import ctypes
import functools
import json
import threading
import weakref
from pathlib import Path
from typing import Self, cast

from .messages import Request, Response

_SONAME = "libflagfall.so.0"


@functools.cache
def _library() -> ctypes.CDLL:
    # The wheel has its own. A copy of the source uses the one that `tools/install` leaves.
    packaged = Path(__file__).parent / "lib" / _SONAME
    library = ctypes.CDLL(str(packaged) if packaged.exists() else _SONAME)
    pointer, text = ctypes.c_void_p, ctypes.c_char_p
    for function, result, arguments in (
        (library.flagfall_new, pointer, (text,)),
        (library.flagfall_new_error, text, ()),
        (library.flagfall_call_json, pointer, (pointer, text)),
        (library.flagfall_cancel, None, (pointer,)),
        (library.flagfall_release, None, (pointer,)),
        (library.flagfall_free, None, (pointer,)),
    ):
        function.restype, function.argtypes = result, arguments
    return library


class Engine:
    """Answers the protocol's requests, with no daemon.

        response = Engine().request({"game": {"fen": fen}, "adjudicate": {}})

    A request releases the GIL. Those to one engine take turns, so for searches side by side give
    each thread its own.

    `rules` is the book for requests that name none. `shadow_rules` is a second book, whose ruling
    is added whenever its result is another. With `verify`, an independent checker must accept each
    proof of "unwinnable". A search that needs more than `memory_mb` is cut short. A wrong option
    raises ValueError.
    """

    def __init__(
        self,
        *,
        rules: str = "lichess",
        shadow_rules: str | None = None,
        verify: bool = False,
        memory_mb: int | None = None,
    ) -> None:
        options = {
            "rules": rules,
            "shadowRules": shadow_rules,
            "verify": verify,
            "memoryMb": memory_mb,
        }
        self._handle: int | None = _library().flagfall_new(json.dumps(options).encode())
        if self._handle is None:
            raise ValueError(_library().flagfall_new_error().decode())
        self._free = weakref.finalize(self, _library().flagfall_free, self._handle)
        # A daemon thread may still be searching at exit.
        self._free.atexit = False  # type: ignore[misc]
        self._in_use = threading.Lock()
        self._closing = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def request(self, request: Request) -> Response:
        """A request that cannot be answered gets a response with an "error"."""
        text = json.dumps(request).encode()
        with self._in_use:
            if self._handle is None:
                raise ValueError("the engine is closed")
            response = _library().flagfall_call_json(self._handle, text)
        if response is None:
            raise MemoryError
        try:
            return cast(Response, json.loads(ctypes.string_at(response)))
        finally:
            _library().flagfall_release(response)

    def cancel(self) -> None:
        """Cuts short the request in progress, if any, from another thread."""
        with self._closing:
            _library().flagfall_cancel(self._handle)

    def close(self) -> None:
        """Waits for the request in progress, then frees the engine's memory."""
        with self._in_use, self._closing:
            self._handle = None
            self._free()
