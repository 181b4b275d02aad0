"""The checker's test that a blockade is closed, in standard chess, and the proof that it suffices.

The proof follows one step of a White piece, and one Black piece. Sets of squares stand for all the
other pieces. A longer move is a row of steps, all but the last onto empty squares, and so a pawn
that is taken en passant stood on that square a step ago. Castling is a case of its own.
"""

from dataclasses import dataclass

from circuit import negation
from mates import DIAGONAL, JUMPS, SQUARES, STRAIGHT, around, ray

ROLES = ["pawn", "knight", "bishop", "rook", "queen", "king"]
PROMOTIONS = ROLES[1:5]
NOWHERE = dict.fromkeys(SQUARES, False)
WHITE, BLACK = 1, -1  # The way in which its pawns go.
CLAUSES = ["steps", "pushes", "captures", "promotions", "safety", "takes", "is taken", "returns"]
CASTLING_CLAUSES = ["king lands", "rook lands"]


def steps_of(role, color):
    both = STRAIGHT + DIAGONAL
    return dict(
        zip(ROLES, [[(1, color), (-1, color)], JUMPS, DIAGONAL, STRAIGHT, both, both], strict=True)
    )[role]


def castling(king, rook):
    """Where the two end up, and the squares that must be empty."""
    targets = [(6, 0), (5, 0)] if rook > king else [(2, 0), (3, 0)]
    first, *_, last = sorted([king, rook, *targets])
    return *targets, [
        at for at in [first, *ray(first, (1, 0), last[0] - first[0])] if at not in (king, rook)
    ]


@dataclass
class Piece:
    """Each set has a wire for each square."""

    color: int
    start: dict
    range: dict  # By role.
    is_frozen: object
    is_pawn: object
    is_safe: object  # A king, or a piece that is kept.
    passed: dict  # The square on which it can be taken en passant at the start.


