#!/usr/bin/env python3
"""Writes a benchmark formula to standard output: a `p cnf` line, then the clauses."""

import argparse
import collections
import inspect
import itertools
import math
import random
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

Clause = Sequence[int]

# Clauses per variable at which about half of the large random formulas have a model.
THRESHOLDS = {2: 1.0, 3: 4.267, 4: 9.931, 5: 21.117, 6: 43.37, 7: 87.79}


class Formula(NamedTuple):
    variables: int
    clause_count: int
    clauses: Iterable[Clause]  # may be produced while they are written
    shown: int = 0  # the first so many variables are a projection


class Dice(random.Random):
    def below(self, bound: int) -> int:
        """Built on random(), the one method whose sequence Python keeps between versions."""
        return int(self.random() * bound)

    def literals(self, count: int, first: int, last: int) -> list[int]:
        """Literals of distinct variables from first to last."""
        variables: list[int] = []
        while len(variables) < count:
            variable = first + self.below(last - first + 1)
            if variable not in variables:
                variables.append(variable)
        return [variable if self.random() < 0.5 else -variable for variable in variables]


def listed(variables: int, clauses: Iterable[Clause]) -> Formula:
    kept = list(clauses)
    return Formula(variables, len(kept), kept)


def negated(literals: Iterable[int]) -> list[int]:
    return [-literal for literal in literals]


def at_most_one(variables: Iterable[int]) -> Iterator[Clause]:
    return itertools.combinations(negated(variables), 2)


def uniform(width: int, variables: int, *, ratio: float = 0.0, seed: int = 0) -> Formula:
    """uniform random k-SAT; the ratio of clauses to variables defaults to the threshold"""
    if width > variables:
        raise ValueError("a clause cannot be wider than the number of variables")
    if ratio <= 0 and width not in THRESHOLDS:
        raise ValueError(f"width {width} needs a positive --ratio")
    dice = Dice(seed)
    count = round(variables * (ratio if ratio > 0 else THRESHOLDS[width]))
    return Formula(variables, count, (dice.literals(width, 1, variables) for _ in range(count)))


def progressions(terms: int, n: int) -> Iterator[range]:
    for step in range(1, n + 1 if terms > 1 else 2):
        for start in range(1, n - (terms - 1) * step + 1):
            yield range(start, start + terms * step, step)


def waerden(first: int, second: int, n: int) -> Formula:
    """split 1..n in two, with no progression of `first` terms in one or `second` in the other"""
    return listed(n, [*progressions(first, n), *map(negated, progressions(second, n))])


def subsets(n: int, members: int) -> Formula:
    """subsets of 1..n with so many members or more and no progression of three; has a projection"""
    clauses: list[Clause] = [negated(terms) for terms in progressions(3, n)]
    for j, i in itertools.product(range(1, members + 1), range(1, n + 1)):
        enough = n * j + i  # says that j of the first i are members
        earlier = [enough - 1] * (i > 1)
        clauses.append([-enough, *earlier, i])
        if j > 1:
            clauses.append([-enough, *earlier, *[enough - n - 1] * (i > 1)])
    last = n * members + n
    return listed(last, [*clauses, [last]])._replace(shown=n)


def pigeonhole(holes: int) -> Formula:
    """one pigeon more than there are holes; unsatisfiable"""
    size = (holes + 1) * holes
    clauses: list[Clause] = [range(start, start + holes) for start in range(1, size + 1, holes)]
    for hole in range(1, holes + 1):
        clauses += at_most_one(range(hole, size + 1, holes))
    return listed(size, clauses)


def colour_choices(colours: int, objects: int) -> list[Clause]:
    return [range(start, start + colours) for start in range(1, objects * colours + 1, colours)]


def one_colour_barred(colours: int, objects: Sequence[int]) -> list[Clause]:
    """The objects count from 0."""
    return [[-(each * colours + colour) for each in objects] for colour in range(1, colours + 1)]


