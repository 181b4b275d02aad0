"""Audits the outside games and positions in a folder: archives.py FLAGFALL DATA."""

import csv
import gzip
import json
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

# The game, who was wronged, the correct result and the rating points lost.
UNFAIR_IN_2013 = [
    ("fn42iwjc", "qed", "0-1", 9),
    ("7lpk2m2w", "melo6204", "1/2-1/2", 8),
    ("wb0b2kyg", "isildur1", "1/2-1/2", 8),
    ("15vxs5am", "MssnGspl", "1/2-1/2", 67),
]
# Chess960 games of 2011 whose FEN tag is wrong.
UNREPLAYABLE = {"lichess-variants.pgn.gz": 4}


def audit(path, *options, may_refuse=False):
    with tempfile.TemporaryDirectory() as folder:
        summary = pathlib.Path(folder) / "summary.json"
        command = [sys.argv[1], "audit", path, "--format", "jsonl", "--summary", summary, *options]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0 and not may_refuse:
            sys.exit(f"{path}: status {done.returncode}: {done.stderr}")
        if done.returncode == 2:
            return None, done.stderr
        findings = [json.loads(line) for line in done.stdout.splitlines()]
        return findings, json.loads(summary.read_text())


def expect(name, what, found, wanted):
    if found != wanted:
        sys.exit(f"{name}: {what}: found {found}, expected {wanted}")


def of_kind(kind, findings):
    return [each for each in findings if each["kind"] == f"KIND_{kind}"]


def rows_of(path):
    with path.open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


def check_counts(games):
    for row in rows_of(games / "counts.tsv"):
        name = row["file"]
        for effort in [[], ["--effort", "quick"]]:
            _, summary = audit(games / name, *effort)
            totals = summary["totals"]
            expect(name, "games", summary["games"], int(row["games"]))
            expect(name, "timeouts", summary["timeouts"], int(row["timeouts"]))
            expect(name, "unreadable", totals["unreadable"], UNREPLAYABLE.get(name, 0))
            expect(name, "undetermined", totals["undetermined"], 0)
            expect(name, "results against the site's rule", totals["ruleBroken"], 0)
        print(f"{name}: {summary['games']} games, {summary['timeouts']} timeouts, all decided")


def check_forms(forms):
    rows = rows_of(forms / "expected.tsv")
    for row in rows:
        name = row["file"]
        findings, summary = audit(forms / name, *row["flags"].split())
        expect(name, "games", summary["games"], int(row["games"]))
        expect(name, "unfair wins", len(of_kind("UNFAIR_WIN", findings)), int(row["unfair wins"]))
        expect(name, "results against the site's rule", summary["totals"]["ruleBroken"], 0)
        unreadable = len(of_kind("UNREADABLE", findings))
        expect(name, "games that cannot be judged", unreadable, int(name == "no-moves.pgn"))
    print(f"forms: all {len(rows)} as expected")


def check_misread(folder):
    rows = rows_of(folder / "expected.tsv")
    for row in rows:
        name, cause = row["file"], row["or refused, naming"]
        findings, said = audit(folder / name, may_refuse=cause != "-")
        if findings is None:
            cause = name if cause == "the file" else cause
            expect(name, f"'{cause}' in '{said}'", cause in said, True)
            continue
        expect(name, "games", str(said["games"]), row["games"])
        wronged = {each.get("wrongedColor", "COLOR_NOBODY")[6:].lower() for each in findings}
        expect(name, "who was wronged", wronged or {"none"}, {row["wronged"]})
    print(f"misread: all {len(rows)} as expected")


def check_fix(path):
    """Only the games with a wronged player change, and nothing is left to change."""
    unpacker = {".zst": "zstd", ".bz2": "bzip2"}.get(path.suffix, "gzip")
    wronged = [each for each in audit(path)[0] if "wrongedColor" in each]
    with tempfile.TemporaryDirectory() as folder:
        fixed, again = pathlib.Path(folder, "fixed.pgn"), pathlib.Path(folder, "again.pgn")
        for source, target in [(path, fixed), (fixed, again)]:
            command = [sys.argv[1], "fix", source, "-o", target]
            subprocess.run(command, capture_output=True, check=True)
        before, after = (
            re.split(rb"(?m)^(?=\[Event )", text)
            for text in [subprocess.check_output([unpacker, "-dcf", path]), fixed.read_bytes()]
        )
        changed = sum(old != new for old, new in zip(before, after, strict=True))
        expect(path.name, "games changed", changed, len(wronged))
        expect(path.name, "a second run is idle", again.read_bytes() == fixed.read_bytes(), True)
        left = [each for each in audit(fixed)[0] if "wrongedColor" in each]
        expect(path.name, "wrong results left", left, [])
    print(f"{path.name}: {changed} corrected")
    return changed


def check_january_2013(path):
    findings, _ = audit(path, "--dead")
    unfair = [
        (each["site"][-8:], each["wronged"], each["correctResult"], each["ratingLost"])
        for each in of_kind("UNFAIR_WIN", findings)
    ]
    expect(path.name, "unfair wins", unfair, UNFAIR_IN_2013)
    dead = of_kind("PLAYED_ON", findings)
    lengths = [each["plies"] - each["deadAfterPly"] for each in dead]
    expect(path.name, "games played on, and for one ply", (len(dead), lengths.count(1)), (28, 22))
    longest = (dead[0]["site"][-8:], dead[0]["deadAfterPly"], lengths[0])
    expect(path.name, "the longest played on", longest, ("6lfjbgum", 98, 101))
    with tempfile.NamedTemporaryFile() as copy:
        shutil.copy(path, copy.name)
        twice = of_kind("UNFAIR_WIN", audit(path, copy.name)[0])
    expect(path.name, "unfair wins when it is given twice", len(twice), 4)
    print(f"{path.name}: 4 unfair wins, 28 games played on")


def check_odd_files(folder):
    for path in sorted(folder.iterdir()):
        findings, summary = audit(path)
        expect(path.name, "some games", summary["games"] > 0, True)
        # Some of the other games are broken on purpose.
        timeouts = [each for each in findings if each.get("ending") != "GAME_END_UNKNOWN"]
        expect(path.name, "unreadable timeouts", of_kind("UNREADABLE", timeouts), [])


def check_positions_as_games(path):
    """Each position in which a side cannot win, as a game that this side won on time."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    games = [
        f'[Variant "{variant}"]\n[FEN "{fen}"]\n[Termination "Time forfeit"]\n\n'
        + ("1-0" if side == "white" else "0-1")
        for variant, fen, side, label, *_ in rows
        if label == "unwinnable"
    ]
    with tempfile.NamedTemporaryFile("w") as pgn:
        print(*games, sep="\n\n", file=pgn, flush=True)
        findings, _ = audit(pgn.name)
    expect(path.name, "unfair wins", len(of_kind("UNFAIR_WIN", findings)), len(games))
    print(f"{path.name}: all {len(games)} unwinnable rows found")


def main():
    data = pathlib.Path(sys.argv[2])
    check_counts(data / "games")
    check_forms(data / "games/forms")
    check_january_2013(data / "games/lichess-2013-01.pgn.zst")
    check_odd_files(data / "games/odd")
    check_misread(data / "games/misread")
    corrected = {path.name: check_fix(path) for path in sorted(data.glob("games/*.pgn*"))}
    expect("tcec.pgn.gz", "games corrected", corrected["tcec.pgn.gz"], 4)
    for name in ["unfair.tsv.gz", "reported.tsv"]:
        check_positions_as_games(data / "positions" / name)


if __name__ == "__main__":
    main()
