"""crash_delay.py: a benchmark of how long a request that kills the daemon holds up the others.

FLAGFALL names the binary, and PYTHONPATH has the Python client.
"""

import asyncio
import contextlib
import statistics
import time
from pathlib import Path

from flagfall.client import CrashError, Flagfall

ROUNDS = 40
BYSTANDERS = 50


async def slowest_bystander(client):
    async def milliseconds(name):
        started = time.monotonic()
        with contextlib.suppress(CrashError):
            await client.adjudicate({"id": name})
        return 1000 * (time.monotonic() - started)

    await client.info()
    _, *delays = await asyncio.gather(*map(milliseconds, ["poison", *["other"] * BYSTANDERS]))
    return max(delays)


async def main():
    async with Flagfall(str(Path(__file__).with_name("fragile_daemon.py"))) as client:
        delays = [await slowest_bystander(client) for _ in range(ROUNDS)]
    print(f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
