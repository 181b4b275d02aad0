"""prove_material.py FLAGFALL [--quick]: proves the material lemmas for any number of pieces.

For each: no placement in its class is a mate, no move leaves the class, and each weakening of it
has a mate. The formulas are first compared with the C++ on random positions. --quick leaves out
Horde's mates.
"""

import functools
import json
import multiprocessing
import random
import sys

from circuit import Circuit
from command import lines_from, placement_of
from lemmas import LEMMAS, Census, within
from mates import SQUARES, Board, around

# Every class is closed under mirroring the files.
KING_SQUARES = sorted(
    (square for square in SQUARES if square[0] < 4), key=lambda at: (at[0], at[1] % 7)
)


def has_mate(key, weakening, king):
    variant, (lemma, weaker) = key[0], LEMMAS[key]
    circuit = Circuit()
    board, is_placement = Board.unknown(circuit, variant, king)
    in_class = (lemma if weakening is None else weaker[weakening])(board)
    return circuit.can_be(
        circuit.all([is_placement, in_class, board.could_follow_a_move(), board.may_be_win()])
    )


def has_mate_anywhere(key, weakening):
    return any(has_mate(key, weakening, king) for king in KING_SQUARES)


def can_leave(variant, lemma):
    circuit = Circuit()
    return circuit.can_be(Census(circuit).can_leave(variant, lemma))


def random_board(dice, variant):
    """Crowded around Black's king, and of few kinds, so that mates and lemmas both turn up."""
    king = dice.choice([(0, 0), (7, 7), (0, 7), (3, 7), (0, 4), dice.choice(SQUARES)])
    near = sorted({at for flight in around(king) for at in [flight, *around(flight)]} - {king})
    letters = dice.choices("QRBBNNPqqrbbnp", k=dice.randint(1, 4))
    pieces = {dice.choice(near): dice.choice(letters) for _ in range(dice.randint(1, 8))}
    pieces = {at: piece for at, piece in pieces.items() if piece not in "Pp" or 0 < at[1] < 7}
    if variant != "horde":
        pieces[dice.choice([*near, *(at for at in [(5, 2), (2, 5)] if at != king)])] = "K"
    fen = placement_of(pieces | {king: "k"})
    return f"{fen} b - -", Board(Circuit(), variant, king, dict.fromkeys(pieces.items(), True))


def compare_with_checker(variant):
    dice = random.Random(1)
    boards = dict(random_board(dice, variant) for _ in range(3000))
    question = {"event": "EVENT_MOVE", "rules": "RULES_FIDE", "effort": "EFFORT_MATERIAL"}
    requests = [
        {"id": fen, "game": {"variant": variant, "fen": fen}, "adjudicate": question}
        for fen in boards
    ]
    responses = map(json.loads, lines_from(["serve", "--json"], requests))
    causes = {each["id"]: each["ruling"]["cause"] for each in responses if "ruling" in each}
    mates = 0
    for fen, cause in causes.items():
        is_mate, is_exact = (
            cause == "CAUSE_CHECKMATE",
            variant != "atomic" or not set(fen.split()[0]) & set("qrbnp"),
        )
        mates += is_mate
        assert boards[fen].is_mate() == is_mate or not (is_mate or is_exact), f"{variant} {fen}"
    assert mates > 20, f"too few mates in {variant}"

    going_on = [
        fen for fen, cause in causes.items() if cause in ("CAUSE_NEXT_TURN", "CAUSE_DEAD_POSITION")
    ]
    claim = {"flagfallCertificate": 1, "variant": variant, "winner": "COLOR_WHITE"}

    def accepted_with(names):
        certificates = [claim | {"fen": fen, "materialRules": names} for fen in going_on]
        lines = lines_from(["verify", "-"], certificates)
        return {fen for fen, line in zip(going_on, lines, strict=True) if line.startswith("valid")}

    lemmas = {name: lemma for (of, name), (lemma, _) in LEMMAS.items() if of == variant}
    covered = accepted_with(list(lemmas))
    for name, lemma in lemmas.items():
        # A formula also holds with fewer pieces, which the checker leaves to another lemma.
        accepted, holds = accepted_with([name]), {fen for fen in going_on if lemma(boards[fen])}
        assert accepted and accepted <= holds <= covered, (name, accepted - holds, holds - covered)
    print(f"{variant}: as the C++ on {len(causes)} positions, {mates} of them mates")


def main():
    with multiprocessing.Pool() as pool:
        pool.map(compare_with_checker, sorted({variant for variant, _ in LEMMAS}))
        assert can_leave("standard", within("Np")), "a promotion went unseen"
        assert can_leave("atomic", within("Ll")), "a capture went unseen"
        assert can_leave("crazyhouse", within("n")), "a change of hands went unseen"
        for key, (lemma, weaker) in LEMMAS.items():
            assert not can_leave(key[0], lemma), f"a move leaves {key}"
            if key[0] == "horde" and "--quick" in sys.argv:
                continue
            assert not any(pool.map(functools.partial(has_mate, key, None), KING_SQUARES)), (
                f"{key} has a mate"
            )
            found = pool.map(functools.partial(has_mate_anywhere, key), range(len(weaker)))
            assert all(found), f"{key}: weakening {found.index(False)} has no mate"
            print(f"{key[0]} {key[1]}: proved, and {len(weaker)} weakenings refuted", flush=True)


if __name__ == "__main__":
    main()
