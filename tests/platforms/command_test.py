"""command_test.py [LAUNCHER...] FLAGFALL: what differs between systems."""

import bz2
import contextlib
import gzip
import json
import lzma
import os
import pathlib
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile

COMMAND = [*sys.argv[1:-1], str(pathlib.Path(sys.argv[-1]).resolve())]
IS_WINDOWS = COMMAND[-1].endswith(".exe")
TESTS = pathlib.Path(__file__).resolve().parents[1]
WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"
REQUEST = json.dumps({"game": {"fen": WALL}, "adjudicate": {}}).encode() + b"\n"


def game(white="Ann"):
    return (
        f'[White "{white}"]\r\n[Result "0-1"]\r\n[Termination "Time forfeit"]\r\n'
        f'[FEN "{WALL} - - 0 40"]\r\n\r\n40. Kd1 {{\x1a}} Kd8 0-1\r\n\r\n'
    )


def run(*words, status=0, feed=b""):
    done = subprocess.run([*COMMAND, *words], input=feed, capture_output=True, timeout=120)
    assert done.returncode == status, (words, done.returncode, done.stderr)
    return done


def findings(*words, **options):
    output = run("audit", "--format", "jsonl", *words, **options).stdout
    assert b"\r" not in output
    return [json.loads(line) for line in output.splitlines()]


