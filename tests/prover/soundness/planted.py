#!/usr/bin/env python3
"""Plants unsound changes in a copy of the source, one at a time; each must be caught.

Run it from the project's root, with the names of some changes or none for all. Each costs a short
build and up to a minute. Most go to the fuzzer, with plain search switched off, so that only the
checker can object. Those that seldom make a false proof go to the test of the step they break.
"""

import pathlib
import shutil
import subprocess
import sys
import tempfile
from typing import NamedTuple

FUZZER = "tests/prover/soundness/soundness"
TESTS = {
    "CheckerClouds": "tests/verifier/verifier_test",
    "KingSweep": "tests/search/search_test",
    "ProofSteps": "tests/prover/soundness/soundness_test",
    "RealMates": "tests/prover/prover_test",
}


class Change(NamedTuple):
    name: str
    file: str  # Under adjudicator/.
    old: str
    new: str
    variant: str = ""  # These two tell the fuzzer where to look.
    effort: str = ""
    test: str = ""  # Or else the GoogleTest suite that must fail.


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
        "prover/exhaustive_search.cc",
        "FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos)",
        "FollowsIrreversibleMove(pos) && (goal_.LacksMaterial(pos) || InCheck(pos))",
        "standard",
        "full",
    ),
    Change(
        "pawn-wall",
        REACH,
        "if (loose || pos.en_passant != kNoSquare || ",
        "if (loose || ",
        "standard",
        "quick",
    ),
    Change(
        "swept-shields",
        "prover/search/king_sweep.h",
        "legal &= Between(king, checker);",
        "legal &= Between(king, checker) & KingAttacks(king);",
        test="KingSweep",
    ),
    Change(
        "blast",
        REACH,
        "Drop(reach_.never_moves, KingSetAttacks(ours.may_capture_on) & ~pos_.Men(kPawn));",
        "",
        test="ProofSteps",
    ),
    Change(
        "edge-flights",
        "prover/proofs/mate_test.cc",
        "cover.AddBlocker(Anywhere(regions));",
        "cover.AddBlocker(Anywhere(regions) & kEdges);",
        test="RealMates",
    ),
    Change(
        "pins",
        "prover/proofs/mate_builder.cc",
        "if (board_.NonKingAttackers(king_, winner_, occupied) & ~Bit(move.to)) continue;",
        "",
        test="RealMates",
    ),
    Change(
        "discovered-checks",
        RELAXED,
        "kAllSquares : pos.Occupied() & ~next.Occupied());",
        "kAllSquares : 0);",
        test="RealMates",
    ),
    Change(
        "screens",
        "prover/proofs/cloud_mate.cc",
        "pos.Occupied() | cloud.Region());",
        "pos.Occupied() | (cloud.Region() & 0));",
        test="ProofSteps",
    ),
    *(
        Change(name, "verifier/cloud_step.cc", old, new, test="CheckerClouds")
        for name, old, new in [
            (
                "uncovered",
                "vacated |= known.Occupied() & ~next.Occupied();",
                "vacated |= move.from;",
            ),
            ("passer", "swarm.role ? 0 : Ahead(swarm.color, square);", "0;"),
            ("parting-kings", "(takes || move.role == kKing)", "takes"),
            (
                "blast-lines",
                "(takes || move.role == kKing)",
                "(takes ? move.role == kPawn : move.role == kKing)",
            ),
            (
                "swarm-checks",
                "(Between(king, post) & vacated)",
                "(Between(king, post) & vacated & kDark)",
            ),
        ]
    ),
]


def output_of(program: str, arguments: list[str], tree: pathlib.Path) -> list[str]:
    folder, name = program.rsplit("/", 1)
    subprocess.run(
        ["bazel", "build", f"//{folder}:{name}"], cwd=tree, check=True, capture_output=True
    )
    command = [f"bazel-bin/{program}", *arguments]
    return subprocess.run(command, cwd=tree, capture_output=True, text=True).stdout.splitlines()


def objections(change: Change, tree: pathlib.Path) -> list[str]:
    if change.test:
        lines = output_of(TESTS[change.test], [f"--gtest_filter={change.test}.*"], tree)
        return [line for line in lines if line.startswith("[  FAILED  ]")]
    arguments = ["fuzz", "--states", "0", "--proofs", "100000"]
    arguments += ["--variant", change.variant, "--effort", change.effort]
    # A proof that is only too large to certify has not been shown to be wrong, but ten of them end
    # the fuzzer's run.
    for seed in "12345":
        lines = output_of(FUZZER, [*arguments, "--seed", seed], tree)
        if found := [
            line for line in lines if line.startswith("rejected") and "ran out" not in line
        ]:
            break
    return found


def is_caught(change: Change, tree: pathlib.Path) -> bool:
    path = tree / "adjudicator" / change.file
    source = path.read_text()
    if source.count(change.old) != 1:
        sys.exit(f"{change.name}: {change.file} no longer has exactly one {change.old!r}")
    path.write_text(source.replace(change.old, change.new))
    found = objections(change, tree)
    path.write_text(source)
    print(f"{change.name}: {found[0] if found else 'NOT CAUGHT'}", flush=True)
    return bool(found)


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