def schur(colours: int, n: int) -> Formula:
    """colour 1..n with no a + b = c in one colour; possible up to 4, 13, 44, 160 for 2 to 5"""
    clauses = colour_choices(colours, n)
    for a in range(1, n // 2 + 1):
        for b in range(a, n - a + 1):
            clauses += one_colour_barred(colours, [k - 1 for k in sorted({a, b, a + b})])
    return listed(n * colours, clauses)


def ramsey(colours: int, n: int) -> Formula:
    """colour the lines among n points with no one-coloured triangle; possible up to 16 for 3"""
    places = {edge: i for i, edge in enumerate(itertools.combinations(range(n), 2))}
    clauses = colour_choices(colours, len(places))
    for corners in itertools.combinations(range(n), 3):
        sides = [places[edge] for edge in itertools.combinations(corners, 2)]
        clauses += one_colour_barred(colours, sides)
    return listed(len(places) * colours, clauses)


def rectangles(colours: int, n: int) -> Formula:
    """colour an n by n grid with no one-coloured rectangle; possible up to 4, 10, 18 for 2 to 4"""
    pairs = list(itertools.combinations(range(n), 2))
    clauses = colour_choices(colours, n * n)
    for rows, columns in itertools.product(pairs, pairs):
        clauses += one_colour_barred(colours, [y * n + x for y in rows for x in columns])
    return listed(n * n * colours, clauses)


def triples(n: int) -> Formula:
    """colour 1..n in two with no a^2 + b^2 = c^2 in one colour; possible up to 7824"""
    roots = {c * c: c for c in range(1, n + 1)}
    kept = [
        (a, b, roots[a * a + b * b])
        for a in range(1, n)
        for b in range(a + 1, math.isqrt(n * n - a * a) + 1)
        if a * a + b * b in roots
    ]
    while True:  # a number in only one triple can always take the colour that it needs
        uses = collections.Counter(itertools.chain(*kept))
        needed = [triple for triple in kept if min(uses[number] for number in triple) > 1]
        if needed == kept:
            break
        kept = needed
    first_colour: list[Clause] = [[number] for number, _ in uses.most_common(1)]
    return listed(n, [*first_colour, *(c for triple in kept for c in (triple, negated(triple)))])


def chessboard(n: int) -> Formula:
    """dominoes on an n by n board without two opposite corners; unsatisfiable from 2 on"""
    squares = sorted(set(itertools.product(range(n), repeat=2)) - {(0, 0), (n - 1, n - 1)})
    covers: dict[tuple[int, ...], list[int]] = {square: [] for square in squares}
    dominoes = 0
    for row, column in squares:
        for other in filter(covers.__contains__, [(row + 1, column), (row, column + 1)]):
            dominoes += 1
            covers[row, column].append(dominoes)
            covers[other].append(dominoes)
    return listed(dominoes, (c for cover in covers.values() for c in (cover, *at_most_one(cover))))


def queens(n: int) -> Formula:
    """n queens in the pairwise encoding; a model for each placement"""
    lines: dict[tuple[int, int], list[int]] = {}
    for row, column in itertools.product(range(n), repeat=2):
        for line in enumerate((row, column, row + column, row - column)):
            lines.setdefault(line, []).append(row * n + column + 1)
    clauses: list[Clause] = [lines[kind, i] for kind in (0, 1) for i in range(n)]
    for squares in lines.values():
        clauses += at_most_one(squares)
    return listed(n * n, clauses)


def and_clauses(out: int, inputs: list[int]) -> list[Clause]:
    return [*((-out, a) for a in inputs), (out, *negated(inputs))]


def xor_clauses(out: int, inputs: list[int]) -> list[Clause]:
    a, b = inputs[:2]
    return [(-out, a, b), (-out, -a, -b), (out, -a, b), (out, a, -b)]


def majority_clauses(out: int, inputs: list[int]) -> list[Clause]:
    pairs = itertools.combinations(inputs, 2)
    return [clause for a, b in pairs for clause in ((out, -a, -b), (-out, a, b))]


def choice_clauses(out: int, inputs: list[int]) -> list[Clause]:
    select, a, b = inputs
    return [(-out, -select, a), (out, -select, -a), (-out, select, b), (out, select, -b)]


class Circuit:
    """Gates as clauses (Tseitin, 1968). A number is a list of literals, lowest bit first."""

    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[Clause] = []

    def wire(self) -> int:
        self.variables += 1
        return self.variables

    def number(self, bits: int) -> list[int]:
        return [self.wire() for _ in range(bits)]

    def gate(self, kind: Callable[[int, list[int]], list[Clause]], *inputs: int) -> int:
        out = self.wire()
        self.clauses += kind(out, list(inputs))
        return out

    def add(self, bits: list[int]) -> tuple[int, int]:
        """The sum and the carry of two or three bits."""
        total = self.gate(xor_clauses, *bits[:2])
        if len(bits) == 2:
            return total, self.gate(and_clauses, *bits)
        return self.gate(xor_clauses, total, bits[2]), self.gate(majority_clauses, *bits)

    def multiply(self, a: list[int], b: list[int], tree: bool) -> list[int]:
        """Adds up each column of partial products, as a tree of adders or as a chain."""
        columns: list[list[int]] = [[] for _ in range(len(a) + len(b) + 1)]
        for (i, x), (j, y) in itertools.product(enumerate(a), enumerate(b)):
            columns[i + j].append(self.gate(and_clauses, x, y))
        for column, above in zip(columns, columns[1:]):
            while len(column) > 1:
                total, carry = self.add(column[:3])
                column[:] = column[3:] + [total] if tree else [total] + column[3:]
                above.append(carry)
        return [column[0] for column in columns[:-1] if column]


def spelling(value: int, number: list[int]) -> list[int]:
    """The literals that are true when the number has the value."""
    return [wire if value >> bit & 1 else -wire for bit, wire in enumerate(number)]


def miter(bits: int, *, buggy: bool = False, seed: int = 0) -> Formula:
    """two multipliers of `bits` by `bits` that differ: never, or if --buggy for one product"""
    circuit = Circuit()
    a, b = circuit.number(bits), circuit.number(bits)
    chain, tree = circuit.multiply(a, b, tree=False), circuit.multiply(b, a, tree=True)
    if buggy:
        dice = Dice(seed)
        product = dice.below(2**bits) * dice.below(2**bits)
        trigger = circuit.gate(and_clauses, *spelling(product, tree))
        tree[0] = circuit.gate(xor_clauses, tree[0], trigger)
    pairs = zip(chain, tree)
    differences = [circuit.gate(xor_clauses, x, y) for x, y in pairs]
    return listed(circuit.variables, [*circuit.clauses, differences])


def random_prime(dice: Dice, low: int, high: int) -> int:
    while True:
        n = low + dice.below(high - low + 1)
        if all(n % divisor for divisor in range(2, math.isqrt(n) + 1)):
            return n


def factoring(bits: int, *, prime: bool = False, seed: int = 0) -> Formula:
    """factors of `bits` bits each for a product of two primes, or (none) for a --prime"""
    if not 3 <= bits <= 26:
        raise ValueError("the factors must have 3 to 26 bits")
    dice = Dice(seed)
    low, high = 2 ** (bits - 1), 2**bits - 1
    if prime:
        product = random_prime(dice, low * low, high * high)
    else:
        product = random_prime(dice, low, high) * random_prime(dice, low, high)
    circuit = Circuit()
    outputs = circuit.multiply(circuit.number(bits), circuit.number(bits), tree=False)
    units = [[literal] for literal in spelling(product, outputs)]
    return listed(circuit.variables, [*circuit.clauses, *units])


def structured(variables: int, *, seed: int = 0) -> Formula:
    """a long random circuit, about four clauses a variable; satisfiable, and easy at any size"""
    reach = 32  # a gate reads from this many wires before it
    gates = (None, choice_clauses) + (xor_clauses, majority_clauses, choice_clauses) * 2
    outputs = range(reach + 1, variables + 1)
    dice = Dice(seed)

    def clauses() -> Iterator[Clause]:
        for out, gate in zip(outputs, itertools.cycle(gates)):
            if gate:  # else the wire is an input
                yield from gate(out, dice.literals(3, out - reach, out - 1))

    sizes = [len(gate(1, [2, 3, 4])) if gate else 0 for gate in gates]
    count = sum(itertools.islice(itertools.cycle(sizes), len(outputs)))
    return Formula(variables, count, clauses())


FAMILIES: dict[str, Callable[..., Formula]] = {
    "random": uniform,
    "waerden": waerden,
    "subsets": subsets,
    "pigeonhole": pigeonhole,
    "schur": schur,
    "ramsey": ramsey,
    "rectangles": rectangles,
    "triples": triples,
    "chessboard": chessboard,
    "queens": queens,
    "miter": miter,
    "factoring": factoring,
    "structured": structured,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    """A family's parameters are its arguments, and the keyword-only ones its options."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="family", required=True, metavar="FAMILY")
    for name, family in FAMILIES.items():
        summary = family.__doc__
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=argparse.SUPPRESS
        )
        for key, parameter in inspect.signature(family).parameters.items():
            if parameter.kind != parameter.KEYWORD_ONLY:
                command.add_argument(key, type=positive)
            elif parameter.annotation is bool:
                command.add_argument(f"--{key}", action="store_true")
            else:
                command.add_argument(f"--{key}", type=parameter.annotation)
    return parser


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    parser = make_parser()
    arguments = vars(parser.parse_args())
    try:
        formula = FAMILIES[arguments.pop("family")](**arguments)
    except ValueError as error:
        parser.error(str(error))
    print("p cnf", formula.variables, formula.clause_count)
    if formula.shown:
        print("c p show", *range(1, formula.shown + 1), 0)
    sys.stdout.writelines(" ".join(map(str, clause)) + " 0\n" for clause in formula.clauses)


if __name__ == "__main__":
    main()
