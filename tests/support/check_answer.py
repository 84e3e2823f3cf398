"""Checks a solver's output, on standard input, as strictly as its strictest callers read it."""

import re
import sys

verdict, *formula = sys.argv[1:]
lines = sys.stdin.read().splitlines()
shape = "".join(line[0] if line[1:2] == " " else "?" for line in lines)
assert re.fullmatch("c*sv+" if formula else "c*s", shape), lines[-30:]
assert lines[shape.index("s")] == f"s {verdict}", lines[-30:]

if formula:
    rows = lines[shape.index("v") :]
    assert all(len(row) < 80 for row in rows)
    *model, end = (int(word) for row in rows for word in row.split(" ")[1:])
    with open(formula[0]) as file:
        words = [word for line in file if line[0] != "c" for word in line.split()]
    assert end == 0 and [abs(literal) for literal in model] == list(range(1, int(words[2]) + 1))
    true, holds = set(model), False
    for literal in map(int, words[4:]):
        assert literal or holds, "the model falsifies a clause"
        holds = literal != 0 and (holds or literal in true)
