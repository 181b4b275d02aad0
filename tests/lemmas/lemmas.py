"""The checker's material lemmas as formulas over counts of pieces, and what moves do to those.

White is the winner. A kind is a FEN letter, but L and D are bishops on light and on dark squares.
"""

import itertools
import re
from pathlib import Path

from circuit import negation

WHITE, BLACK = "QRLDNP", "qrldnp"
SHADES = [str.maketrans("", ""), str.maketrans("LDld", "DLdl")]
SOURCE = Path(__file__).parents[2] / "adjudicator/verifier/material.cc"
HORDE_ROWS = [
    (white, black.lower())
    for whites, blacks in re.findall(r'\{\{("[A-Z", ]*)\}, \{("[A-Z", ]*)\}\}', SOURCE.read_text())
    for white, black in itertools.product(
        *(re.findall(r'"(\w*)"', each) for each in (whites, blacks))
    )
]


def within(*armies):
    """The pieces are among those of one army, with either shade as L. "L+" is any number."""

    def holds(pieces):
        circuit = pieces.circuit
        return circuit.any(
            circuit.none(
                pieces.at_least(kind, army.count(kind) + 1)
                for kind in WHITE + BLACK
                if kind + "+" not in army
            )
            for army in (army.translate(shade) for army in armies for shade in SHADES)
        )

    return holds


def no_horde_pattern(rows):
    def holds(pieces):
        circuit = pieces.circuit

        def fields(army, pawn):
            return circuit.any(
                circuit.all(
                    [pieces.at_least(pawn, len(army) - size)]
                    + [pieces.at_least(kind, kept.count(kind)) for kind in kept]
                )
                for size in range(len(army) + 1)
                for kept in itertools.combinations(army, size)
            )

        return circuit.none(
            circuit.all([fields(white.translate(shade), "P"), fields(black.translate(shade), "p")])
            for white, black in rows
            for shade in SHADES
        )

    return holds


def without_horde_row(row):
    return no_horde_pattern([other for other in HORDE_ROWS if other != row])


ANYTHING = "q+r+l+d+n+p+"
# Each lemma by variant and name, and the ways to weaken it, for which there must be a win.
LEMMAS = {
    ("standard", "bare_king"): (within(ANYTHING), [within(kind + ANYTHING) for kind in "NLP"]),
    ("standard", "lone_knight"): (within("Nq+"), [within("Nq+" + kind) for kind in "NLrlnp"]),
    ("standard", "bishops_of_one_shade"): (
        within("L+q+r+l+"),
        [within("L+q+r+l+" + kind) for kind in "DNdnp"],
    ),
    ("atomic", "bare_king"): (within(ANYTHING), [within(kind + ANYTHING) for kind in "NL"]),
    ("atomic", "atomic_too_few_to_mate"): (
        within("R", "NN", "L+"),
        [within(army) for army in ["Q", "RR", "NNN", "L+D"]],
    ),
    ("atomic", "atomic_bishops_never_meet"): (within("L+d"), [within("L+dd"), within("L+Dd")]),
    ("threeCheck", "bare_king"): (within(ANYTHING), [within(kind + ANYTHING) for kind in "NLP"]),
    # A piece in a pocket counts as its owner's, and a promoted one as a pawn.
    ("crazyhouse", "bare_king"): (within(""), [within("Q")]),
    ("crazyhouse", "crazyhouse_lone_minor"): (
        within("N", "L", "n", "l"),
        [within(army) for army in ["R", "Nn", "Ld"]],
    ),
    ("horde", "no_horde_pattern"): (
        no_horde_pattern(HORDE_ROWS),
        [without_horde_row(row) for row in HORDE_ROWS],
    ),
}


class Census:
    """How many pieces there are of each kind. No lemma tells numbers above 4 apart."""

    def __init__(self, circuit, counts=None):
        self.circuit = circuit
        self.counts = counts or {
            kind: circuit.count([circuit.unknown() for _ in range(5)], 5) + [False]
            for kind in WHITE + BLACK
        }

    def at_least(self, kind, number):
        return self.counts[kind][number]

    def with_changes(self, lost, gained=None):
        counts = self.counts | {lost: [True] + self.counts[lost][2:]}
        if gained:
            counts[gained] = [True] + counts[gained]
        return Census(self.circuit, counts)

    def steps(self, variant):
        """Each capture or promotion, as its condition and the census after it.

        A move is at most one of each, or in Atomic a capture and the blast's further ones.
        """
        for own, other in [(WHITE, BLACK), (BLACK, WHITE)]:
            pawn = own[-1]
            for kind in own[:-1]:
                yield self.at_least(pawn, 1), self.with_changes(pawn, kind)
            for victim in other:
                gained = victim.swapcase() if variant == "crazyhouse" else None
                yield self.can_take(variant, own, victim), self.with_changes(victim, gained)
            if variant == "crazyhouse":  # A bishop may be dropped on either shade.
                for bishop, dropped in itertools.permutations(own[2:4]):
                    yield self.at_least(bishop, 1), self.with_changes(bishop, dropped)

    def can_take(self, variant, own, victim):
        """A bishop keeps its shade, and in Atomic a king takes nothing."""
        cannot_meet = {"l": "d", "d": "l"}.get(victim.lower())
        captors = [self.at_least(kind, 1) for kind in own if kind.lower() != cannot_meet]
        has_captor = variant != "atomic" or self.circuit.any(captors)
        return self.circuit.all([self.at_least(victim, 1), has_captor])

    def can_leave(self, variant, lemma):
        circuit = self.circuit
        ways_out = [
            circuit.all([condition, negation(lemma(after))])
            for condition, after in self.steps(variant)
        ]
        if variant == "atomic":  # A capture by White might blow up Black's king.
            ways_out += [self.can_take(variant, WHITE, victim) for victim in BLACK]
        return circuit.all([lemma(self), circuit.any(ways_out)])
