"""prove_antichess.py FLAGFALL: the two Antichess lemmas. White is the winner, and needs to have no
move or no piece.

The lemma of the untouchable bishop bounds each piece, and searches the bounds for a knot. That no
step leaves the bounds is shown for every step. The search is compared with cadical's answer.
"""

import itertools
import multiprocessing
import random

from circuit import Circuit, negation
from command import lines_from, placement_of
from mates import DIAGONAL, JUMPS, SQUARES, STRAIGHT, Board, around

STEPS = {"N": JUMPS, "B": DIAGONAL, "R": STRAIGHT, "Q": STRAIGHT + DIAGONAL}
STEPS["K"] = STEPS["Q"]
PAWN_CAPTURES = [(-1, 1), (1, 1)]


def is_light(square):
    return sum(square) % 2 == 1


def accepted(name, positions):
    claim = {"flagfallCertificate": 1, "variant": "antichess", "winner": "COLOR_WHITE"}
    certificates = [
        claim | {"fen": f"{placement_of(pieces)} {turn} - -", "materialRules": [name]}
        for pieces, turn in positions
    ]
    return [line.startswith("valid") for line in lines_from(["verify", "-"], certificates)]


def prove_knight_parity():
    def holds(white, black, turn):
        return (is_light(white) == is_light(black)) == (turn == "b")

    states = [(*pair, turn) for pair in itertools.permutations(SQUARES, 2) for turn in "wb"]
    positions = [({white: "N", black: "n"}, turn) for white, black, turn in states]
    assert accepted("antichess_knight_parity", positions) == [holds(*state) for state in states]
    for white, black, turn in (state for state in states if holds(*state)):
        if turn == "w":  # To take the last knight is to lose.
            after = [(to, black, "b") for to in around(white, JUMPS)]
        else:
            after = [(white, to, "w") for to in around(black, JUMPS)]
            assert white not in around(black, JUMPS), "White's knight can be taken"
        assert after and all(holds(*state) for state in after)
    print(f"antichess_knight_parity: proved on all {len(states)} positions")


def bounds_of(letter, start, captures, unmoved=()):
    """The squares and letters with which a piece may end up. `captures` are left to a pawn."""
    if start in unmoved:
        return {(start, letter)}
    if letter in "Bb":
        reached, fresh = set(), {start}
        while fresh:
            reached |= fresh
            fresh = {to for at in fresh for to in around(at, DIAGONAL)} - reached - set(unmoved)
        return {(at, letter) for at in reached}
    if letter != "P":
        return {(at, letter) for at in SQUARES}
    return set(itertools.product(SQUARES, STEPS)) | {
        ((file, rank), "P")
        for file, rank in SQUARES
        if rank < 7 and abs(file - start[0]) <= min(rank - start[1], captures)
    }


def can_leave_bounds(bounds=bounds_of):
    """A pawn can use no more than six captures, so this holds for any number of pieces."""
    steps = [
        ((letter, start, 0), (letter, to, 0))
        for start, letter in itertools.product(SQUARES, STEPS)
        for to in around(start, STEPS[letter])
    ]
    for start, left, step in itertools.product(SQUARES, range(7), [(0, 1), *PAWN_CAPTURES]):
        if 0 < start[1] < 7 and abs(step[0]) <= left:
            steps += [
                (("P", start, left), (new, to, left - abs(step[0])))
                for to in around(start, [step])
                for new in (STEPS if to[1] == 7 else "P")
            ]
    return any(not bounds(*after) <= bounds(*before) for before, after in steps)


def has_no_move(board):
    circuit, conditions = board.circuit, []
    for square in SQUARES:
        for letter, steps in STEPS.items():
            friends = [board.has(at, "KQRBNP") for at in around(square, steps)]
            conditions.append(circuit.implies(board.has(square, letter), circuit.all(friends)))
        stops = [board.occupied[at] for at in around(square, [(0, 1)])]
        stops += [negation(board.has(at, "b")) for at in around(square, PAWN_CAPTURES)]
        conditions.append(circuit.implies(board.has(square, "P"), circuit.all(stops)))
    return circuit.all(conditions)


def has_knot(pieces, may_stay, unmoved):
    """Black's bishops are on dark squares, so White's on light ones are never taken."""
    circuit, conditions, posts = Circuit(), [], []
    captures = list(pieces.values()).count("b") - 1
    for start, letter in pieces.items():
        bounds = bounds_of(letter, start, captures, unmoved)
        if start in may_stay and start not in unmoved:
            bounds.remove((start, "P"))
        wires = {post: circuit.unknown() for post in sorted(bounds)}
        _, is_there, is_twice = circuit.count(wires.values(), 2)
        survives = start in unmoved or (letter == "B" and is_light(start))
        conditions += [circuit.implies(survives, is_there), negation(is_twice)]
        posts += wires.items()
    placed = {}
    for square in SQUARES:
        here = [(post, wire) for post, wire in posts if post[0] == square]
        conditions.append(negation(circuit.count([wire for _, wire in here], 2)[2]))
        for post, wire in here:
            placed[post] = circuit.any([wire, placed.get(post, False)])
    board = Board(circuit, "antichess", None, placed)
    return circuit.can_be(circuit.all([*conditions, has_no_move(board)]))


def always_has_move(pieces):
    in_the_way = [at for at, letter in pieces.items() if letter == "P" and is_light(at)]
    return not any(
        has_knot(pieces, in_the_way, unmoved)
        for size in range(len(in_the_way) + 1)
        for unmoved in itertools.combinations(in_the_way, size)
    )


def random_bishops(dice):
    light = [at for at in SQUARES if is_light(at)]
    dark = [at for at in SQUARES if not is_light(at)]
    pieces = {
        (dice.randrange(8), dice.choice([1, 1, 3, 6])): "P" for _ in range(dice.randint(1, 2))
    }
    pieces[dice.choice(SQUARES[1:-1:8])] = dice.choice("BNRKP")
    pieces |= dict.fromkeys(dice.sample(dark, dice.randint(1, 2)), "b")
    return pieces | {dice.choice(light): "B"}


def prove_untouchable_bishop():
    assert not can_leave_bounds(), "a step leaves the bounds"
    assert can_leave_bounds(lambda letter, at, _: bounds_of(letter, at, 0)), "a capture went unseen"
    dice = random.Random(1)
    positions = [random_bishops(dice) for _ in range(60)]
    with multiprocessing.Pool() as pool:
        answers = pool.map(always_has_move, positions)
    checked = accepted("antichess_untouchable_bishop", [(each, "b") for each in positions])
    for pieces, answer, is_valid in zip(positions, answers, checked, strict=True):
        assert answer == is_valid, placement_of(pieces)
    assert 10 < sum(answers) < len(answers) - 10, "too few of either kind"
    print(f"antichess_untouchable_bishop: bounds proved, and {len(answers)} searches as cadical's")


if __name__ == "__main__":
    prove_knight_parity()
    prove_untouchable_bishop()