class Invariant:
    """`rest(name)` is what the pieces that are not listed add to a set."""

    def __init__(self, circuit, pieces, rest=lambda name: NOWHERE, without=None):
        self.circuit, self.pieces, self.rest, self.without = circuit, pieces, rest, without
        self.frozen = self.union(
            rest("frozen"), *(self.only_if(p.is_frozen, p.start) for p in pieces)
        )
        self.guarded, self.attacked_by, self.prey_of = {}, {}, {}
        sides = {color: [p for p in pieces if p.color == color] for color in (WHITE, BLACK)}
        for color, side in sides.items():
            guards = [
                self.stepped(self.only_if(p.is_frozen, p.range[role]), steps_of(role, color))
                for p in side
                for role in ROLES
            ]
            self.guarded[color] = self.union(rest("guarded"), *guards)
        for color, side in sides.items():
            attacks = [self.attacks(piece, role) for piece in side for role in ROLES]
            self.attacked_by[color] = self.union(rest("attacked"), *attacks)
            self.prey_of[-color] = self.union(rest("prey"), *map(self.exposed, side))

    def union(self, *sets):
        return {at: self.circuit.any(each[at] for each in sets) for at in SQUARES}

    def common(self, first, *others, but=NOWHERE):
        return {
            at: self.circuit.all([first[at], negation(but[at]), *(each[at] for each in others)])
            for at in SQUARES
        }

    def only_if(self, wire, squares):
        return self.common(squares, dict.fromkeys(SQUARES, wire))

    def meet(self, *sets, but=NOWHERE):
        return self.circuit.any(self.common(*sets, but=but).values())

    def stepped(self, squares, steps):
        if all(wire is False for wire in squares.values()):
            return NOWHERE
        back = [(-x, -y) for x, y in steps]
        return {
            at: self.circuit.any(squares[start] for start in around(at, back)) for at in SQUARES
        }

    def ahead(self, squares, color):
        return {
            at: self.circuit.any(squares[start] for start in ray(at, (0, -color))) for at in SQUARES
        }

    def attacks(self, piece, role):
        barred = self.guarded[-piece.color] if role == "king" else NOWHERE
        return self.common(self.stepped(piece.range[role], steps_of(role, piece.color)), but=barred)

    def exposed(self, piece):
        return self.only_if(
            negation(piece.is_safe), self.union(piece.passed, *piece.range.values())
        )

    def pawn_captures(self, piece):
        return self.common(self.attacks(piece, "pawn"), self.prey_of[piece.color])

    def unless_dropped(self, clause, wire):
        return clause != self.without and wire

    def between(self, pawn, opponent):
        return self.common(
            self.ahead(pawn.start, pawn.color), self.ahead(opponent.start, opponent.color)
        )

    def is_inert(self, pawn):
        as_pawn = self.union(pawn.range["pawn"], pawn.passed)
        is_taken = self.meet(as_pawn, self.exposed(pawn), self.attacked_by[-pawn.color])
        takes = self.meet(self.pawn_captures(pawn))
        return self.circuit.none(
            [self.unless_dropped("takes", takes), self.unless_dropped("is taken", is_taken)]
        )

    def is_barrier(self, pawn, opponent):
        both_pawns = self.circuit.all(
            [pawn.is_pawn, opponent.is_pawn, pawn.color != opponent.color]
        )
        faces = both_pawns and self.circuit.all(
            [both_pawns, self.meet(self.ahead(pawn.start, pawn.color), opponent.start)]
        )
        if faces is False:
            return False
        returns = self.meet(self.pawn_captures(pawn), self.between(pawn, opponent))
        return self.circuit.all(
            [faces, self.is_inert(opponent), negation(self.unless_dropped("returns", returns))]
        )

    def is_closed_for(self, piece, other_barriers=NOWHERE):
        barriers = [
            self.only_if(self.is_barrier(piece, other), other.start) for other in self.pieces
        ]
        stops = self.union(self.frozen, other_barriers, *barriers)
        pushes = self.common(self.stepped(piece.range["pawn"], [(0, piece.color)]), but=stops)
        landings = self.union(
            self.only_if(self.without != "pushes", pushes),
            self.only_if(self.without != "captures", self.pawn_captures(piece)),
        )
        last_rank = {at: at[1] == (7 if piece.color == WHITE else 0) for at in SQUARES}
        faults = [self.meet(landings, but=self.union(last_rank, piece.range["pawn"]))]
        for role in PROMOTIONS:
            faults.append(
                self.unless_dropped(
                    "promotions", self.meet(landings, last_rank, but=piece.range[role])
                )
            )
        for role in ROLES[1:]:
            strays = self.meet(
                self.attacks(piece, role), but=self.union(self.frozen, piece.range[role])
            )
            faults.append(self.unless_dropped("steps", strays))
        is_taken = self.meet(self.exposed(piece), self.attacked_by[-piece.color])
        faults.append(self.unless_dropped("safety", self.circuit.all([piece.is_frozen, is_taken])))
        return self.circuit.none(faults)

    def castles_in_range(self, king, king_at, rook, rook_at):
        king_to, rook_to, path = castling(king_at, rook_at)
        strays = [
            self.unless_dropped("king lands", negation(king.range["king"][king_to])),
            self.unless_dropped("rook lands", negation(rook.range["rook"][rook_to])),
        ]
        obstacles = [self.guarded[BLACK][king_to], *(self.frozen[at] for at in path)]
        return self.circuit.any([*obstacles, self.circuit.none(strays)])

    def cannot_pass(self, pawn, pawn_at, opponent, opponent_at):
        """What holds throughout a game besides the ranges. A piece that is no pawn is nowhere."""
        stretch = self.union(pawn.start, self.between(pawn, opponent))
        still_ahead = self.meet(
            opponent_at, self.ahead(pawn_at, pawn.color), self.union(stretch, opponent.start)
        )
        applies = self.circuit.all([self.is_barrier(pawn, opponent), self.meet(pawn_at, stretch)])
        return self.circuit.implies(applies, still_ahead)


def unknown_set(circuit):
    return {at: circuit.unknown() for at in SQUARES}