def write(name, content):
    path = pathlib.Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder)

    def serve(self, *flags):
        pipe = subprocess.PIPE
        daemon = subprocess.Popen(
            [*COMMAND, "serve", "--json", *flags], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
        )
        self.enterContext(daemon)
        self.addCleanup(daemon.kill)
        return daemon

    def ask(self, daemon):
        daemon.stdin.write(REQUEST)
        self.assertEqual(json.loads(daemon.stdout.readline())["ruling"]["result"], "1/2-1/2")

    def test_searches_as_on_every_other_system(self):
        signature = (TESTS / "search/signature.txt").read_text().strip()
        self.assertEqual(str(json.loads(run("bench", "--json").stdout)["signature"]), signature)

    def test_frames_hold_any_byte(self):
        awkward = b"\r\n\x1a\n"
        request = b"\x0a" + bytes([len(awkward)]) + awkward
        self.assertIn(request, run("serve", feed=bytes([len(request)]) + request).stdout)

    def test_names_and_arguments_outside_ascii(self):
        write("棋譜/Партия.pgn", game("Иван"))
        for path in ("棋譜", "棋譜/Партия.pgn"):
            (finding,) = findings(path, "--html", "отчёт.html")
            self.assertEqual((finding["file"], finding["white"]), ("棋譜/Партия.pgn", "Иван"))
        self.assertIn("Иван", pathlib.Path("отчёт.html").read_text("utf-8"))
        self.assertIn(
            "нет.pgn: cannot open: No such", run("audit", "нет.pgn", status=2).stderr.decode()
        )

    @unittest.skipUnless(IS_WINDOWS, "elsewhere the shell does it")
    def test_patterns(self):
        for name in ("b.pgn", "a.PGN", "c.pgn_old", ".d.pgn", "r1/e.pgn", "r2/f.pgn"):
            write(name, game(name))
        found = findings("*.pgn", "r?/*.pgn")
        self.assertEqual(
            [each["file"] for each in found], ["a.PGN", "b.pgn", "r1/e.pgn", "r2/f.pgn"]
        )
        self.assertIn(b"*.csv", run("audit", "*.csv", status=2).stderr)
        run("fix", "b.pgn", "-o", "?.pgn", "--force", status=2)
        self.assertEqual(pathlib.Path("a.PGN").read_bytes(), game("a.PGN").encode())

    def test_standard_input_may_be_a_file(self):
        for words, content in [(["serve", "--json"], REQUEST), (["audit", "-"], game())]:
            with write("input", content).open() as file:
                self.assertIn(b"1/2-1/2", subprocess.check_output([*COMMAND, *words], stdin=file))

    def test_containers_and_encodings(self):
        plain = game("Иван").encode()
        with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.pgn", plain)
        write("a.gz", gzip.compress(plain))
        write("a.bz2", bz2.compress(plain))
        write("a.xz", lzma.compress(plain))
        write("utf16.pgn", game("Иван").encode("utf-16"))
        write("cp1251.pgn", game("Иван").encode("cp1251"))
        write("sjis.pgn", game("Иван").encode("shift_jis"))
        for words in (
            ["a.zip"], ["a.gz"], ["a.bz2"], ["a.xz"], ["utf16.pgn"], ["-"],
            ["cp1251.pgn", "--encoding", "windows-1251"], ["sjis.pgn", "--encoding", "shift_jis"],
        ):  # fmt: skip
            self.assertEqual(
                [each["white"] for each in findings(*words, feed=plain)], ["Иван"], words
            )
        for name in ("b.pgn.gz", "b.pgn.bz2", "b.pgn.xz", "b.pgn.zst"):
            run("fix", "a.gz", "-o", name)
            self.assertEqual(findings(name, "--every-game")[0]["result"], "1/2-1/2", name)

    def test_replaces_a_file_whole_or_not_at_all(self):
        path = write("a.pgn", game())
        for other_name in ("a.pgn", "./a.pgn", "A.PGN" if IS_WINDOWS else "a.pgn"):
            self.assertIn(
                b"both an input",
                run("audit", "a.pgn", "-o", other_name, "--force", status=2).stderr,
            )
        self.assertEqual(path.read_bytes(), game().encode())
        run("fix", "--in-place", "a.pgn")
        self.assertIn(b'[Result "1/2-1/2"]\r\n', path.read_bytes())
        self.assertIn(b"{\x1a}", path.read_bytes())
        self.assertEqual(os.listdir(), ["a.pgn"])

    def test_two_outputs_never_share_a_file(self):
        write("a.pgn", game())
        ignores_case = IS_WINDOWS or os.path.exists("A.PGN")
        run(
            "fix",
            "a.pgn",
            "-o",
            "b.pgn",
            "--standings",
            "B.PGN",
            "--force",
            status=2 * ignores_case,
        )
        self.assertIn(b'[Result "1/2-1/2"]', pathlib.Path("b.pgn").read_bytes())

    def test_many_findings_wait_on_disk(self):
        write("a.pgn", "".join(game(f"Player {number}") for number in range(3000)))
        run(
            "audit",
            "a.pgn",
            "--format",
            "jsonl",
            "-o",
            "a.jsonl",
            "--summary",
            "a.json",
            "--html",
            "a.html",
        )
        self.assertIn("Player 2999", pathlib.Path("a.html").read_text("utf-8"))
        merged = run("merge", "a.json", "a.jsonl", "--format", "jsonl").stdout
        self.assertEqual(merged, pathlib.Path("a.jsonl").read_bytes())

    def test_a_checkpoint_takes_a_new_file(self):
        write("games/a.pgn", game())
        self.assertEqual(len(findings("games", "--checkpoint", "state")), 1)
        write("games/b.pgn", game("Bob"))
        for _ in range(2):
            self.assertEqual(
                [each["white"] for each in findings("games", "--checkpoint", "state")],
                ["Ann", "Bob"],
            )

    def test_a_child_that_fails(self):
        failed = run("check", "--against", "exit 3", status=2)
        self.assertIn(
            b"the child exited with status 3 without an answer", failed.stdout + failed.stderr
        )

    def test_two_daemons_share_a_log(self):
        daemons = [self.serve("--log", "log", "--metrics", f"{name}.prom") for name in "ab"]
        for daemon in daemons * 2:
            self.ask(daemon)
        for daemon in daemons:
            daemon.stdin.close()
            self.assertEqual(daemon.wait(60), 0)
        self.assertEqual(
            len([json.loads(line) for line in pathlib.Path("log").read_bytes().splitlines()]), 4
        )
        self.assertIn("flagfall_", pathlib.Path("a.prom").read_text())

    @unittest.skipUnless(IS_WINDOWS, "elsewhere SIGHUP does it")
    def test_a_renamed_log_is_begun_again(self):
        daemon = self.serve("--log", "log")
        self.ask(daemon)
        os.rename("log", "log.1")
        for _ in range(300):
            self.ask(daemon)
            if os.path.exists("log") and os.path.getsize("log") > 0:
                return
            time.sleep(0.2)
        self.fail("nothing came to the new log")

    def test_a_signal_lets_the_daemon_finish(self):
        if os.name == "nt":
            self.skipTest("Ctrl+C would reach the whole console")
        daemon = self.serve()
        self.ask(daemon)
        daemon.stdin.write(REQUEST)
        daemon.send_signal(2)  # Wine passes it on as Ctrl+C.
        self.assertIn(b"1/2-1/2", daemon.stdout.readline())
        # Wine cannot cancel a read from a Unix pipe, so blank lines end it.
        with contextlib.suppress(BrokenPipeError):
            for _ in range(600 * IS_WINDOWS):
                daemon.stdin.write(b"\n")
                time.sleep(0.1)
        self.assertEqual(daemon.wait(60), 0)


unittest.main(argv=sys.argv[:1])
