"""What a timed run of pcudasat has left behind: whether it is right, and how large its job was."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from measure import Run

CHECK_ANSWER = Path(__file__).resolve().parent.parent / "tests" / "support" / "check_answer.py"


class Wrong(Exception):
    pass


class Tools(Protocol):
    def output(self, command: list[str]) -> str:
        """Runs a command on a spare core."""

    def search(self, *arguments: str) -> dict[str, Any]:
        """Runs the membrane search on the device under test, and returns its statistics."""

    def find(self, peer: str) -> str | None:
        """The path of a peer, if it is at hand."""


def statistics_in(lines: Iterable[str]) -> list[dict[str, Any]]:
    return [json.loads(line) for line in lines if line.startswith("{")]


@dataclass
class Evidence:
    run: Run
    answer: str  # as expected
    models: str  # likewise; empty if unknown
    setting: str
    formula: Path
    folder: Path
    tools: Tools

    def lines(self) -> Iterator[str]:
        """One at a time: a long call would keep the threads that time other runs waiting."""
        with (self.folder / "log").open() as log:
            yield from log

    @cached_property
    def stats(self) -> list[dict[str, Any]]:
        """Of each process."""
        return statistics_in(self.lines())

    def job(self, unit: str) -> float:
        return JOBS[unit](self) if unit in JOBS else sum(float(each[unit]) for each in self.stats)

    def proof(self) -> Path:
        return max(self.folder.glob("proof*"))

    def cubes(self) -> list[str]:
        shares = self.folder.glob("shares/*.icnf")
        return [line for each in shares for line in each.read_text().splitlines() if line[0] == "a"]


JOBS: dict[str, Callable[[Evidence], float]] = {
    "bytes": lambda evidence: evidence.formula.stat().st_size,
    "output bytes": lambda evidence: (evidence.folder / "log").stat().st_size,
    "proof bytes": lambda evidence: evidence.proof().stat().st_size,
    "clause tests": lambda evidence: evidence.job("clauses") * 2 ** evidence.job("variables"),
    "files": lambda evidence: len(evidence.stats),
    "cubes": lambda evidence: len(evidence.cubes()),
    "peer's time": lambda evidence: 0,  # known when the peer has run
}

# A check says what it has checked, or raises Wrong.
Check = Callable[[Evidence], str]


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Wrong(otherwise)


def answer(evidence: Evidence) -> str:
    run = evidence.run
    require(run.answer == evidence.answer, f"{run.answer} for {evidence.answer}")
    if not (evidence.models and run.models):
        return "answer"
    require(run.models == evidence.models, f"{run.models} models for {evidence.models}")
    return "count"


def model(evidence: Evidence) -> str:
    answer(evidence)
    script = 'grep -v "^{" "$0" | "$@" && echo holds'
    checker = [sys.executable, str(CHECK_ANSWER), "SATISFIABLE", str(evidence.formula)]
    said = evidence.tools.output(["sh", "-c", script, str(evidence.folder / "log"), *checker])
    require(said == "holds\n", "a false model")
    return "model"


def proof(evidence: Evidence) -> str:
    checked, path = answer(evidence), evidence.proof()
    checker = evidence.tools.find("cake_lpr" if path.suffix == ".lrat" else "drat-trim")
    if not checker:
        return checked
    if path.suffix == ".gz":
        evidence.tools.output(["gzip", "-dk", str(path)])
        path = path.with_suffix("")
    said = evidence.tools.output([checker, str(evidence.formula), str(path)])
    require("s VERIFIED" in said, "a false proof")
    return "proof"


def batch(evidence: Evidence) -> str:
    answers = [each["answer"] for each in evidence.stats]
    require(answers == [evidence.answer] * int(evidence.setting), "a wrong or missing answer")
    return "answers"


def listing(evidence: Evidence) -> str:
    answer(evidence)
    clauses = [line.split()[:-1] for line in evidence.formula.read_text().splitlines()[1:]]
    seen: set[str] = set()
    for line in (line for line in evidence.lines() if line.startswith("v ")):
        require(line not in seen, "a model twice")
        if len(seen) % 1000 == 0:
            require(not any(map(set(line.split()).isdisjoint, clauses)), "a false model")
        seen.add(line)
    require(str(len(seen)) == evidence.models, f"{len(seen)} models for {evidence.models}")
    return "list"


def search_alike(evidence: Evidence, file: Path) -> dict[str, Any]:
    """With the run's strategy. Trials might choose another, whose tree has another size."""
    strategy = evidence.stats[0]["strategy"]
    return evidence.tools.search(f"--evolution={strategy}", "--no-tune", str(file))


def estimate(evidence: Evidence) -> str:
    truth = search_alike(evidence, evidence.formula)["membranes"]
    ratio = evidence.stats[0]["estimated_membranes"] / truth
    require(0.5 < ratio < 2, f"{ratio:.2g} times the membranes")
    return f"{ratio:.2f} of the truth"


def resumption(evidence: Evidence) -> str:
    answer(evidence)
    stopped, _ = evidence.stats
    return "resumed" if stopped["stopped"] == "time limit" else "ended before its stop"


def shares(evidence: Evidence) -> str:
    """A search under the cubes of all shares must be as large as one of the formula."""
    _, *clauses = evidence.formula.read_text().splitlines()
    joined = evidence.folder / "joined.icnf"
    joined.write_text("\n".join(["p inccnf", *clauses, *evidence.cubes(), ""]))
    parts, whole = (search_alike(evidence, file) for file in (joined, evidence.formula))
    require(parts["answer"] == evidence.answer, f"{parts['answer']} under the cubes")
    ratio = parts["membranes"] / whole["membranes"]
    require(0.8 < ratio < 1.25, f"{ratio:.2g} times the membranes")
    return f"{ratio:.2f} of the work"
