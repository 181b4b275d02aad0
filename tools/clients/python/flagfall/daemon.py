"""One `flagfall serve` process, from its start to its end."""

import asyncio
import contextlib
import json
import math
import os
import signal
from collections.abc import Callable, Sequence
from typing import cast

from .clock import RunningClock
from .messages import Response

_STDIN, _STDOUT, _STDERR = range(3)
_GREETING = b'{"id":"start","info":{}}\n'
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # On Windows any signal kills.
_KEPT_STDERR_BYTES = 2000
_TIME_TO_EXIT = 1.0
# What a dead daemon wrote is already in the pipes, but a process that it left may hold them open.
_TIME_TO_DRAIN = 0.02


class Daemon(asyncio.SubprocessProtocol):
    """It is ready once it has answered a greeting, which shows that it accepts its flags."""

    def __init__(
        self,
        clock: RunningClock,
        time_to_start: float,
        on_ready: Callable[[], None],
        on_response: Callable[[Response], None],
    ) -> None:
        self.pid: int | None = None
        self.was_ready = False
        self.is_ending = False
        self.spawn_error: OSError | None = None
        self._clock = clock
        self._on_ready = on_ready
        self._on_response = on_response
        self._kill_at = clock.now() + time_to_start
        self._heard_at = clock.now()
        self._is_probed = False
        self._transport: asyncio.SubprocessTransport | None = None
        self._partial_line = b""
        self._last_words = b""
        self._fault = ""
        self._open_pipes = {_STDOUT, _STDERR}
        self._exited = asyncio.Event()
        self._drained = asyncio.Event()

    @property
    def is_ready(self) -> bool:
        return self.was_ready and not self.is_ending

    async def run(self, command: Sequence[str]) -> str:
        """Returns when the process has ended, with the reason and the end of its stderr."""
        try:
            transport, _ = await asyncio.get_running_loop().subprocess_exec(lambda: self, *command)
        except OSError as error:
            self.spawn_error = error
            return f"flagfall could not be run: {error}"
        with contextlib.closing(transport):
            await self._exited.wait()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_TIME_TO_DRAIN if self.was_ready else _TIME_TO_EXIT):
                    await self._drained.wait()
        status = transport.get_returncode() or 0
        ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        words = self._last_words.decode(errors="replace").strip()
        return f"flagfall {self._fault or ending}" + (f": {words}" if words else "")

    def send(self, line: bytes) -> None:
        if pipe := self._input():
            pipe.write(line)

    def end(self) -> None:
        """Closes the input. A daemon that does not take the hint is killed."""
        if not self.is_ending:
            self.is_ending = True
            self._kill_at = self._clock.now() + _TIME_TO_EXIT
        if pipe := self._input():
            pipe.close()

    def kill(self, fault: str) -> None:
        self.end()
        if self.pid and not self._exited.is_set():
            self._fault = self._fault or fault
            # The transport's own kill() may reap the process behind asyncio's back.
            with contextlib.suppress(OSError):
                os.kill(self.pid, _KILL)

    def watch(self, now: float, awaited_since: float, patience: float) -> None:
        """Kills a daemon that hangs. One that only searches still answers a greeting."""
        silence = now - max(self._heard_at, awaited_since) if self.is_ready else 0
        if now >= self._kill_at or silence >= patience:
            self.kill("stopped answering" if self.was_ready else "gave no answer after its start")
        elif silence >= patience / 4 and not self._is_probed:
            self._is_probed = True
            self.send(_GREETING)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self.pid = self._transport.get_pid()
        if self.is_ending:
            self.end()
        else:
            self.send(_GREETING)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == _STDERR:
            self._last_words = (self._last_words + data)[-_KEPT_STDERR_BYTES:]
            with contextlib.suppress(OSError):
                os.write(_STDERR, data)
            return
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        for line in lines:
            self._receive(line)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == _STDOUT:
            self.end()
        self._open_pipes.discard(fd)
        if not self._open_pipes:
            self._drained.set()

    def process_exited(self) -> None:
        self.is_ending = True
        self._exited.set()

    def _input(self) -> asyncio.WriteTransport | None:
        pipe = self._transport.get_pipe_transport(_STDIN) if self._transport else None
        return cast(asyncio.WriteTransport, pipe) if pipe and not pipe.is_closing() else None

    def _receive(self, line: bytes) -> None:
        try:
            response = json.loads(line)
        except ValueError:
            response = None
        if not isinstance(response, dict):
            self.kill("wrote something that is not a response")
            return
        self._heard_at, self._is_probed = self._clock.now(), False
        if self.was_ready:
            self._on_response(cast(Response, response))
        elif not self.is_ending:
            self.was_ready = True
            self._kill_at = math.inf
            self._on_ready()
