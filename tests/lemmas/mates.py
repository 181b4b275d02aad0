"""A board of unknown pieces, and the formula that Black is mated on it. White is the winner."""

import itertools

from circuit import negation

SQUARES = list(itertools.product(range(8), repeat=2))  # File and rank.
STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]


def ray(square, step, length=7):
    line = [(square[0] + n * step[0], square[1] + n * step[1]) for n in range(1, length + 1)]
    return [(file, rank) for file, rank in line if 0 <= file < 8 and 0 <= rank < 8]


def around(square, steps=STRAIGHT + DIAGONAL):
    return [target for step in steps for target in ray(square, step, 1)]


def kind_of(piece, square):
    """Its letter, but L or D for a bishop on a light or a dark square."""
    kinds = "LD" if piece.isupper() else "ld"
    return kinds[sum(square) % 2 == 0] if piece in "Bb" else piece


class Board:
    """Black's king stands on `king`. `pieces` has a wire for each other piece that may be there."""

    def __init__(self, circuit, variant, king, pieces):
        self.circuit, self.variant, self.king, self.pieces = circuit, variant, king, pieces
        self.counts = {}
        self.occupied = {square: self.has(square, "KQRBNPqrbnp") for square in SQUARES}

    @classmethod
    def unknown(cls, circuit, variant, king):
        """Every placement of any number of pieces, and the wire that says that it is one."""
        pieces, conditions = {}, []
        for square in SQUARES:
            letters = "QRBNqrbn" * (square != king)
            if letters:
                letters += "K" * (variant != "horde") + "p" * (0 < square[1] < 7)
                letters += "P" * ((variant != "horde") <= square[1] < 7)
            wires = [circuit.unknown() for _ in letters]
            pieces |= {(square, letter): wire for letter, wire in zip(letters, wires, strict=True)}
            conditions.append(negation(circuit.count(wires, 2)[2]))
        board = cls(circuit, variant, king, pieces)
        if variant != "horde":
            conditions += [board.at_least("K", 1), negation(board.at_least("K", 2))]
        if variant not in ("atomic", "horde"):
            conditions.append(circuit.none(board.has(square, "K") for square in around(king)))
        return board, circuit.all(conditions)

    def has(self, square, letters):
        return self.circuit.any(self.pieces.get((square, letter), False) for letter in letters)

    def at_least(self, kind, number):
        if kind not in self.counts:
            wires = [
                wire for (at, piece), wire in self.pieces.items() if kind_of(piece, at) == kind
            ]
            self.counts[kind] = self.circuit.count(wires, 4)
        return self.counts[kind][number]

    def attackers(self, target, letters, left=None, entered=None):
        """Each square from which one of `letters` attacks, once Black has moved a piece."""
        white = letters.isupper()
        lines = [(ray(target, step), "QR") for step in STRAIGHT]
        lines += [(ray(target, step), "QB") for step in DIAGONAL]
        steps = {
            "N": JUMPS,
            "P": [(-1, 1 - 2 * white), (1, 1 - 2 * white)],
            "K": STRAIGHT + DIAGONAL,
        }
        lines += [([at], role) for role in steps for at in around(target, steps[role])]
        for line, roles in lines:
            clear = True
            for square in line:
                if square == entered or clear is False or (square == self.king and not white):
                    break
                wanted = [letter for letter in letters if letter.upper() in roles]
                yield square, self.circuit.all([clear, self.has(square, wanted)])
                if square != left:
                    clear = self.circuit.all([clear, negation(self.occupied[square])])

    def is_attacked(self, square, left=None, entered=None):
        letters = "QRBNP" if self.variant == "atomic" else "KQRBNP"
        attacks = self.circuit.any(
            wire for _, wire in self.attackers(square, letters, left, entered)
        )
        if self.variant != "atomic":
            return attacks
        return self.circuit.all([attacks, *(negation(self.has(at, "K")) for at in around(square))])

    def moves_to(self, target):
        """Of Black's pieces but the king, whatever becomes of that. En passant is left out."""
        circuit, empty = self.circuit, negation(self.occupied[target])
        takes = self.has(target, "QRBNP") if self.variant != "atomic" else False
        for start, wire in self.attackers(target, "qrbn"):
            yield start, circuit.all([wire, circuit.any([empty, takes])])
        for start, wire in self.attackers(target, "p"):
            yield start, circuit.all([wire, takes])
        for start in ray(target, (0, 1), 2 if target[1] == 4 else 1):
            yield start, circuit.all([empty, self.has(start, "p")])
            empty = circuit.all([empty, start != self.king, negation(self.occupied[start])])

    def is_mate(self):
        """Exact but for en passant, drops and Atomic's captures. That only allows more mates."""
        circuit, king = self.circuit, self.king
        conditions = [self.is_attacked(king)]
        for flight in around(king):
            filled = (
                self.occupied[flight] if self.variant == "atomic" else self.has(flight, "qrbnp")
            )
            conditions.append(circuit.any([filled, self.is_attacked(flight)]))
        if circuit.all(conditions) is False:
            return False
        for target in sorted({square for square, _ in self.attackers(king, "QRBNP")}):
            for start, move in self.moves_to(target):
                if move is not False:
                    conditions.append(circuit.implies(move, self.is_attacked(king, start, target)))
        return circuit.all(conditions)

    def may_be_win(self):
        return self.is_attacked(self.king) if self.variant == "threeCheck" else self.is_mate()

    def could_follow_a_move(self):
        """No move makes two bishops or two knights check at once. This much is assumed."""
        checks = [[wire for _, wire in self.attackers(self.king, role)] for role in "BN"]
        return self.circuit.none(self.circuit.count(wires, 2)[2] for wires in checks)
