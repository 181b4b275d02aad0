"""Time as the event loop lives it."""

import time


class RunningClock:
    """Seconds, less those in which the event loop was stalled.

    A stalled loop neither sends requests nor reads answers, so that time says nothing about the
    daemon. Call advance() every `tick` seconds; a longer gap counts as two ticks.
    """

    def __init__(self, tick: float) -> None:
        self.tick = tick
        self._counted = 0.0
        self._advanced_at = time.monotonic()

    def now(self) -> float:
        return self._counted + min(time.monotonic() - self._advanced_at, 2 * self.tick)

    def advance(self) -> None:
        self._counted, self._advanced_at = self.now(), time.monotonic()
