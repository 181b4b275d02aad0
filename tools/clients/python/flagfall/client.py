"""Runs the daemon, and keeps it running."""

import asyncio
import contextlib
import itertools
import json
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from typing import NamedTuple, Self

from .messages import Adjudicate, Analysis, Analyze, Error, Game, Info, Request, Response, Ruling

_LONGEST_LINE = 16 << 20
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 1.0


class RefusedError(Exception):
    """The daemon refused the request: a bad FEN, an illegal move and the like."""

    def __init__(self, error: Error) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


class _Pending(NamedTuple):
    line: bytes
    response: asyncio.Future[Response]


class Flagfall:
    """One daemon for any number of concurrent calls.

        async with Flagfall() as flagfall:
            ruling = await flagfall.adjudicate({"fen": fen})

    A daemon that dies or hangs is restarted, and what was pending is sent again. A call raises
    TimeoutError after `timeout` seconds; searches are cut short at half of that.
    """

    def __init__(
        self, binary: str = "flagfall", flags: Sequence[str] = (), timeout: float = 10.0
    ) -> None:
        self._command = [binary, "serve", "--json", *flags]
        self._timeout = timeout
        self._ids = itertools.count()
        self._pending: dict[str, _Pending] = {}
        self._daemon: Process | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._ending = asyncio.Event()
        self._signs_of_life = 0

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def start(self) -> None:
        """Raises OSError if the binary cannot be run."""
        await self._spawn()
        self._ending.clear()
        self._supervisor = asyncio.create_task(self._supervise())

    async def close(self) -> None:
        """Waits for the pending calls, then ends the daemon."""
        supervisor, self._supervisor = self._supervisor, None
        if supervisor is None:
            return
        try:
            if self._pending:
                await asyncio.wait([pending.response for pending in self._pending.values()])
        finally:
            # The supervisor is asked, not cancelled: asyncio can hang on a cancelled spawn.
            self._ending.set()
            self._end_input()
        while not (await asyncio.wait([supervisor], timeout=_LONGEST_PAUSE))[0]:
            self._kill()

    @property
    def pid(self) -> int | None:
        return self._daemon.pid if self._daemon else None

    async def adjudicate(self, game: Game, question: Adjudicate | None = None) -> Ruling:
        """By default, rules on the flag of the side to move."""
        return (await self.request({"game": game, "adjudicate": question or {}}))["ruling"]

    async def analyze(self, game: Game, question: Analyze) -> Analysis:
        return (await self.request({"game": game, "analyze": question}))["analysis"]

    async def info(self) -> Info:
        return (await self.request({"info": {}}))["info"]

    async def request(self, request: Request) -> Response:
        """Any request, for a budget or deadline of your own. Its id is replaced."""
        if self._supervisor is None:
            raise RuntimeError("the Flagfall client is not started, or is closed")
        key = str(next(self._ids))
        latest = max(1, int(self._timeout * 500))
        deadline = min(request.get("deadlineMs") or latest, latest)
        line = json.dumps({**request, "id": key, "deadlineMs": deadline}).encode() + b"\n"
        pending = self._pending[key] = _Pending(line, asyncio.get_running_loop().create_future())
        signs_before = self._signs_of_life
        self._write(line)
        try:
            async with asyncio.timeout(self._timeout):
                response = await pending.response
        except TimeoutError:
            # A sound daemon answers by the deadline, so silence means that it hangs.
            if self._signs_of_life == signs_before:
                self._kill()
            raise TimeoutError(f"flagfall did not answer in {self._timeout} s") from None
        finally:
            del self._pending[key]
        if "error" in response:
            raise RefusedError(response["error"])
        return response

    async def _spawn(self) -> None:
        self._daemon = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_LINE
        )
        self._signs_of_life += 1
        for pending in self._pending.values():
            self._write(pending.line)

    def _write(self, line: bytes) -> None:
        if self._daemon and self._daemon.stdin and not self._daemon.stdin.is_closing():
            self._daemon.stdin.write(line)

    def _end_input(self) -> None:
        if self._daemon and self._daemon.stdin:
            self._daemon.stdin.close()

    def _kill(self) -> None:
        if self._daemon:
            with contextlib.suppress(ProcessLookupError):
                self._daemon.kill()

    async def _reap(self) -> None:
        daemon = self._daemon
        if daemon and daemon.stdout:
            self._end_input()
            try:
                async with asyncio.timeout(_LONGEST_PAUSE):
                    await daemon.stdout.read()
            except TimeoutError:
                self._kill()
            await daemon.wait()
        self._daemon = None

    async def _supervise(self) -> None:
        pause = _FIRST_PAUSE
        while not self._ending.is_set():
            signs_before = self._signs_of_life
            with contextlib.suppress(ValueError):  # Not JSON: as good as dead.
                await self._read()
            await self._reap()
            has_answered = self._signs_of_life != signs_before
            pause = _FIRST_PAUSE if has_answered else min(2 * pause, _LONGEST_PAUSE)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._ending.wait()
            if not self._ending.is_set():
                with contextlib.suppress(OSError):
                    await self._spawn()
        await self._reap()

    async def _read(self) -> None:
        output = self._daemon.stdout if self._daemon else None
        while output and (line := await output.readline()).endswith(b"\n"):
            response: Response = json.loads(line)
            self._signs_of_life += 1
            pending = self._pending.get(response.get("id", ""))
            if pending and not pending.response.done():
                pending.response.set_result(response)
