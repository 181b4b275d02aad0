#!/usr/bin/env python3
"""Plants unsound changes in a copy of the prover, one at a time; the checker must catch each.

Run it from the project's root, with the names of some changes or none for all. Each costs a short
build and up to a minute of fuzzing. Plain search is switched off, so only the checker can object.
"""

import pathlib
import shutil
import subprocess
import sys
import tempfile
from typing import NamedTuple

TARGET = "tests/prover/soundness"


class Change(NamedTuple):
    name: str
    file: str  # Under adjudicator/.
    old: str
    new: str
    variant: str  # These two tell the fuzzer where to look.
    effort: str


REACH = "prover/proofs/reach.cc"
RELAXED = "prover/proofs/relaxed_search.cc"
CHANGES = [
    Change(
        "castling",
        REACH,
        "if (pos_.castling_files[Us]) AllowCastling<Us>();",
        "",
        "chess960",
        "blockade",
    ),
    Change("en-passant", REACH, "    AllowEnPassant();\n", "", "standard", "blockade"),
    Change(
        "touching-kings",
        REACH,
        " & ~KingSetAttacks(theirs.may_stand[kKing])",
        "",
        "atomic",
        "blockade",
    ),
    Change(
        "hill",
        "prover/proofs/blockade.cc",
        "& KingOfTheHill::kHill",
        "& KingOfTheHill::kHill & kDarkSquares",
        "kingOfTheHill",
        "blockade",
    ),
    Change(
        "losses",
        "prover/proofs/case_split.cc",
        "lost && InsufficientMaterial(poorer, winner) != MaterialRule::kNone",
        "lost",
        "horde",
        "blockade",
    ),
    Change(
        "filled-flights",
        "prover/proofs/mate_builder.cc",
        "Weigh(posts, Bit(to), ",
        "Weigh(posts, 0, ",
        "standard",
        "blockade",
    ),
    Change(
        "cloud-captures",
        RELAXED,
        "swarm.color == us || !prey",
        "swarm.color == us || !Several(prey)",
        "standard",
        "relaxed",
    ),
    Change(
        "lone-knight",
        "material/material.cc",
        "!blockers && !Several(own)",
        "!(blockers & ~pos.Men(kRook)) && !Several(own)",
        "standard",
        "quick",
    ),
    Change(
        "knots",
        "material/antichess_stalemate.cc",
        "captures < blockers_",
        "captures == 0",
        "antichess",
        "quick",
    ),
    Change(
        "forced-lines",
        "prover/proofs/forced_lines.cc",
        "GenerateMoves<V>(pos, moves);",
        "GenerateMoves<V>(AfterPassing(AfterPassing(pos)), moves);",
        "horde",
        "quick",
    ),
    Change(
        "move-limit",
        "prover/proofs/forced_lines.cc",
        "if (goal_.IsPastLimit(next)) {",
        "if (next.halfmove_clock + 1 == goal_.move_limit || goal_.IsPastLimit(next)) {",
        "standard",
        "quick",
    ),
    Change(
        "exhaustion",
        "prover/explorer.cc",
        "FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos)",
        "FollowsIrreversibleMove(pos) && (goal_.LacksMaterial(pos) || V::Checkers(pos, pos.turn))",
        "standard",
        "full",
    ),
]


def is_caught(change: Change, tree: pathlib.Path) -> bool:
    path = tree / "adjudicator" / change.file
    source = path.read_text()
    if source.count(change.old) != 1:
        sys.exit(f"{change.name}: {change.file} no longer has exactly one {change.old!r}")
    path.write_text(source.replace(change.old, change.new))
    subprocess.run(["bazel", "build", f"//{TARGET}"], cwd=tree, check=True, capture_output=True)
    path.write_text(source)
    fuzzer = [f"bazel-bin/{TARGET}/soundness", "fuzz", "--states", "0", "--proofs", "100000"]
    fuzzer += ["--variant", change.variant, "--effort", change.effort]
    lines = subprocess.run(fuzzer, cwd=tree, capture_output=True, text=True).stdout.splitlines()
    # A proof that is only too large to certify has not been shown to be wrong.
    rejected = [line for line in lines if line.startswith("rejected") and "ran out" not in line]
    print(f"{change.name}: {rejected[0] if rejected else 'NOT CAUGHT'}", flush=True)
    return bool(rejected)


def main() -> int:
    names = sys.argv[1:] or [change.name for change in CHANGES]
    by_name = {change.name: change for change in CHANGES}
    if unknown := set(names) - set(by_name):
        sys.exit(f"no change is called {min(unknown)}; there are {', '.join(by_name)}")
    with tempfile.TemporaryDirectory() as scratch:
        tree = pathlib.Path(scratch, "flagfall")
        shutil.copytree(".", tree, symlinks=True, ignore=shutil.ignore_patterns(".git", "bazel-*"))
        try:
            caught = sum(is_caught(by_name[name], tree) for name in names)
        except subprocess.CalledProcessError as failure:
            sys.exit(failure.stderr.decode())
        finally:
            subprocess.run(["bazel", "clean", "--expunge"], cwd=tree, capture_output=True)
    print(f"{caught} of {len(names)} were caught")
    return int(caught < len(names))


if __name__ == "__main__":
    sys.exit(main())
