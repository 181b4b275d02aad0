"""Keeps a daemon running, and gets each call its answer. docs/libraries.md has the policy."""

import asyncio
import inspect
import itertools
import json
import logging
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Self

from .clock import RunningClock
from .command import command_path
from .daemon import Daemon
from .messages import Adjudicate, Analysis, Analyze, Error, Game, Info, Request, Response, Ruling

_LONGEST_TICK = 0.05
_LEAST_TIME_TO_START = 5.0
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 1.0
_LONGEST_SILENCE = 10.0
_DEATHS_OF_A_SUSPECT = 2
# A daemon may be killed from outside, so one death alone with it does not convict a request.
_DEATHS_OF_A_CULPRIT = _DEATHS_OF_A_SUSPECT + 5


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


@dataclass(eq=False)
class _Call:
    key: str
    line: bytes
    made_at: float
    response: asyncio.Future[Response]
    deaths: int = 0  # Of daemons that had it in hand.
    obstacle: str = ""  # Why it last went unanswered.


class Flagfall:
    """One daemon for any number of concurrent calls.

        async with Flagfall() as flagfall:
            ruling = await flagfall.adjudicate({"id": "game 1", "fen": fen})

    A daemon that dies or hangs is restarted, `on_restart` is told, and what was pending is sent
    again. A call returns what an idle machine would, or it raises RefusedError, CrashError, or
    TimeoutError after `timeout` seconds. `binary` is by default the one in this package, or else
    `flagfall` on the PATH.
    """

    def __init__(
        self,
        binary: str | None = None,
        flags: Sequence[str] = (),
        timeout: float = 30.0,
        on_restart: Callable[[Restart], object] | None = None,
    ) -> None:
        if binary is None:
            binary = command_path()
        self._command = [binary, "serve", "--json", *flags]
        self._timeout = timeout
        self._on_restart = on_restart
        self._clock = RunningClock(max(0.001, min(timeout / 10, _LONGEST_TICK)))
        self._ids = itertools.count()
        self._calls: dict[str, _Call] = {}  # Oldest first.
        self._unsent: deque[_Call] = deque()
        self._sent: dict[str, _Call] = {}
        self._paused: dict[_Call, float] = {}  # Each with the time of its next try.
        self._suspects: set[_Call] = set()  # While there are any, calls are sent one at a time.
        self._daemon: Daemon | None = None
        self._running: asyncio.Task[None] | None = None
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
        self._spawn()
        try:
            await self._starting
        except BaseException:
            await self._end_daemon()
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
            await self._end_daemon()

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
        """Any request, for a budget or deadline of your own. Its id is replaced; game.id is not."""
        if not self._takes_calls:
            raise RuntimeError("the Flagfall client is not started, or is closed")
        # JSON's null would stand for the start position.
        game: object = request.get("game", {})
        if game is None or (isinstance(game, dict) and game.get("fen", "") is None):
            raise TypeError("game: the game or its fen is None")
        key = str(next(self._ids))
        fields = {name: part for name, part in request.items() if name != "id"}
        line = json.dumps({"id": key, **fields}).encode() + b"\n"
        call = _Call(key, line, self._clock.now(), asyncio.get_running_loop().create_future())
        self._calls[key] = call
        self._unsent.append(call)
        self._advance()
        response = await call.response
        if "error" in response:
            raise RefusedError(response["error"])
        return response

    def _advance(self) -> None:
        """Starts a daemon if one is due, and sends what may be sent."""
        if not self._daemon and self._replaces_daemons and self._clock.now() >= self._spawn_at:
            self._spawn()
        while self._daemon and self._daemon.is_ready and self._unsent:
            if self._suspects and self._sent:
                return
            call = self._unsent.popleft()
            if call.key in self._calls:
                self._sent[call.key] = call
                self._daemon.send(call.line)

    def _settle(self, call: _Call, outcome: Response | Exception) -> None:
        del self._calls[call.key]
        self._sent.pop(call.key, None)
        self._paused.pop(call, None)
        self._suspects.discard(call)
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

    def _spawn(self) -> None:
        time_to_start = max(self._timeout, _LEAST_TIME_TO_START)
        self._daemon = Daemon(self._clock, time_to_start, self._on_ready, self._on_response)
        self._running = self._in_background(self._run(self._daemon))

    def _on_ready(self) -> None:
        self._start_failure = ""
        if self._starting and not self._starting.done():
            self._starting.set_result(None)
        self._advance()

    def _on_response(self, response: Response) -> None:
        call = self._sent.pop(response.get("id", ""), None)
        if not call:
            return
        error = response.get("error")
        if error and error.get("code") == "ERROR_CODE_UNAVAILABLE":
            call.deaths, call.obstacle = 0, error.get("message", "")
            self._suspects.discard(call)
            now = self._clock.now()
            self._paused[call] = now + (now - call.made_at) / 4
        else:
            self._settle(call, response)
        self._advance()

    async def _run(self, daemon: Daemon) -> None:
        reason = await daemon.run(self._command)
        self._daemon = None
        if self._starting and not self._starting.done():
            self._starting.set_exception(daemon.spawn_error or StartError(reason))
        if not self._replaces_daemons:
            return

        lost, self._sent = self._sent, {}
        for call in lost.values():
            call.deaths, call.obstacle = call.deaths + 1, reason
            self._unsent.append(call)
            if call.deaths >= _DEATHS_OF_A_CULPRIT:
                self._settle(call, CrashError(f"this request kills the daemon: {reason}"))
            elif call.deaths >= _DEATHS_OF_A_SUSPECT:
                self._suspects.add(call)
        if daemon.was_ready:
            self._pause = 0.0
        else:
            self._pause = min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self._start_failure = reason
        self._spawn_at = self._clock.now() + self._pause
        self._in_background(self._report(Restart(reason, len(self._calls))))
        if self._calls:
            self._advance()

    async def _report(self, restart: Restart) -> None:
        try:
            if self._on_restart and inspect.isawaitable(result := self._on_restart(restart)):
                await result
        except Exception:
            logging.getLogger("flagfall").exception("on_restart failed")

    async def _tick(self) -> None:
        while True:
            self._clock.advance()
            now = self._clock.now()
            if self._daemon:
                oldest = next(iter(self._calls.values()), None)
                patience = min(self._timeout, _LONGEST_SILENCE)
                self._daemon.watch(now, oldest.made_at if oldest else now, patience)
            self._expire_calls(now)
            for call in [call for call, due in self._paused.items() if due <= now]:
                del self._paused[call]
                self._unsent.append(call)
            self._advance()
            await asyncio.sleep(self._clock.tick)

    def _expire_calls(self, now: float) -> None:
        late = itertools.takewhile(lambda c: now - c.made_at >= self._timeout, self._calls.values())
        for call in list(late):
            obstacle = self._start_failure or call.obstacle
            message = f"flagfall did not answer in {self._timeout} s"
            self._settle(call, TimeoutError(f"{message}; {obstacle}" if obstacle else message))
        while self._unsent and self._unsent[0].key not in self._calls:
            self._unsent.popleft()

    async def _end_daemon(self) -> None:
        self._replaces_daemons = False
        for call in list(self._calls.values()):
            self._settle(call, RuntimeError("the Flagfall client is closed"))
        try:
            # It is asked, not cancelled: asyncio can hang on a cancelled spawn.
            if self._daemon and self._running:
                self._daemon.end()
                await asyncio.wait([self._running])
        finally:
            if self._ticker:
                self._ticker.cancel()
            self._ticker = None
