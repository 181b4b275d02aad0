"""Keeps a daemon running, and gets each call its answer. docs/clients.md has the policy."""

import asyncio
import inspect
import itertools
import json
import logging
import math
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .clock import RunningClock
from .daemon import Daemon
from .messages import Adjudicate, Analysis, Analyze, Error, Game, Info, Request, Response, Ruling

_PACKAGED_BINARY = Path(__file__).parent / "bin" / "flagfall"
_LONGEST_TICK = 0.05
_LEAST_TIME_TO_START = 5.0
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 1.0
_MOST_SPARES = 4


class RefusedError(Exception):
    """The daemon refused the request: a bad FEN, an illegal move and the like."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.get("message", ""))
        self.code = error.get("code", "ERROR_CODE_UNSPECIFIED")


class StartError(OSError):
    """The daemon would not start. The message holds its own words."""


class CrashError(Exception):
    """This request kills the daemon, even when it is sent alone."""


@dataclass(frozen=True)
class Restart:
    """The daemon has ended, or could not be started again. The client is about to try anew."""

    reason: str
    pending: int  # Calls that wait for an answer.


@dataclass
class _Call:
    key: str
    body: str  # The request in JSON, without its deadline.
    deadline_ms: float
    made_at: float
    response: asyncio.Future[Response]
    daemon: Daemon | None = None
    deaths: int = 0
    is_suspect: bool = False  # It may kill the daemon, so it is tried alone in a spare one.


class Flagfall:
    """One daemon for any number of concurrent calls.

        async with Flagfall() as flagfall:
            ruling = await flagfall.adjudicate({"id": "game 1", "fen": fen})

    A daemon that dies or hangs is restarted, `on_restart` is told, and what was pending is sent
    again. A call raises RefusedError, CrashError, or TimeoutError after `timeout` seconds; searches
    are cut short at half of that. `binary` is by default the one in this package, or else
    `flagfall` on the PATH.
    """

    def __init__(
        self,
        binary: str | None = None,
        flags: Sequence[str] = (),
        timeout: float = 10.0,
        on_restart: Callable[[Restart], object] | None = None,
    ) -> None:
        if binary is None:
            binary = str(_PACKAGED_BINARY) if _PACKAGED_BINARY.exists() else "flagfall"
        self._command = [binary, "serve", "--json", *flags]
        self._timeout = timeout
        self._on_restart = on_restart
        self._clock = RunningClock(max(0.001, min(timeout / 10, _LONGEST_TICK)))
        self._ids = itertools.count()
        self._calls: dict[str, _Call] = {}  # Oldest first.
        self._suspects: list[_Call] = []
        self._main: Daemon | None = None
        self._daemons: dict[Daemon, asyncio.Task[None]] = {}  # The main one and the spares.
        self._tasks: set[asyncio.Task[None]] = set()
        self._ticker: asyncio.Task[None] | None = None
        self._starting: asyncio.Future[None] | None = None
        self._takes_calls = False
        self._replaces_daemons = False
        self._pause = 0.0
        self._spawn_at = 0.0
        self._start_failure = ""

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def start(self) -> None:
        """Raises OSError if the binary cannot be run, and StartError if it refuses to serve."""
        if self._ticker:
            raise RuntimeError("the Flagfall client is already started")
        self._starting = asyncio.get_running_loop().create_future()
        self._ticker = self._in_background(self._tick())
        self._main = self._spawn()
        try:
            await self._starting
        except BaseException:
            await self._end_daemons()
            raise
        self._takes_calls = self._replaces_daemons = True

    async def close(self) -> None:
        """Waits for the pending calls, then ends the daemon."""
        if not self._takes_calls:
            return
        self._takes_calls = False
        try:
            if self._calls:
                await asyncio.wait([call.response for call in self._calls.values()])
        finally:
            await self._end_daemons()

    @property
    def pid(self) -> int | None:
        return self._main.pid if self._main else None

    async def adjudicate(self, game: Game, question: Adjudicate | None = None) -> Ruling:
        """By default, rules on the flag of the side to move."""
        return (await self.request({"game": game, "adjudicate": question or {}}))["ruling"]

    async def analyze(self, game: Game, question: Analyze) -> Analysis:
        return (await self.request({"game": game, "analyze": question}))["analysis"]

    async def info(self) -> Info:
        return (await self.request({"info": {}}))["info"]

    async def request(self, request: Request) -> Response:
        """Any request, for a budget or deadline of your own. Its id is replaced; game.id is not."""
        if not self._takes_calls:
            raise RuntimeError("the Flagfall client is not started, or is closed")
        key = str(next(self._ids))
        fields = {name: part for name, part in request.items() if name not in ("id", "deadlineMs")}
        call = self._calls[key] = _Call(
            key,
            json.dumps({"id": key, **fields}),
            request.get("deadlineMs") or math.inf,
            self._clock.now(),
            asyncio.get_running_loop().create_future(),
        )
        if self._main and self._main.is_ready:
            self._send(call, self._main)
        else:
            self._replenish()
        response = await call.response
        if "error" in response:
            raise RefusedError(response["error"])
        return response

    def _send(self, call: _Call, daemon: Daemon) -> None:
        left = call.made_at + self._timeout - self._clock.now()
        deadline = max(1, math.ceil(min(call.deadline_ms, left * 500)))
        call.daemon = daemon
        daemon.send(f'{call.body[:-1]},"deadlineMs":{deadline}}}\n'.encode())

    def _settle(self, call: _Call, outcome: Response | Exception) -> None:
        del self._calls[call.key]
        if call.response.cancelled():
            return
        if isinstance(outcome, Exception):
            call.response.set_exception(outcome)
        else:
            call.response.set_result(outcome)

    def _in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop holds its tasks only weakly.
        task.add_done_callback(self._tasks.discard)
        return task

    def _spawn(self) -> Daemon:
        time_to_start = max(self._timeout, _LEAST_TIME_TO_START)
        daemon = Daemon(self._clock, time_to_start, self._on_ready, self._on_response)
        self._daemons[daemon] = self._in_background(self._run(daemon))
        return daemon

    def _replenish(self) -> None:
        if not self._replaces_daemons or self._clock.now() < self._spawn_at:
            return
        self._main = self._main or self._spawn()
        spares = [daemon for daemon in self._daemons if daemon is not self._main]
        if self._suspects and len(spares) < _MOST_SPARES and all(s.was_ready for s in spares):
            self._spawn()

    def _on_ready(self, daemon: Daemon) -> None:
        self._start_failure = ""
        if self._starting and not self._starting.done():
            self._starting.set_result(None)
        if daemon is not self._main:
            self._try_next_suspect(daemon)
            self._replenish()
            return
        for call in self._calls.values():
            if not call.is_suspect:
                self._send(call, daemon)

    def _on_response(self, daemon: Daemon, response: Response) -> None:
        call = self._calls.get(response.get("id", ""))
        if call and call.daemon is daemon:
            self._settle(call, response)
            if daemon is not self._main and daemon.is_ready:
                self._try_next_suspect(daemon)

    def _try_next_suspect(self, spare: Daemon) -> None:
        while self._suspects:
            call = self._suspects.pop()  # Newest first, since slow calls are among the oldest.
            if call.key in self._calls:
                self._send(call, spare)
                return
        spare.end()

    async def _run(self, daemon: Daemon) -> None:
        reason = await daemon.run(self._command)
        del self._daemons[daemon]
        was_main = daemon is self._main
        if was_main:
            self._main = None
        if self._starting and not self._starting.done():
            self._starting.set_exception(daemon.spawn_error or StartError(reason))
        if not self._replaces_daemons:
            return

        lost = [call for call in self._calls.values() if call.daemon is daemon]
        for call in lost:
            call.daemon = None
            call.deaths += 1
            if not was_main:
                self._settle(call, CrashError(f"this request kills the daemon: {reason}"))
            elif call is lost[0] or call.deaths > 1:
                call.is_suspect = True
                self._suspects.append(call)
        if daemon.was_ready:
            self._pause = 0.0
        else:
            self._pause = min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self._start_failure = f"; {reason}"
        self._spawn_at = self._clock.now() + self._pause
        if was_main:
            self._in_background(self._report(Restart(reason, len(self._calls))))
        if self._calls:
            self._replenish()

    async def _report(self, restart: Restart) -> None:
        try:
            if self._on_restart and inspect.isawaitable(result := self._on_restart(restart)):
                await result
        except Exception:
            logging.getLogger("flagfall").exception("on_restart failed")

    async def _tick(self) -> None:
        while True:
            self._clock.advance()
            self._expire_calls()
            for daemon in self._daemons:
                daemon.kill_if_overdue()
            self._replenish()
            await asyncio.sleep(self._clock.tick)

    def _expire_calls(self) -> None:
        latest = self._clock.now() - self._timeout
        for call in list(itertools.takewhile(lambda c: c.made_at <= latest, self._calls.values())):
            daemon = call.daemon
            # A sound daemon answers by the deadline, so silence means that it hangs.
            if daemon and (daemon is not self._main or daemon.heard_at <= call.made_at):
                daemon.kill("stopped answering")
            message = f"flagfall did not answer in {self._timeout} s{self._start_failure}"
            self._settle(call, TimeoutError(message))

    async def _end_daemons(self) -> None:
        self._replaces_daemons = False
        for call in list(self._calls.values()):
            self._settle(call, RuntimeError("the Flagfall client is closed"))
        for daemon in self._daemons:
            daemon.end()
        try:
            # They are asked, not cancelled: asyncio can hang on a cancelled spawn.
            if self._daemons:
                await asyncio.wait(self._daemons.values())
        finally:
            if self._ticker:
                self._ticker.cancel()
            self._ticker = None
