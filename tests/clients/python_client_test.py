"""The Python client against the real binary, which FLAGFALL names."""

import asyncio
import os
import signal
import time
import unittest

from flagfall import Flagfall, RefusedError

BINARY = os.environ["FLAGFALL"]
CASES = {
    "7k/8/6K1/8/8/8/8/R7 b": "1-0",
    "7k/8/8/6K1/8/8/8/R7 w": "1/2-1/2",
    "r6k/8/8/6K1/8/8/8/8 w": "0-1",
}


class ClientTest(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)

    async def test_rules_analyses_and_reports_refusals(self):
        async with Flagfall(BINARY, ["--rules", "fide"], timeout=60) as client:
            self.assertEqual((await client.info())["defaultRules"], "RULES_FIDE")
            game = {"moves": ["f3", "e5", "g4"]}
            analysis = await client.analyze(game, {"winner": "COLOR_BLACK"})
            self.assertEqual(analysis["line"], ["d8h4"])
            with self.assertRaisesRegex(RefusedError, "game.fen"):
                await client.adjudicate({"fen": "nonsense"})
            with self.assertRaisesRegex(RefusedError, "1 MiB"):
                await client.adjudicate({"fen": "x" * (2 << 20)})

    async def test_loses_no_ruling_in_100_kills(self):
        fens = list(CASES) * 20
        killed = set()
        async with Flagfall(BINARY, timeout=60) as client:
            while len(killed) < 100:
                await client.info()
                pid = client.pid
                # Stopped, it dies with every request unanswered; running, in the middle of them.
                stopped = len(killed) % 2 == 0
                if stopped:
                    os.kill(pid, signal.SIGSTOP)
                calls = [asyncio.create_task(client.adjudicate({"fen": fen})) for fen in fens]
                await (asyncio.sleep(0) if stopped else calls[0])
                os.kill(pid, signal.SIGKILL)
                killed.add(pid)
                results = [ruling["result"] for ruling in await asyncio.gather(*calls)]
                self.assertEqual(results, [CASES[fen] for fen in fens])

    async def test_times_out_on_a_hung_daemon_and_replaces_it(self):
        async with Flagfall(BINARY, timeout=2) as client:
            os.kill(client.pid, signal.SIGSTOP)
            with self.assertRaises(TimeoutError):
                await client.info()
            self.assertEqual((await client.adjudicate({}))["result"], "0-1")

    async def test_finishes_pending_calls_when_closed(self):
        async with Flagfall(BINARY, timeout=60) as client:
            pid = client.pid
            call = asyncio.create_task(client.adjudicate({}))
            await asyncio.sleep(0)
        self.assertEqual((await call)["result"], "0-1")
        self.assertRaises(ProcessLookupError, os.kill, pid, 0)
        with self.assertRaisesRegex(RuntimeError, "closed"):
            await client.info()

    async def test_closes_at_every_step_of_a_restart(self):
        for turns in range(25):
            client = Flagfall(BINARY, timeout=60)
            await client.start()
            await client.info()
            os.kill(client.pid, signal.SIGKILL)
            for _ in range(turns):
                # Blocking, so that each turn of the loop takes the restart one step on.
                time.sleep(0.005)
                await asyncio.sleep(0)
            await self.assert_closes(client, f"after {turns} turns")

    async def test_closes_a_hung_daemon(self):
        client = Flagfall(BINARY, timeout=60)
        await client.start()
        os.kill(client.pid, signal.SIGSTOP)
        await self.assert_closes(client, "on a stopped daemon")

    async def assert_closes(self, client, when):
        _, stuck = await asyncio.wait([asyncio.create_task(client.close())], timeout=30)
        self.assertFalse(stuck, f"close() hangs {when}")
        self.assertIsNone(client.pid)

    async def test_says_at_once_that_the_binary_is_missing(self):
        with self.assertRaises(FileNotFoundError):
            await Flagfall("/no/such/flagfall").start()


if __name__ == "__main__":
    unittest.main()
