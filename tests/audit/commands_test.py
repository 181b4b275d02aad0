"""`audit` and `merge` as operators run them. $FLAGFALL is the binary."""

import json
import os
import pathlib
import pty
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest

FLAGFALL = os.environ["FLAGFALL"]
SAMPLE = (pathlib.Path(__file__).parent.parent / "data" / "sample.pgn").read_bytes()
COPIES = 1500


def copies(first, count):
    """Each copy has a round of its own, or it would be dropped as a repeat."""
    return b"".join(
        SAMPLE.replace(b"[White ", b'[Round "%d"]\n[White ' % number)
        for number in range(first, first + count)
    )


def run(*command, **options):
    return subprocess.run(command, capture_output=True, check=True, **options).stdout


class CommandsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)
        pathlib.Path("games.zst").write_bytes(run("pzstd", "-1", "-qc", input=copies(0, COPIES)))
        streams = [run("bzip2", input=copies(COPIES + at, 1)) for at in range(50)]
        pathlib.Path("games.bz2").write_bytes(b"".join(streams))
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
        for lines in (1, 2, 3):
            # Nobody reads the pipe, so the audit cannot finish before it is killed.
            with subprocess.Popen(command, stdout=subprocess.PIPE) as audit:
                give_up = time.monotonic() + 60
                while journal.read_bytes().count(b"\n") < lines and time.monotonic() < give_up:
                    time.sleep(0.002)
                audit.kill()
            self.assertEqual(audit.returncode, -signal.SIGKILL)
        # Only a run that goes on from the journal can report this name.
        kept = journal.read_bytes() + b'{"fileNumber":1,"find'
        journal.write_bytes(kept.replace(b'"white":"White"', b'"white":"Saved"', 1))
        findings = run(*command)
        self.assertIn(b'"white":"Saved"', findings)
        findings = findings.replace(b'"white":"Saved"', b'"white":"White"')
        self.assert_same_as_single_run(findings, "resumed.json")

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
            {"id": "lost", "game": {**wall, "id": "table 7"}, "adjudicate": {}},
            {"id": "drawn", "game": wall, "adjudicate": {"rules": "RULES_FIDE"}},
            {"id": "playing", "game": {}, "adjudicate": {"event": "EVENT_MOVE"}},
        ]
        lines = "".join(json.dumps(request) + "\n" for request in requests).encode()
        run(FLAGFALL, "serve", "--json", "--rules", "lichess", "--log", "log", input=lines)
        finding = json.loads(run(FLAGFALL, "audit", "log", "--format", "jsonl"))
        self.assertEqual(
            [finding[field] for field in ["site", "gameId", "kind", "ruleCheck"]],
            ["table 7", "table 7", "KIND_UNFAIR_WIN", "RULE_CHECK_FOLLOWED"],
        )

    def test_standard_input_is_not_replaced(self):
        games = pathlib.Path("redirected.pgn")
        games.write_bytes(SAMPLE)
        with games.open() as stdin:
            command = [FLAGFALL, "audit", "-", "-o", games]
            audit = subprocess.run(command, stdin=stdin, capture_output=True)
        self.assertEqual(audit.returncode, 2)
        self.assertIn(b"both an input and an output", audit.stderr)
        self.assertEqual(games.read_bytes(), SAMPLE)

    def test_a_signal_leaves_no_draft(self):
        folder = pathlib.Path(tempfile.mkdtemp(dir="."))
        command = [FLAGFALL, "audit", "-", "-o", folder / "report", "--html", folder / "page"]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as audit:
            audit.stdin.write(SAMPLE * 400)  # More than a pipe holds, so the audit has begun.
            audit.stdin.flush()
            self.assertEqual(len(os.listdir(folder)), 2)
            audit.terminate()
            self.assertEqual(audit.wait(), -signal.SIGTERM)
        self.assertEqual(os.listdir(folder), [])

    def test_a_closed_pipe_exits_with_2(self):
        with subprocess.Popen(self.audit, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as audit:
            audit.stdout.close()
            self.assertIn(b"standard output: cannot write", audit.stderr.read())
        self.assertEqual(audit.returncode, 2)

    def test_a_limit_on_file_size_exits_with_2_and_leaves_nothing(self):
        folder = pathlib.Path(tempfile.mkdtemp(dir="."))
        audit = subprocess.run(
            [*self.audit, "-o", folder / "findings"],
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
        self.assertEqual(audit.returncode, 2)
        self.assertIn(b"File too large", audit.stderr)
        self.assertEqual(os.listdir(folder), [])

    def test_text_under_the_name_of_a_table_is_warned_of(self):
        def warning(*options):
            command = [FLAGFALL, "audit", "games.bz2", "-o", "findings.csv", *options]
            return subprocess.run(command, capture_output=True, check=True).stderr

        self.assertIn(b"written as text; you may want --format csv", warning())
        self.assertNotIn(b"warning", warning("--format", "text") + warning("--format", "csv"))

    def test_a_checkpoint_does_not_remember_a_refusal(self):
        folder = pathlib.Path(tempfile.mkdtemp(dir="."))
        games = folder / "games.pgn"
        games.write_bytes(SAMPLE)
        # Root may read anything, so it runs a copy of the program as somebody else.
        user = {"user": 65534} if os.geteuid() == 0 else {}
        pathlib.Path.cwd().chmod(0o755)
        folder.chmod(0o777)
        program = shutil.copy(FLAGFALL, folder)
        command = [program, "audit", games, "--checkpoint", folder / "journal"]
        games.chmod(0)
        refused = subprocess.run(command, capture_output=True, **user)
        self.assertIn(b"Permission denied", refused.stderr)
        games.chmod(0o644)
        self.assertIn(b"5 games, 4 timeouts: 3 unfair wins.", run(*command, **user))

    def test_many_threads_fit_into_a_limit_on_addresses(self):
        limit = (200 << 20, 200 << 20)
        findings = run(
            *[*self.audit, "--threads", "16", "--summary", "limited.json"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit),
        )
        self.assert_same_as_single_run(findings, "limited.json")
