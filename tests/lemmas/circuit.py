"""Boolean gates, solved by cadical. A wire is True, False or a literal, and constants fold away."""

import subprocess


def negation(wire):
    return (not wire) if isinstance(wire, bool) else -wire


class Circuit:
    def __init__(self):
        self.wires = 0
        self.clauses = []
        self.gates = {}

    def unknown(self):
        self.wires += 1
        return self.wires

    def all(self, wires):
        inputs = set()
        for wire in wires:
            if wire is False:
                return False
            if wire is not True:
                inputs.add(wire)
        if len(inputs) < 2:
            return inputs.pop() if inputs else True
        key = frozenset(inputs)
        if key not in self.gates:
            output = self.gates[key] = self.unknown()
            self.clauses += [[-output, wire] for wire in inputs]
            self.clauses.append([output, *(-wire for wire in inputs)])
        return self.gates[key]

    def none(self, wires):
        return self.all(map(negation, wires))

    def any(self, wires):
        return negation(self.none(wires))

    def implies(self, premise, conclusion):
        return self.any([negation(premise), conclusion])

    def count(self, wires, most):
        """Element n says that at least n of the wires are true."""
        at_least = [True] + [False] * most
        for wire in wires:
            for n in range(most, 0, -1):
                at_least[n] = self.any([at_least[n], self.all([wire, at_least[n - 1]])])
        return at_least

    def can_be(self, wire):
        if isinstance(wire, bool):
            return wire
        lines = [" ".join(map(str, clause)) + " 0" for clause in [*self.clauses, [wire]]]
        formula = "\n".join([f"p cnf {self.wires} {len(lines)}", *lines, ""])
        answer = subprocess.run(
            ["cadical", "-q", "-n"], input=formula.encode(), capture_output=True
        )
        return {10: True, 20: False}[answer.returncode]
