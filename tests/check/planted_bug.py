"""planted_bug.py BUG...: a child for `check --against` with a copy of the Horde table, and bugs.

The bug named "known" is Lichess's own.
"""

import functools
import pathlib
import re
import sys

TABLE = pathlib.Path(__file__).parents[2] / "adjudicator/material/horde/table.inc"

# Each replaces one row, given as White's men and Black's, by another or by none.
ROW_BUGS = {
    "queen-needs-no-rook": (("Q", "R"), ("Q", "N")),
    "one-shade-forgotten": (("Q", "DD"), None),
    "rook-needs-too-much": (("R", "RN"), ("R", "RRN")),
    "rook-needs-too-little": (("R", "RN"), ("R", "R")),
    "one-knight-row-lost": (("N", "RLD"), None),
    "bishop-pair-row-lost": (("LD", "QN"), None),
    "three-knights-need-help": (("NNN", ""), ("NNN", "Q")),
}
BUGS = [*ROW_BUGS, "black-never-promotes", "white-only-queens", "shades-ignored"]


def armies(fen: str) -> tuple[str, str]:
    squares = re.sub(r"\d", lambda empty: "." * int(empty[0]), fen.split()[0])
    men = ["", ""]
    for index, man in enumerate(squares):  # A slash between ranks keeps the shades alternating.
        if man.isalpha() and man != "k":
            men[man.islower()] += "LD"[index % 2] if man in "Bb" else man.upper()
    return "".join(sorted(men[0])), "".join(sorted(men[1]))


@functools.cache
def forms(have: str, need: str) -> bool:
    missing = sum(max(0, need.count(man) - have.count(man)) for man in set(need))
    return missing <= have.count("P")


def main(bugs: list[str]) -> None:
    rows = re.findall(r'\{"(\w*)", "(\w*)"', TABLE.read_text())
    if "known" in bugs:
        rows.remove(("LLN", ""))
        rows.remove(("DDN", ""))
    for old, new in (ROW_BUGS[bug] for bug in bugs if bug in ROW_BUGS):
        rows.remove(old)
        rows += [new] if new else []
    for question in sys.stdin:
        variant, fen, side = question.split("\t")
        if variant != "horde" or side != "white\n":
            print("skip", flush=True)
            continue
        white, black = armies(fen)
        if "black-never-promotes" in bugs:
            black = black.replace("P", "")
        if "white-only-queens" in bugs:
            white = white.replace("P", "Q")
        if "shades-ignored" in bugs:
            white, black = white.replace("D", "L"), black.replace("D", "L")
        wins = any(forms(white, row[0]) and forms(black, row[1]) for row in rows)
        print("winnable" if wins else "unwinnable", flush=True)


if __name__ == "__main__":
    if "--list" in sys.argv:
        print(*BUGS)
    else:
        main(sys.argv[1:])
