"""The engine inside this process, through the C library."""

import ctypes
import functools
import json
import threading
import weakref
from typing import Any, Self, cast

from .library import library
from .messages import Request, Response


class Engine:
    """Answers the protocol's requests, with no daemon.

        response = Engine().request({"game": {"fen": fen}, "adjudicate": {}})

    A request releases the GIL. Those to one engine take turns, so for searches side by side give
    each thread its own.

    `rules` is the book for requests that name none, by default "lichess-exact". `shadow_rules` is a
    second book, whose ruling is added whenever its result is another; beside it the default is
    "lichess". With `verify`, an independent checker must accept each proof. A search
    that needs more than `memory_mb` gets an error. A wrong option raises ValueError. Pickled, an
    engine becomes a new one with the same options.
    """

    def __init__(
        self,
        *,
        rules: str | None = None,
        shadow_rules: str | None = None,
        verify: bool = True,
        memory_mb: int | None = None,
    ) -> None:
        options = {
            "rules": rules,
            "shadowRules": shadow_rules,
            "verify": verify,
            "memoryMb": memory_mb,
        }
        self._renew = functools.partial(
            type(self), rules=rules, shadow_rules=shadow_rules, verify=verify, memory_mb=memory_mb
        )
        self.handle: int | None = library().flagfall_new(json.dumps(options).encode())
        if self.handle is None:
            raise ValueError(library().flagfall_new_error().decode())
        self._free = weakref.finalize(self, library().flagfall_free, self.handle)
        # A daemon thread may still be searching at exit.
        self._free.atexit = False  # type: ignore[misc]
        self._in_use = threading.Lock()
        self._closing = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._renew, ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def request(self, request: Request) -> Response:
        """A request that cannot be answered gets a response with an "error"."""
        text = json.dumps(request).encode()
        with self._in_use:
            if self.handle is None:
                raise ValueError("the engine is closed")
            response = library().flagfall_call_json(self.handle, text)
        if response is None:
            raise MemoryError
        try:
            return cast(Response, json.loads(ctypes.string_at(response)))
        finally:
            library().flagfall_release(response)

    def cancel(self) -> None:
        """Cuts short the request in progress, if any, from another thread."""
        with self._closing:
            library().flagfall_cancel(self.handle)

    def close(self) -> None:
        """Waits for the request in progress, then frees the engine's memory."""
        with self._in_use, self._closing:
            self.handle = None
            self._free()
