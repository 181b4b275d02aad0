"""`audit` and `merge` as operators run them. $FLAGFALL is the binary."""

import json
import os
import pathlib
import pty
import signal
import subprocess
import tempfile
import time
import unittest

FLAGFALL = os.environ["FLAGFALL"]
SAMPLE = (pathlib.Path(__file__).parent.parent / "data" / "sample.pgn").read_bytes()
COPIES = 3000


def run(*command, **options):
    return subprocess.run(command, capture_output=True, check=True, **options).stdout


class CommandsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)
        pathlib.Path("games.zst").write_bytes(run("pzstd", "-1", "-qc", input=SAMPLE * COPIES))
        pathlib.Path("games.bz2").write_bytes(run("bzip2", input=SAMPLE) * 50)
        cls.audit = [FLAGFALL, "audit", "games.zst", "games.bz2", "--format", "jsonl"]
        cls.findings = run(*cls.audit, "--summary", "single.json")
        cls.summary = json.loads(pathlib.Path("single.json").read_text())

    def assert_same_as_single_run(self, findings, summary_path):
        self.assertEqual(findings.count(b"\n"), 3 * (COPIES + 50))
        self.assertTrue(findings == self.findings)
        self.assertEqual(json.loads(pathlib.Path(summary_path).read_text()), self.summary)

    def test_shards_under_gnu_parallel_merge_into_a_single_run(self):
        os.mkdir("parts")
        shard = ["--shard", "{}/5", "--summary", "parts/{}.json", "--output", "parts/{}.jsonl"]
        run("parallel", "--quote", *self.audit, *shard, ":::", *"12345")
        merged = run(FLAGFALL, "merge", "parts", "--format", "jsonl", "--summary", "merged.json")
        self.assert_same_as_single_run(merged, "merged.json")

    def test_a_killed_audit_resumes(self):
        command = [*self.audit, "--checkpoint", "journal", "--summary", "resumed.json"]
        journal = pathlib.Path("journal")
        journal.touch()
        for _ in range(3):
            size = journal.stat().st_size
            # Nobody reads the pipe, so the audit cannot finish before it is killed.
            with subprocess.Popen(command, stdout=subprocess.PIPE) as audit:
                give_up = time.monotonic() + 2
                while journal.stat().st_size < size + 10_000 and time.monotonic() < give_up:
                    time.sleep(0.002)
                audit.kill()
            self.assertEqual(audit.returncode, -signal.SIGKILL)
        self.assert_same_as_single_run(run(*command), "resumed.json")

    def test_a_truncated_pipe_exits_with_2(self):
        packed = pathlib.Path("games.zst").read_bytes()[:-20]
        audit = subprocess.run([FLAGFALL, "audit", "-"], input=packed, capture_output=True)
        self.assertEqual(audit.returncode, 2)
        self.assertIn(b"-, game 3: unfair win", audit.stdout)
        self.assertIn(b"truncated at byte offset %d" % len(packed), audit.stderr)

    def test_progress_is_shown_on_a_terminal(self):
        screen, terminal = pty.openpty()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": terminal}
        with subprocess.Popen([FLAGFALL, "audit", "-"], **pipes) as audit:
            audit.stdin.write(SAMPLE * 400)  # More than a pipe holds, so the audit has begun.
            time.sleep(0.3)
            audit.communicate(SAMPLE * 400)
        os.close(terminal)
        self.assertRegex(os.read(screen, 4096).decode(), r"\r[\d,]+ games  [\d,]+/s")
        os.close(screen)

    def test_the_daemons_log_is_replayed(self):
        wall = {"fen": "8/3k2p1/8/p1p1p3/P1P1P1P1/8/4K3/8 b", "moves": ["g5"]}
        requests = [
            {"id": "lost", "game": wall, "adjudicate": {}},
            {"id": "drawn", "game": wall, "adjudicate": {"rules": "RULES_FIDE"}},
            {"id": "playing", "game": {}, "adjudicate": {"event": "EVENT_MOVE"}},
        ]
        lines = "".join(json.dumps(request) + "\n" for request in requests).encode()
        run(FLAGFALL, "serve", "--json", "--log", "log", input=lines)
        finding = json.loads(run(FLAGFALL, "audit", "log", "--format", "jsonl"))
        self.assertEqual(
            [finding[field] for field in ["site", "kind", "ruleCheck"]],
            ["lost", "KIND_UNFAIR_WIN", "RULE_CHECK_FOLLOWED"],
        )
