#!/usr/bin/env python3
"""Kills runs with a checkpoint at random moments, and starts them again until they end.

The answer and the count must be those of an unbroken run. Each family's formula grows until that
run's search takes long enough. The files of a fault stay in the current folder.
"""

import argparse
import collections
import itertools
import json
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

GENERATE = Path(__file__).parent.parent / "benchmarks" / "generate.py"
# Frequent writes put some kills in the middle of one, and the trials change course in between.
CLOCKS = "--set=checkpoint.seconds=0.02,search.review=0.005,trial.delay=0.02,trial.least=0.005"
HUNG_SECONDS, POLL_SECONDS = 20, 0.005


class Family(NamedTuple):
    formula: str  # for generate.py, with a place for the size
    sizes: range
    options: str


# A count shows work that is lost or done twice. So does a formula with one or two models.
FAMILIES = [
    Family("random 3 {} --ratio 4.15", range(100, 700, 30), "--count"),
    Family("random 5 {} --ratio 20", range(30, 140, 8), "--count"),
    Family("queens {}", range(8, 17), "--count --project=1-40 --engine=membrane"),
    Family("factoring {}", range(8, 27), "--engine=membrane"),
    Family("factoring {}", range(8, 27), "--evolution=learning --engine=membrane"),
    Family("random 3 {} --ratio 4.4", range(120, 800, 40), ""),
]


class Reference(NamedTuple):
    formula: Path
    command: list[str]
    outcome: str
    search: float  # seconds
    total: float


def outcome(status: int, output: str) -> str:
    kept = [line for line in output.splitlines() if line.startswith(("s ", "c s exact", "pcudasat"))]
    return f"status {status}: {', '.join(kept)}"


def start(command: list[str]) -> "subprocess.Popen[str]":
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def make_reference(family: Family, solver: list[str], search: float, skip: float) -> Reference:
    """The first of the family whose search takes that long, unless it takes far longer."""
    found = None
    for size in family.sizes[int(skip * len(family.sizes)) :]:
        formula = Path(f"kills-{FAMILIES.index(family)}-{size}.cnf")
        words = family.formula.format(size).split()
        formula.write_bytes(subprocess.check_output([sys.executable, "-S", GENERATE, *words]))
        command = [*solver, "-qn", CLOCKS, *family.options.split(), str(formula)]
        process = start([*command, "--stats=-", f"--time={2 + 8 * search}"])
        output = process.communicate()[0]
        if process.returncode == 0 and found:
            formula.unlink()
            break
        if process.returncode not in (10, 20):
            sys.exit(f"{' '.join(command)}: {outcome(process.returncode, output)}")
        if found:
            found.formula.unlink()
        seconds = json.loads(output.splitlines()[0])["seconds"]
        result = outcome(process.returncode, output)
        found = Reference(formula, command, result, seconds["search"], seconds["total"])
        if found.search >= search:
            break
    assert found, "a size to try"
    return found


def open_work(checkpoint: Path) -> set[str]:
    lines = checkpoint.read_text().splitlines() if checkpoint.exists() else []
    return {line for line in lines if line.startswith("a ") and line != "a 0"}


def kill_and_resume(reference: Reference, number: int, most_kills: int) -> list[str]:
    """Returns a word for each thing that has happened."""
    dice, checkpoint = random.Random(number), Path(f"kills-{number}.icnf")
    events: list[str] = []
    for kills in itertools.count():
        before = open_work(checkpoint)
        process = start([*reference.command, f"-t{HUNG_SECONDS}", f"--checkpoint={checkpoint}"])
        kill = dice.choice([signal.SIGKILL, signal.SIGTERM])
        if kills < most_kills:
            # Most kills wait for progress, or the start of CUDA would get nearly all of them.
            waits = dice.random() < 0.8
            while waits and process.poll() is None and open_work(checkpoint) == before:
                time.sleep(POLL_SECONDS)
            time.sleep(dice.uniform(0, reference.search / 4 if waits else reference.total))
            process.send_signal(kill)
        output = process.communicate()[0]
        if process.returncode != -kill or kills == most_kills:
            break
        events.append(kill.name)
        if open_work(checkpoint) != before:
            events.append("kills after progress")
    result = outcome(process.returncode, output)
    if result != reference.outcome:
        print(f"{' '.join(reference.command)} --checkpoint={checkpoint}", file=sys.stderr)
        print(f"  {result}, in place of {reference.outcome}", file=sys.stderr)
        return [*events, "faults"]
    checkpoint.unlink()
    Path(f"{checkpoint}.new~").unlink(missing_ok=True)
    return [*events, "runs killed and resumed" if events else "runs never killed"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="that are killed at least once")
    parser.add_argument("--kills", type=int, default=2, help="the most for each run")
    parser.add_argument("--seconds", type=float, default=600, help="after which none is begun")
    parser.add_argument("--search", type=float, default=0.2, help="the least seconds of a search")
    parser.add_argument("--skip", type=float, default=0, help="the share of sizes that is too small")
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    parser.add_argument("solver", nargs=argparse.REMAINDER, help="pcudasat, with any options")
    arguments = parser.parse_args()
    began = time.monotonic()
    totals = collections.Counter({"runs killed and resumed": 0, "faults": 0})

    def prepare(family: Family) -> Reference:
        return make_reference(family, arguments.solver, arguments.search, arguments.skip)

    def work(job: int) -> None:
        for number in itertools.count(job, arguments.jobs):
            enough = totals["runs killed and resumed"] + totals["faults"] >= arguments.runs
            if enough or time.monotonic() > began + arguments.seconds:
                return
            reference = random.Random(-number).choice(references)
            totals.update(kill_and_resume(reference, number, arguments.kills))

    with ThreadPoolExecutor(arguments.jobs) as pool:
        references = list(pool.map(prepare, FAMILIES))
        list(pool.map(work, range(arguments.jobs)))
    counts = ", ".join(f"{count} {event}" for event, count in totals.items())
    print(f"{counts}, in {time.monotonic() - began:.1f} s")
    if totals["faults"]:
        sys.exit(1)
    for reference in references:
        reference.formula.unlink()


if __name__ == "__main__":
    main()
