"""The installed wheel, in the Python of its own platform."""

import asyncio
import pathlib
import subprocess
import sys
import sysconfig
import tempfile
import unittest

import flagfall

WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"
COMMAND = pathlib.Path(sysconfig.get_path("scripts"), "flagfall")
ADAPTER = "import sys\nfor line in sys.stdin:\n    print({!r}, flush=True)\n"


class WheelTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(prefix="ход ")))

    def check_against(self, source, *options):
        adapter = self.folder / "adapter.py"
        adapter.write_text(source)
        against = f'"{sys.executable}" "{adapter}"'
        done = subprocess.run(
            [COMMAND, "check", "--against", against, *options],
            input=b"",
            capture_output=True,
            timeout=300,
        )
        return done.returncode, (done.stdout + done.stderr).decode()

    def test_rules_in_process(self):
        self.assertTrue(flagfall.analyze(WALL, "black").verified)
        self.assertEqual(
            flagfall.adjudicate("8/8/8/8/4N3/B7/8/k1B5 b", variant="horde").result, "1-0"
        )

    def test_rules_through_the_client(self):
        async def rule():
            async with flagfall.Flagfall() as client:
                return await asyncio.gather(*(client.adjudicate({"fen": WALL}) for _ in range(500)))

        self.assertEqual({ruling["result"] for ruling in asyncio.run(rule())}, {"1/2-1/2"})

    def test_audits(self):
        games = self.folder / "棋譜.pgn"
        games.write_text(
            f'[White "Иван"]\n[Termination "Time forfeit"]\n[FEN "{WALL}"]\n\n0-1\n', "utf-8"
        )
        self.assertEqual(
            [each["white"] for each in flagfall.audit(games, progress=True).findings], ["Иван"]
        )

    def test_checks_a_rule(self):
        status, output = self.check_against(ADAPTER.format("winnable"), "--count", "500")
        self.assertEqual(status, 0, output)
        status, output = self.check_against(
            ADAPTER.format("unwinnable"), "--count", "50", "--variant", "standard"
        )
        self.assertEqual(status, 1, output)
        self.assertIn("false draw", output)

    def test_ends_a_child_that_hangs(self):
        status, output = self.check_against("import time\ntime.sleep(600)\n", "--timeout", "1")
        self.assertEqual(status, 2, output)
        self.assertIn("no answer within 1 s", output)


unittest.main()
