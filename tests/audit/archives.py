"""Audits the real archives in a folder: archives.py FLAGFALL FOLDER."""

import csv
import json
import pathlib
import subprocess
import sys
import tempfile

UNFAIR_IN_2013 = ["fn42iwjc", "7lpk2m2w", "wb0b2kyg", "15vxs5am"]
# Chess960 games of 2011 whose FEN tag is wrong.
UNREPLAYABLE = {"lichess-variants.pgn.gz": 4}


def audit(flagfall, path, *options):
    with tempfile.TemporaryDirectory() as folder:
        summary = pathlib.Path(folder) / "summary.json"
        command = [flagfall, "audit", path, "--format", "jsonl", "--summary", summary, *options]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        return [json.loads(line) for line in lines], json.loads(summary.read_text())


def expect(name, what, found, wanted):
    if found != wanted:
        sys.exit(f"{name}: {what}: found {found}, expected {wanted}")


def main():
    flagfall, folder = sys.argv[1], pathlib.Path(sys.argv[2])
    with (folder / "counts.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        name = row["file"]
        for effort in ["quick", "full"]:
            findings, summary = audit(flagfall, folder / name, "--effort", effort)
            totals = summary["totals"]
            expect(name, "games", summary["games"], int(row["games"]))
            expect(name, "timeouts", summary["timeouts"], int(row["timeouts"]))
            expect(name, "unreadable", totals["unreadable"], UNREPLAYABLE.get(name, 0))
            expect(name, f"undetermined at {effort} effort", totals["undetermined"], 0)
            expect(name, "results against the site's rule", totals["ruleBroken"], 0)
            if name == "lichess-2013-01.pgn.zst":
                unfair = [each["site"][-8:] for each in findings if each["reason"] != "helpmate"]
                expect(name, "unfair wins", unfair, UNFAIR_IN_2013)
        print(f"{name}: {summary['games']} games, {summary['timeouts']} timeouts, all decided")
    for path in sorted((folder / "odd").iterdir()):
        findings, summary = audit(flagfall, path)
        expect(path.name, "some games", summary["games"] > 0, True)
        unreadable = [each["explanation"] for each in findings if each["reason"] == "unreadable"]
        expect(path.name, "unreadable games", unreadable, [])


if __name__ == "__main__":
    main()