def unknown_invariant(circuit, colors, without):
    pieces = [
        Piece(
            color,
            unknown_set(circuit),
            {each: unknown_set(circuit) for each in ROLES},
            *(circuit.unknown() for _ in range(3)),
            unknown_set(circuit),
        )
        for color in colors
    ]
    return Invariant(circuit, pieces, lambda _: unknown_set(circuit), without), *pieces


def can_castle_out(circuit, king_at, rook_at, without=None):
    """Castling takes nothing and moves no pawn, so only the two ranges can break."""
    blockade, king, rook = unknown_invariant(circuit, [WHITE, WHITE], without)
    king_to, rook_to, path = castling(king_at, rook_at)
    occupied, attacked = unknown_set(circuit), unknown_set(circuit)
    held = [
        blockade.castles_in_range(king, king_at, rook, rook_at),
        negation(blockade.meet(blockade.frozen, but=occupied)),
        negation(blockade.meet(blockade.guarded[BLACK], but=attacked)),
        # It is legal.
        circuit.none([attacked[king_to], *(occupied[at] for at in path)]),
    ]
    still_holds = circuit.all([king.range["king"][king_to], rook.range["rook"][rook_to]])
    return circuit.can_be(circuit.all([*held, negation(still_holds)]))


def can_break(circuit, role, start, step, without=None):
    """Whether a White piece's step from `start` can break what held before it."""
    [target] = around(start, [step])

    def at_most_one(wires):
        return negation(circuit.count(wires, 2)[2])

    blockade, mover, other = unknown_invariant(circuit, [WHITE, BLACK], without)
    other_at = unknown_set(circuit)  # As a pawn.
    before, after = (
        {at: role == "pawn" and at == square and at[1] < 7 for at in SQUARES}
        for square in (start, target)
    )
    is_push = role == "pawn" and step[0] == 0
    captures = not is_push and (role == "pawn" or circuit.unknown())
    here = NOWHERE | {target: True}
    # If a barrier is in the way, let the Black piece be that one.
    elsewhere = {at: at != target for at in SQUARES}

    held = [
        *(at_most_one(squares.values()) for squares in (mover.start, other.start, other_at)),
        mover.range[role][start],
        blockade.is_closed_for(mover, elsewhere),
        blockade.is_closed_for(other, dict.fromkeys(SQUARES, True)),
        blockade.cannot_pass(mover, before, other, other_at),
        blockade.cannot_pass(other, other_at, mover, before),
        # A pawn is never behind its start.
        role != "pawn"
        or circuit.any(wire for at, wire in mover.start.items() if at[1] <= start[1]),
        # The step is legal.
        role != "king" or negation(blockade.guarded[BLACK][target]),
    ]
    # The Black piece is taken, on a square of its range...
    taken_as_pawn = circuit.any([other.range["pawn"][target], other.passed[target]])
    takes_other = circuit.all([captures, blockade.exposed(other)[target]])
    wrongly_taken = circuit.any(
        [other.is_frozen, circuit.all([taken_as_pawn, blockade.is_inert(other)])]
    )
    # ...or it stays. By the first case, whatever else is taken was not frozen.
    leaves_other = [
        negation(other_at[target]),
        negation(blockade.frozen[target]),
        circuit.implies(captures, blockade.meet(here, blockade.prey_of[WHITE])),
    ]
    new_roles = PROMOTIONS if role == "pawn" and target[1] == 7 else [role]
    still_holds = [
        *(mover.range[each][target] for each in new_roles),
        blockade.cannot_pass(mover, after, other, other_at),
        blockade.cannot_pass(other, other_at, mover, after),
    ]
    breaks = [
        circuit.all([takes_other, wrongly_taken]),
        circuit.all([*leaves_other, negation(circuit.all(still_holds))]),
    ]
    return circuit.can_be(circuit.all([*held, circuit.any(breaks)]))


def all_steps():
    """Up to mirroring the files."""
    return [
        (role, start, step)
        for role in ROLES
        for start in SQUARES
        for step in steps_of(role, WHITE) + [(0, 1)] * (role == "pawn")
        if start[0] < 4 and around(start, [step]) and (role != "pawn" or start[1] > 0)
    ]
