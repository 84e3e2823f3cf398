"""What the runs add up to: disagreements, and the table."""

import copy
import csv
import math
import re
import statistics
from collections import defaultdict
from pathlib import Path

from measure import ANSWERS, Run


def load_runs(path: Path) -> list[Run]:
    with path.open(newline="") as file:
        return [
            Run(
                row["file"],
                int(row["variables"]),
                row["solver"],
                float(row["limit"]),
                float(row["process_seconds"]),
                float(row["cpu_seconds"]),
                float(row["peak_megabytes"]),
                row["answer"],
                float(row["search_seconds"]) if row["search_seconds"] else None,
                int(row["membranes"]) if row["membranes"] else None,
                row["models"],
            )
            for row in csv.DictReader(file)
        ]


def disagreements(runs: list[Run], expected: list[dict[str, str]]) -> list[str]:
    """`expected` has rows with a file's base name, and its `expected` answer and `models`."""
    known = {row["file"]: row for row in expected}
    claims: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for run in runs:
        row = known.get(Path(run.file).name, {})
        for who, answer, models in (
            (run.solver, run.answer, run.models),
            ("the list", row.get("expected", ""), row.get("models", "")),
        ):
            if answer in ANSWERS:
                claims[run.file, "answers"].add((who, answer))
                if models.isdigit():
                    claims[run.file, "counts"].add((who, models))
    return [
        f"{file}: the {kind} differ: " + ", ".join(f"{who} {value}" for who, value in sorted(said))
        for (file, kind), said in claims.items()
        if len({value for _, value in said}) > 1
    ]


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 999.5 else f"{number:.3g}"


def in_natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


class Results:
    """Median times, infinite where a solver gave no answer. Ratios are to the first solver."""

    def __init__(self, runs: list[Run], solvers: list[str], clock: str) -> None:
        if not runs:
            raise ValueError("there are no runs to report")
        self.clock = clock
        names = dict.fromkeys(run.solver for run in runs)
        self.solvers = sorted(names, key=[*solvers, *names].index)
        self.files = sorted({run.file for run in runs}, key=in_natural_order)
        self.runs: dict[tuple[str, str], list[Run]] = defaultdict(list)
        for run in runs:
            self.runs[run.solver, run.file].append(run)

    def by_process_clock(self) -> "Results":
        results = copy.copy(self)
        results.clock = "process"
        return results

    def files_of(self, solver: str) -> list[str]:
        return [file for file in self.files if self.runs[solver, file]]

    def has_own_clock(self, solver: str) -> bool:
        runs = (run for file in self.files for run in self.runs[solver, file])
        return self.clock == "search" and any(run.search_seconds is not None for run in runs)

    def seconds_of(self, run: Run) -> float:
        if run.answer not in ANSWERS:
            return math.inf
        if self.clock == "search" and run.search_seconds is not None:
            return max(run.search_seconds, 1e-6)  # a printed time may have been rounded to 0
        return run.process_seconds

    def seconds(self, solver: str, file: str) -> float:
        return statistics.median([*map(self.seconds_of, self.runs[solver, file])] or [math.inf])

    def cells(self, solver: str, file: str) -> list[str]:
        """The time, and its ratio."""
        runs, seconds, bound = self.runs[solver, file], self.seconds(solver, file), ""
        if math.isinf(seconds):
            last = next((run for run in runs if run.answer not in ANSWERS), None)
            if not last or last.answer != "LIMIT":
                return [last.answer.lower() if last else "-", ""]
            seconds, bound = last.limit, ">"
        ratio = seconds / self.seconds(self.solvers[0], file)
        return [bound + rounded(seconds), f"{bound}{rounded(ratio)}x" if ratio else ""]

    def file_row(self, file: str) -> list[str]:
        runs = [run for solver in self.solvers for run in self.runs[solver, file]]
        answers = {run.answer for run in runs}.intersection(ANSWERS)
        membranes = [run.membranes for run in self.runs[self.solvers[0], file] if run.membranes]
        return [
            re.sub(r"(\.cnf)?(\.(gz|xz|lzma|bz2))?$", "", Path(file).name, count=1),
            "/".join(sorted(answers)) or "?",
            f"{statistics.median_low(membranes):,}" if membranes else "",
            self.cells(self.solvers[0], file)[0],
            *(cell for solver in self.solvers[1:] for cell in self.cells(solver, file)),
        ]

    def solver_row(self, solver: str) -> list[str]:
        times = {file: self.seconds(solver, file) for file in self.files_of(solver)}
        runs = [run for file in times for run in self.runs[solver, file]]
        solved = [file for file in times if times[file] < math.inf]
        par2 = [min(times[file], 2 * self.runs[solver, file][0].limit) for file in times]
        ratios = [times[file] / self.seconds(self.solvers[0], file) for file in solved]
        ratios = [ratio for ratio in ratios if ratio > 0]
        return [
            solver,
            "search" if self.has_own_clock(solver) else "process",
            f"{len(solved)}/{len(times)}",
            rounded(statistics.mean(par2)),
            f"{rounded(statistics.geometric_mean(ratios))}x on {len(ratios)}" if ratios else "-",
            rounded(max(run.peak_megabytes for run in runs)),
        ]

    def table(self) -> str:
        first, *others = self.solvers
        by_file = ["seconds", "answer", "membranes", first]
        by_file += [heading for solver in others for heading in (solver, "ratio")]
        by_solver = ["solver", "clock", "solved", "mean PAR-2", "geometric mean", "peak MB"]
        return "\n\n".join(
            aligned(rows)
            for rows in (
                [by_file, *map(self.file_row, self.files)],
                [by_solver, *map(self.solver_row, self.solvers)],
            )
        )
