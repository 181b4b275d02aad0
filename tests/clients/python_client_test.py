"""The Python client against the real binary, which FLAGFALL names."""

import asyncio
import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from flagfall.client import CrashError, Flagfall, RefusedError, StartError

HERE = Path(__file__).parent
BINARY = os.environ["FLAGFALL"]
CASES = {
    "7k/8/6K1/8/8/8/8/R7 b": "1-0",
    "7k/8/8/6K1/8/8/8/R7 w": "1/2-1/2",
    "r6k/8/8/6K1/8/8/8/8 w": "0-1",
}
NEVER = {"id": "never"}


async def outcome_of(call):
    return (await asyncio.gather(call, return_exceptions=True))[0]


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
            for missing in (None, {"fen": None}):
                with self.assertRaisesRegex(TypeError, "None"):
                    await client.adjudicate(missing)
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
        restarts = asyncio.Queue()
        async with Flagfall(BINARY, timeout=0.2, on_restart=restarts.put_nowait) as client:
            subprocess.run([HERE / "stop", str(client.pid)], check=True)
            with self.assertRaises(TimeoutError):
                await client.info()
            self.assertEqual((await restarts.get()).reason, "flagfall stopped answering")
            while isinstance(outcome := await outcome_of(client.adjudicate({})), TimeoutError):
                pass
            self.assertEqual(outcome["result"], "0-1")

    async def test_asks_again_while_the_daemon_is_unavailable(self):
        async with Flagfall(str(HERE / "busy_daemon.py")) as client:
            self.assertEqual((await client.adjudicate({}))["result"], "1-0")
        async with Flagfall(str(HERE / "busy_daemon.py"), timeout=0.2) as client:
            while "too busy" not in str(outcome := await outcome_of(client.adjudicate(NEVER))):
                self.assertIsInstance(outcome, TimeoutError)
            self.assertIsInstance(outcome, TimeoutError)

    async def test_sends_the_callers_deadline_as_it_is_and_none_of_its_own(self):
        deadlines = [{}, {"deadlineMs": "50000"}, {"deadline_ms": 60000}]
        with tempfile.NamedTemporaryFile() as log:
            async with Flagfall(BINARY, ["--log", log.name]) as client:
                for deadline in deadlines:
                    await client.request({"adjudicate": {}, **deadline})
            logged = [json.loads(line)["request"].get("deadlineMs") for line in log]
        self.assertEqual(logged, [None, 50000, 60000])

    async def test_a_faulty_request_is_not_kept_for_the_next_daemon(self):
        restarts = asyncio.Queue()
        async with Flagfall(BINARY, on_restart=restarts.put_nowait) as client:
            with self.assertRaises(RefusedError):
                await client.request({"adjudicate": {}, "deadlineMs": "soon"})
            with self.assertRaises(TypeError):
                await client.adjudicate({"fen": object()})
            os.kill(client.pid, signal.SIGKILL)
            self.assertEqual((await restarts.get()).pending, 0)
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

    async def test_fails_to_start_with_the_daemons_own_message(self):
        for flags, words in [(["--rules", "nonsense"], "nonsense"), (["--log", "/"], "directory")]:
            with self.assertRaisesRegex(StartError, f"status 2: .*{words}"):
                await Flagfall(BINARY, flags, timeout=60).start()

    async def test_fails_only_the_requests_that_kill_the_daemon(self):
        fens = list(CASES) * 10
        poisoned = {0, 7, 29}
        async with Flagfall(str(HERE / "fragile_daemon.py"), timeout=60) as client:
            calls = [
                client.adjudicate({"id": "poison" if index in poisoned else "", "fen": fen})
                for index, fen in enumerate(fens)
            ]
            for index, outcome in enumerate(await asyncio.gather(*calls, return_exceptions=True)):
                if index in poisoned:
                    self.assertIsInstance(outcome, CrashError)
                    self.assertIn("signal 9: choked", str(outcome))
                else:
                    self.assertEqual(outcome["result"], CASES[fens[index]])
            self.assertEqual((await client.adjudicate({}))["result"], "0-1")

    async def test_outlasts_a_restart_that_cannot_spawn_and_a_callback_that_raises(self):
        restarts = asyncio.Queue()

        def on_restart(restart):
            restarts.put_nowait(restart)
            raise ValueError("the host's own bug")

        with tempfile.TemporaryDirectory() as folder, self.assertLogs("flagfall"):
            link = Path(folder, "flagfall")
            link.symlink_to(BINARY)
            async with Flagfall(str(link), timeout=60, on_restart=on_restart) as client:
                link.unlink()
                os.kill(client.pid, signal.SIGKILL)
                call = asyncio.create_task(client.adjudicate({}))
                self.assertEqual((await restarts.get()).reason, "flagfall was killed by signal 9")
                second = await restarts.get()
                self.assertIn("could not be run", second.reason)
                self.assertEqual(second.pending, 1)
                link.symlink_to(BINARY)
                self.assertEqual((await call)["result"], "0-1")

    async def test_does_not_blame_the_daemon_for_a_stalled_loop(self):
        async with Flagfall(BINARY, timeout=1) as client:
            pid = client.pid
            subprocess.run([HERE / "stop", str(pid)], check=True)
            call = asyncio.create_task(outcome_of(client.info()))
            await asyncio.sleep(0)
            time.sleep(1.1)
            await asyncio.sleep(0.1)  # For the client to look at its clock.
            self.assertFalse(call.done())
            self.assertEqual(client.pid, pid)
            os.kill(pid, signal.SIGCONT)

    async def test_passes_on_what_a_later_release_says(self):
        responses = json.loads((HERE / "future_responses.json").read_text())
        error = responses.pop("error")["error"]
        async with Flagfall(str(HERE / "future_daemon.py"), timeout=60) as client:
            pid = client.pid
            with self.assertRaisesRegex(RefusedError, error["message"]) as refusal:
                await client.adjudicate({"id": "error"})
            self.assertEqual(refusal.exception.code, error["code"])
            for name, expected in responses.items():
                response = await client.request({"game": {"id": name}})
                self.assertEqual(response, {**expected, "id": response["id"]})
            self.assertEqual(client.pid, pid)

    async def test_sends_the_games_own_id_to_the_log(self):
        with tempfile.NamedTemporaryFile() as log:
            async with Flagfall(BINARY, ["--log", log.name], timeout=60) as client:
                await client.adjudicate({"id": "round 7"})
            self.assertEqual(json.load(log)["request"]["game"]["id"], "round 7")


if __name__ == "__main__":
    unittest.main()
