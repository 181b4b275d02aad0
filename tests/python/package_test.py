"""The package as its users meet it, with python-chess, pandas, Polars and pyarrow."""

import asyncio
import datetime
import os
import pickle
import random
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import chess.variant
import flagfall
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"
HORDE = "8/8/8/8/4N3/B7/8/k1B5 b"
SAMPLE = Path(__file__).parent.parent / "data" / "sample.pgn"
COMMAND = Path(sys.executable).with_name("flagfall")


class EngineTest(unittest.TestCase):
    def test_with_no_options_it_is_exact_and_checked(self):
        engine = pickle.loads(pickle.dumps(flagfall.Engine()))
        wall = engine.request({"game": {"fen": WALL}, "adjudicate": {}})["ruling"]
        self.assertEqual((wall["result"], wall["analysis"]["verified"]), ("1/2-1/2", True))
        horde = engine.request({"game": {"fen": HORDE, "variant": "horde"}, "adjudicate": {}})
        self.assertEqual(horde["ruling"]["result"], "1-0")

    def test_it_keeps_its_book_when_pickled(self):
        engine = pickle.loads(pickle.dumps(flagfall.Engine(rules="lichess")))
        self.assertEqual(
            engine.request({"game": {"fen": WALL}, "adjudicate": {}})["ruling"]["result"], "0-1"
        )

    def test_faults_are_named(self):
        with self.assertRaisesRegex(ValueError, "options.rules"):
            flagfall.Engine(rules="ecf")
        with flagfall.Engine() as engine:
            response = engine.request({"game": {"fen": "8"}, "adjudicate": {}})
        self.assertIn("game.fen", response["error"]["message"])
        with self.assertRaisesRegex(ValueError, "closed"):
            engine.request({"info": {}})

    def test_another_thread_runs_during_a_search_and_can_cancel_it(self):
        fen = "B2b4/8/8/4k2B/1p1p1p1p/1PpP1P1P/K1P5/RB4b1 b"
        request = {"game": {"fen": fen}, "analyze": {"winner": "COLOR_WHITE"}}
        engine, responses = flagfall.Engine(), []
        search = threading.Thread(target=lambda: responses.append(engine.request(request)))
        search.start()
        while search.is_alive():
            engine.cancel()
        self.assertTrue(responses[0]["analysis"]["cutShort"])

    def test_the_client_finds_the_packaged_command(self):
        async def rule():
            async with flagfall.Flagfall() as client:
                return await client.adjudicate({"fen": WALL})

        self.assertEqual(asyncio.run(rule())["result"], "1/2-1/2")


class PositionTest(unittest.TestCase):
    def test_a_board_of_any_variant_is_read_as_its_fen_and_its_moves_are(self):
        chance, verdicts = random.Random(1), set()
        kinds = [
            kind
            for kind in chess.variant.VARIANTS
            if kind.uci_variant not in ("suicide", "giveaway")
        ]
        for board in [kind() for kind in kinds * 3] + [chess.Board.from_chess960_pos(7)]:
            while not board.is_game_over() and board.ply() < 300:
                board.push(chance.choice(list(board.legal_moves)))
                if board.ply() % 40 and not board.is_game_over():
                    continue
                for side in chess.COLORS:
                    analysis = flagfall.analyze(board, side, max_nodes=3000)
                    verdicts.add(analysis.verdict)
                    dead = flagfall.cannot_win(board, side, max_nodes=3000)
                    self.assertEqual(dead, analysis.verdict == "unwinnable", board.fen())
                    won = board.copy()
                    for move in analysis.line:
                        won.push_uci(move)
                    if analysis.verdict == "winnable":
                        self.assertEqual(won.outcome().winner, side)
        self.assertLessEqual({"winnable", "unwinnable"}, verdicts)

    def test_rights_and_counts_are_not_lost_on_the_way(self):
        for board, side in [
            (chess.variant.HordeBoard("7k/8/8/p7/Pp6/8/8/8 b - a3"), chess.BLACK),
            (chess.Board("7k/8/8/8/8/4p2p/6pP/6KR w H", chess960=True), chess.WHITE),
            (chess.variant.CrazyhouseBoard("7k/6pP/6P1/8/8/8/8/K7[N] b"), chess.WHITE),
        ]:
            self.assertEqual(
                flagfall.cannot_win(board, side),
                flagfall.analyze(board, side).verdict == "unwinnable",
            )
        self.assertFalse(flagfall.cannot_win("4k3/p7/8/8/8/8/8/R3K3 w - - 0 1 +2+0", "w"))

    def test_repetitions_count_and_a_board_changed_by_hand_is_taken_as_it_stands(self):
        board = chess.Board()
        for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 4:
            board.push_san(move)
        self.assertEqual(flagfall.adjudicate(board, "move", "fide").cause, "repetition")
        board.turn = chess.BLACK
        self.assertEqual(flagfall.adjudicate(board).winner, "white")

    def test_a_bad_argument_is_named(self):
        for name, call in [
            ("position", lambda: flagfall.cannot_win(None, "white")),
            ("position", lambda: flagfall.adjudicate("")),
            ("position", lambda: flagfall.cannot_win(chess.Board(None), "white")),
            ("side", lambda: flagfall.analyze(WALL, 1)),
            ("variant", lambda: flagfall.cannot_win(chess.variant.SuicideBoard(), "white")),
            ("event", lambda: flagfall.adjudicate(WALL, event="mate")),
            ("rules", lambda: flagfall.adjudicate(HORDE, rules="uscf", variant="horde")),
        ]:
            with self.assertRaisesRegex((ValueError, TypeError), f"^{name}: "):
                call()

    def test_a_result_draws_its_evidence(self):
        self.assertEqual(flagfall.adjudicate(WALL)._repr_html_().count('stroke="#c22"'), 8)

    def test_a_child_can_ask_whatever_other_threads_were_doing(self):
        over = threading.Event()

        def keep_asking():
            while not over.is_set():
                flagfall.Engine().request({"game": {"fen": WALL}, "adjudicate": {}})

        with ThreadPoolExecutor(2) as pool:
            askers = [pool.submit(keep_asking) for _ in range(2)]
            statuses = []
            for _ in range(20):
                if (child := os.fork()) == 0:
                    os._exit(flagfall.adjudicate(WALL).result != "1/2-1/2")
                statuses.append(os.waitpid(child, 0)[1])
            over.set()
        self.assertEqual(statuses + [asker.result() or 0 for asker in askers], [0] * 22)


