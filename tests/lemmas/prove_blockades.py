"""prove_blockades.py FLAGFALL [--quick]: proves that no step leaves a closed blockade.

The formula is first compared with the checker, on the prover's certificates as they are and with a
square changed. Dropping any clause must give a counterexample. --quick proves some of the steps.
"""

import copy
import itertools
import json
import multiprocessing
import random
import re
import sys

from blockades import (
    BLACK,
    CASTLING_CLAUSES,
    CLAUSES,
    NOWHERE,
    ROLES,
    WHITE,
    Invariant,
    Piece,
    all_steps,
    can_break,
    can_castle_out,
)
from circuit import Circuit
from command import lines_from, placement_of
from mates import SQUARES

NOT_CLOSED = re.compile("can leave its range|can be taken")


def random_wall(dice):
    pieces = {(dice.randrange(8), 0): "K", (dice.randrange(8), 7): "k"}
    for file in dice.choice([(0, 2, 4, 6), (1, 3, 5, 7), (0, 3, 6), (1, 2, 4, 7)]):
        pieces |= {(file, 3): "P", (file, 4): "p"}
        if dice.random() < 0.3:
            pieces[file, dice.choice([1, 2])] = "P"
        if dice.random() < 0.3:
            pieces[file, dice.choice([5, 6])] = "p"
    pieces.setdefault((dice.randrange(8), dice.choice([1, 6])), dice.choice("BbPp"))
    return f"{placement_of(pieces)} w - -"


def squares_of(bits):
    return {(file, rank): bool(int(bits) >> (8 * rank + file) & 1) for file, rank in SQUARES}


def invariant_of(blockade):
    [claim] = blockade["invariants"]
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), blockade["fen"].split()[0]).split("/")
    ranges, pieces = iter(claim["ranges"]), []
    for index, letter in enumerate("".join(reversed(rows))):
        if letter == ".":
            continue
        role, is_frozen = (
            ROLES["pnbrqk".index(letter.lower())],
            bool(int(claim["frozen"]) >> index & 1),
        )
        given = {role: 1 << index} if is_frozen else next(ranges)
        sets = {each: squares_of(given.get(each, 0)) for each in ROLES}
        color, is_safe = (
            WHITE if letter.isupper() else BLACK,
            role == "king" or bool(int(claim.get("kept", 0)) >> index & 1),
        )
        pieces.append(
            Piece(color, squares_of(1 << index), sets, is_frozen, role == "pawn", is_safe, NOWHERE)
        )
    return Invariant(Circuit(), pieces)


def is_closed(blockade):
    invariant = invariant_of(blockade)
    return all(invariant.is_closed_for(piece) for piece in invariant.pieces)


def changed(dice, certificate):
    certificate = copy.deepcopy(certificate)
    ranges = dice.choice(certificate["blockades"][0]["invariants"][0]["ranges"])
    role = dice.choice(list(ranges))
    ranges[role] = str(int(ranges[role]) ^ 1 << dice.randrange(8, 56))
    return certificate


def compare_with_checker(pool):
    dice = random.Random(1)
    question = {"winner": "COLOR_WHITE", "effort": "EFFORT_QUICK", "certificate": True}
    requests = [
        {"id": str(n), "game": {"fen": random_wall(dice)}, "analyze": question} for n in range(150)
    ]
    responses = sorted(
        map(json.loads, lines_from(["serve", "--json"], requests)), key=lambda each: each["id"]
    )
    real = [each.get("analysis", {}).get("certificate", {}) for each in responses]
    real = [
        each
        for each in real
        if [len(one["invariants"]) for one in each.get("blockades", [])] == [1]
    ]
    certificates = real + [changed(dice, each) for each in real * 3]
    lines = lines_from(["verify", "-"], certificates)
    answers = pool.map(is_closed, [each["blockades"][0] for each in certificates])
    for certificate, line, answer in zip(certificates, lines, answers, strict=True):
        assert "starts outside" in line or answer != bool(NOT_CLOSED.search(line)), (
            certificate,
            line,
        )
    assert 20 < sum(answers) < len(answers) - 20, "too few of either kind"
    print(f"blockades: as the C++ on {len(answers)} certificates, {sum(answers)} of them closed")


def random_castling(dice):
    """A certificate with ranges that are merely random, and what the formula says of them."""
    king, rook, bishop = ((file, 0) for file in dice.sample(range(8), 3))
    pieces = {king: "K", rook: "R", bishop: "B", (dice.randrange(8), 1): "p"}
    pieces |= {(4, 6): "p", (4, 7): "k"}
    frozen, ranges = 0, []
    for file, rank in sorted(pieces, key=lambda at: at[::-1]):
        bit, role = 1 << 8 * rank + file, ROLES["pnbrqk".index(pieces[file, rank].lower())]
        if dice.random() < 0.3:
            frozen |= bit
        else:
            ranges.append({role: str(bit | dice.getrandbits(8))})
    fen = f"{placement_of(pieces)} w {'ABCDEFGH'[rook[0]]} -"
    blockade = {"fen": fen, "invariants": [{"frozen": str(frozen), "ranges": ranges}]}
    invariant = invariant_of(blockade)
    on = {at: next(p for p in invariant.pieces if p.start[at]) for at in (king, rook)}
    claim = {"flagfallCertificate": 1, "variant": "chess960", "winner": "COLOR_WHITE", "fen": fen}
    return claim | {"blockades": [blockade]}, invariant.castles_in_range(
        on[king], king, on[rook], rook
    )


def prove_castling():
    dice = random.Random(1)
    certificates, answers = zip(*(random_castling(dice) for _ in range(100)), strict=True)
    lines = lines_from(["verify", "-"], certificates)
    for certificate, line, answer in zip(certificates, lines, answers, strict=True):
        assert answer != ("can castle out of range" in line), (certificate, line)
    assert 20 < sum(answers) < len(answers) - 20, "too few of either kind"
    pairs = list(itertools.permutations([(file, 0) for file in range(8)], 2))
    assert not any(can_castle_out(Circuit(), *pair) for pair in pairs), "castling leaves a blockade"
    for clause in CASTLING_CLAUSES:
        assert can_castle_out(Circuit(), (4, 0), (7, 0), clause), f"'{clause}' is not needed"
    print(f"castling: as the C++ on {len(answers)} certificates, and proved in {len(pairs)} forms")


def breaks(step, without=None):
    return can_break(Circuit(), *step, without)


def main():
    steps = all_steps()[:: 11 if "--quick" in sys.argv else 1]
    with multiprocessing.Pool() as pool:
        compare_with_checker(pool)
        broken = pool.map(breaks, steps)
    assert not any(broken), f"{steps[broken.index(True)]} leaves a blockade"
    telling = [step for step in all_steps() if step[1] in [(3, 3), (3, 6)]]
    for clause in CLAUSES:
        assert any(breaks(step, clause) for step in telling), f"the clause '{clause}' is not needed"
    print(f"blockades: {len(steps)} steps proved, and {len(CLAUSES)} weakenings refuted")
    prove_castling()


if __name__ == "__main__":
    main()
