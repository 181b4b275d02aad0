#!/usr/bin/env python3
"""outputs_test.py FLAGFALL: names each kind of file as each output of each command.

Only an empty file, or one that some release wrote for that output, may change.
"""

import gzip
import io
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import zipfile

FLAGFALL = pathlib.Path(sys.argv[1]).resolve()
RELEASED = pathlib.Path("tests/released").resolve()
GAMES = pathlib.Path("tests/data/sample.pgn").resolve()
NEVER_DRAWS = os.environ.get("NEVER_DRAWS", "while read -r _; do echo winnable; done")
REQUEST = b'{"adjudicate":{}}\n'
AUDIT = ["audit", GAMES]
MERGE = ["merge", RELEASED / "0.2.0/summary.json", RELEASED / "0.2.0/findings.jsonl"]
FINDINGS = ["findings.txt", "findings.jsonl", "findings.csv"]

# Each output: what it is for, the command that takes the file as its last word, and the samples.
OUTPUTS = [
    *[
        output
        for run in (AUDIT, MERGE)
        for output in [
            ("findings", [*run, "-o"], FINDINGS),
            ("findings", [*run, "--format", "csv", "-o"], FINDINGS),
            ("findings", [*run, "--format", "jsonl", "-o"], FINDINGS),
            ("summary", [*run, "--summary"], ["summary.json"]),
            ("html", [*run, "--html"], ["report-head.html"]),
            ("players", [*run, "--players"], ["players.csv"]),
            ("ledger", [*run, "--ledger"], []),
        ]
    ],
    ("checkpoint", [*AUDIT, "--checkpoint"], []),
    ("corrected", ["fix", GAMES, "-o"], []),
    ("standings", ["fix", GAMES, "--standings"], []),
    ("junit", ["check", GAMES, "--junit"], ["junit.xml"]),
    ("baseline", ["check", "--against", NEVER_DRAWS, "--count", "20", "--save"], ["baseline.tsv"]),
    ("log", ["serve", "--json", "--log"], ["log.jsonl"]),
    ("metrics", ["serve", "--json", "--metrics"], ["metrics.prom"]),
]


def run(command, *more):
    return subprocess.run([FLAGFALL, *command, *more], input=REQUEST, capture_output=True)


def foreign_files():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("README", "Our games")
        members.write(GAMES, "games.pgn")
    return [
        GAMES.read_bytes(),
        gzip.compress(GAMES.read_bytes()),
        archive.getvalue(),
        b"#!/bin/sh\necho winnable\n",
        b"Notes on round 3\n",
        b"<!doctype html>\n<title>Our club</title>\n",
        b'{"name": "club"}\n',
        b"player,points\nann,3\n",
        b"standard\t8/8/8/8/8/1k6/8/K7 w\twhite\tunwinnable\n",
    ]


def main(path):
    written = {}
    for purpose, command, _ in OUTPUTS:
        path.write_bytes(b"")
        assert run(command, path).returncode < 2, command
        written.setdefault(purpose, set()).add(path.read_bytes())
    for purpose, command, samples in OUTPUTS:
        released = [file.read_bytes() for name in samples for file in RELEASED.glob(f"*/{name}")]
        for own in [*written[purpose], *released]:
            path.write_bytes(own)
            assert run(command, path).returncode < 2, (command, own[:80])
        others = [min(files) for other, files in written.items() if other != purpose]
        for foreign in foreign_files() + others:
            path.write_bytes(foreign)
            refusal = run(command, path)
            assert refusal.returncode == 2 and b"--force" in refusal.stderr, (refusal, foreign[:80])
            assert path.read_bytes() == foreign, (command, foreign[:80])
        path.write_bytes(b"Notes\n")
        assert run(command, path, "--force").returncode < 2, command
        assert path.read_bytes() != b"Notes\n", command

    shutil.copyfile(GAMES, path)
    for command in (
        ["audit", path, "-o"],
        ["fix", path, "-o"],
        ["check", "--against", path, "--save"],
    ):
        assert b"both an input and an output" in run(command, path, "--force").stderr, command
        assert path.read_bytes() == GAMES.read_bytes(), command


with tempfile.TemporaryDirectory() as folder:
    main(pathlib.Path(folder, "file"))
