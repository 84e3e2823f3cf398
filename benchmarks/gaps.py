"""What the runs of everything.py add up to: each feature against its peers and against its job."""

import csv
import dataclasses
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from features import Feature
from measure import Run
from report import aligned, rounded

OURS = "pcudasat"
SIZES = ("small", "large")

# A gap is marked from this factor on, unless it is lost in the noise of starting a process.
TOLERANCE, NOISE_SECONDS, NOISE_MEGABYTES = 1.2, 0.02, 20


@dataclasses.dataclass
class Row:
    """A row of the CSV file."""

    feature: str
    size: str
    input: str
    solver: str
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    answer: str
    models: str
    job_unit: str
    job: float = 0
    checked: str = ""
    fault: str = ""

    def seconds(self, clock: str) -> float:
        return max(self.cpu_seconds if clock == "cpu" else self.wall_seconds, 1e-6)


def row_of(feature: Feature, size: int, run: Run) -> Row:
    return Row(feature.name, SIZES[size], feature.inputs[size].recipe, run.solver,
               run.process_seconds, run.cpu_seconds, run.peak_megabytes, run.answer, run.models,
               feature.job)


def record(path: Path | None, rows: Iterable[Row]) -> list[Row]:
    kept = []
    with open(path or os.devnull, "w", newline="", buffering=1) as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(field.name for field in dataclasses.fields(Row))
        for row in rows:
            writer.writerow(dataclasses.astuple(row))
            kept.append(row)
    return kept


def faults(rows: list[Row]) -> list[str]:
    counts = defaultdict(set)
    for row in rows:
        if row.models:
            counts[row.input].add(row.models)
    wrong = [f"{row.feature}, {row.size}: {row.solver}: {row.fault}" for row in rows if row.fault]
    return wrong + [
        f"{formula}: the counts differ: {', '.join(sorted(said))}"
        for formula, said in counts.items()
        if len(said) > 1
    ]


def median_runs(rows: list[Row], clock: str) -> tuple[Row, Row | None]:
    """Ours, and that of the quickest peer."""
    by_solver = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.seconds(clock)):
        by_solver[row.solver].append(row)
    medians = {solver: runs[(len(runs) - 1) // 2] for solver, runs in by_solver.items()}
    ours = medians.pop(OURS)
    peers = [row for row in medians.values() if row.answer != "ERROR"]
    peers.sort(key=lambda row: (row.answer == "LIMIT", row.seconds(clock)))
    return ours, peers[0] if peers else None


def exceeds(figure: float, fair: float, noise: float) -> bool:
    return figure > TOLERANCE * fair + noise


def beside_peer(ours: Row, peer: Row | None, clock: str, marks: list[str]) -> list[str]:
    if not peer:
        return [""] * 4
    cut_short = peer.answer == "LIMIT"
    if not cut_short and exceeds(ours.seconds(clock), peer.seconds(clock), NOISE_SECONDS):
        marks.append("SLOWER")
    if not cut_short and exceeds(ours.peak_megabytes, peer.peak_megabytes, NOISE_MEGABYTES):
        marks.append("LARGER")
    seconds = ">" * cut_short + rounded(peer.seconds(clock))
    ratio = "<" * cut_short + rounded(ours.seconds(clock) / peer.seconds(clock))
    return [peer.solver, seconds, rounded(peer.peak_megabytes), ratio]


def growth(small: Row, large: Row, clock: str, marks: list[str]) -> list[str]:
    if not small.job or not large.job:
        return ["", ""]
    time, job = large.seconds(clock) / small.seconds(clock), large.job / small.job
    if exceeds(large.seconds(clock), job * small.seconds(clock), NOISE_SECONDS):
        marks.append("STEEPER")
    return [rounded(time), f"{rounded(job)} {large.job_unit}"]


def feature_lines(feature: Feature, rows: list[Row], clock: str) -> Iterable[list[str]]:
    smaller: Row | None = None
    for size in SIZES:
        runs = [row for row in rows if (row.feature, row.size) == (feature.name, size)]
        ours, peer = median_runs(runs, clock)
        if feature.job == "peer's time" and peer and peer.answer != "LIMIT":
            ours.job = peer.seconds(clock)
        marks = ["FAULT"] if any(row.fault for row in runs) else []
        yield [
            f"{feature.name}, {size}",
            *map(rounded, (ours.wall_seconds, ours.cpu_seconds, ours.peak_megabytes)),
            *beside_peer(ours, peer, clock, marks),
            *(growth(smaller, ours, clock, marks) if smaller else ["", ""]),
            ours.checked,
            " ".join(marks),
        ]
        smaller = ours


def table(features: list[Feature], rows: list[Row], clock: str) -> str:
    headings = ["feature", "wall s", "cpu s", "MB", "peer", f"{clock} s", "MB", "ratio",
                "growth: time", "job", "checked", "gaps"]
    lines = [line for feature in features for line in feature_lines(feature, rows, clock)]
    return aligned([headings, *lines])