class ColumnTest(unittest.TestCase):
    def test_every_kind_of_column_gives_the_same(self):
        fens, sides = [WALL, HORDE, None, WALL] * 1500, [False, True, True, None] * 1500
        variants = ["standard", "horde", "standard", "standard"] * 1500
        expected = ["unwinnable", "winnable", None, None] * 1500
        for kind in [
            list,
            pa.array,
            pd.Series,
            pl.Series,
            lambda rows: pa.chunked_array([rows[:3], rows[3:]]),
        ]:
            self.assertEqual(
                flagfall.verdicts(*map(kind, (fens, sides, variants)), threads=2).to_pylist(),
                expected,
            )
        for categories in (
            pd.Series(variants, dtype="category"),
            pl.Series(variants, dtype=pl.Categorical),
        ):
            self.assertEqual(
                flagfall.verdicts(pa.array(fens)[1:], sides[1:], categories[1:]).to_pylist(),
                expected[1:],
            )
        self.assertEqual(flagfall.verdicts([], "white").to_pylist(), [])

    def test_a_bad_row_is_named_or_null(self):
        for fens, sides, fault in [
            ([WALL, "8/8"], "b", "position"),
            ([WALL, ""], "b", "position"),
            ([WALL, WALL.split()[0]], "b", "position: .* whose turn"),
            ([WALL, WALL], ["b", "red"], "side"),
        ]:
            with self.assertRaisesRegex(ValueError, f"^row 1: {fault}"):
                flagfall.verdicts(fens, sides)
            self.assertEqual(
                flagfall.verdicts(fens, sides, errors="null").to_pylist(), ["unwinnable", None]
            )
        with self.assertRaisesRegex(TypeError, "^sides"):
            flagfall.verdicts([WALL], [1])


class AuditTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rows = 40_000
        self.table = pa.table(
            {
                "Site": [f"https://lichess.org/{row % 30_000:08}" for row in range(rows)],
                "Result": ["1-0" if row % 10_000 == 1 else "0-1" for row in range(rows)],
                "UTCDate": [datetime.date(2026, 1, 2)] * rows,
                "UTCTime": [datetime.time(12)] * rows,
                "Termination": [
                    "Time forfeit" if row % 100 == 1 else "Normal" for row in range(rows)
                ],
                "FEN": ["4k3/7r/8/8/8/8/8/K7 b"] * rows,
                "movetext": [["Rh6", "Kb1"]] * rows,
            }
        )
        self.parquet = self.folder / "games.parquet"
        pq.write_table(self.table, self.parquet, row_group_size=7000)

    def test_a_table_gives_the_same_from_every_library_and_on_an_executor(self):
        single = flagfall.audit(self.table)
        self.assertIn("40,000 games, 400 timeouts: 3 unfair wins. Dropped: 1 repeat", single.totals)
        self.assertEqual(single.findings[1]["date"], "2026-01-02")
        with ThreadPoolExecutor(2) as pool:
            for table in (
                self.table.to_reader(),
                self.table.to_pandas(),
                pl.from_arrow(self.table),
            ):
                self.assertEqual(flagfall.audit(table, pool), single)
            files = [SAMPLE, self.parquet]
            self.assertEqual(flagfall.audit(files, pool), flagfall.audit(files))

    def test_the_findings_always_have_the_same_columns(self):
        none, some = flagfall.audit(self.table[:1]), flagfall.audit(SAMPLE, dead=True)
        self.assertEqual(pa.table(none).schema, some.to_arrow().schema)
        fields = {name for finding in some.findings for name in finding}
        self.assertEqual(
            fields - set(pa.table(some).column_names),
            {"flagfallFinding", "analysis", "otherAnalysis"},
        )

    def test_what_cannot_be_read_is_raised(self):
        with self.assertRaisesRegex(
            flagfall.IncompleteAuditError, "typo.pgn: cannot open"
        ) as caught:
            flagfall.audit([SAMPLE, "typo.pgn"])
        self.assertEqual(len(caught.exception.audit.findings), 3)
        with self.assertRaisesRegex(ValueError, "--column result="):
            flagfall.audit(self.table.drop_columns("Result"))
        with self.assertRaisesRegex(ValueError, "--colour"):
            flagfall.audit(SAMPLE, colour=True)

    def test_the_command_reads_parquet_and_never_replaces_it(self):
        (self.folder / "README.md").write_text("Our games")
        report = subprocess.run(
            [COMMAND, "audit", "--dead", self.folder], capture_output=True, text=True, check=True
        )
        self.assertIn("games.parquet, game 10002: unfair win", report.stdout)
        slip = subprocess.run(
            [COMMAND, "audit", self.parquet, "-o", self.parquet, "--force"], capture_output=True
        )
        self.assertEqual((slip.returncode, pq.read_table(self.parquet).num_rows), (2, 40_000))


unittest.main()
