"""The Python package, as installed from the wheel."""

import asyncio
import threading
import unittest

import flagfall

WALL = {"fen": "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"}
LONG_SEARCH = {
    "game": {"fen": "B2b4/8/8/4k2B/1p1p1p1p/1PpP1P1P/K1P5/RB4b1 b"},
    "analyze": {"winner": "COLOR_WHITE"},
}


class WheelTest(unittest.TestCase):
    def test_engine_rules_under_its_book(self):
        for rules, result in (("lichess", "0-1"), ("fide", "1/2-1/2")):
            response = flagfall.Engine(rules=rules).request({"game": WALL, "adjudicate": {}})
            self.assertEqual(response["ruling"]["result"], result)

    def test_faults_are_named(self):
        with self.assertRaisesRegex(ValueError, "options.rules"):
            flagfall.Engine(rules="ecf")
        with flagfall.Engine() as engine:
            response = engine.request({"game": {"fen": "8"}, "adjudicate": {}})
        self.assertIn("game.fen", response["error"]["message"])
        with self.assertRaisesRegex(ValueError, "closed"):
            engine.request({"info": {}})

    def test_another_thread_runs_during_a_search_and_can_cancel_it(self):
        engine, responses = flagfall.Engine(), []
        search = threading.Thread(target=lambda: responses.append(engine.request(LONG_SEARCH)))
        search.start()
        while search.is_alive():
            engine.cancel()
        self.assertTrue(responses[0]["analysis"]["cutShort"])

    def test_client_finds_the_packaged_command(self):
        async def rule():
            async with flagfall.Flagfall(flags=["--rules", "fide"]) as client:
                return await client.adjudicate(WALL)

        self.assertEqual(asyncio.run(rule())["result"], "1/2-1/2")


unittest.main()
