#!/usr/bin/env python3
"""Times each feature of pcudasat on a small input and a large one, beside its peers.

Every result is checked, and the exit status is 1 if one is wrong or missing. `ratio` is our time
over the quickest peer's, and `growth` is how many times larger the time and the job are on the
large input. The features are listed in features.py.

For example:

  everything.py --device=gpu --jobs=14 --peers=solvers --inputs=inputs --csv=everything.csv
"""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True  # keeps the checkout clean

import checks
import gaps
from features import PARALLEL_PEERS, Feature, Input, all_features
from measure import ANSWERS, DEFAULT_PROGRAM, Instance, Launcher, Solver, run_command

GENERATE = [sys.executable, "-E", str(Path(__file__).with_name("generate.py"))]
CHORE_SECONDS = 600  # the limit for making an input or checking a result
MOST_TASKS = 10_000  # each waits for its input and its core in a thread of its own

Files = tuple[Future[Path], Future[Path]]  # a formula as the feature reads it, and plain


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("features", nargs="*", metavar="FEATURE", help="time only these (default: all)")
    add("--device", choices=("cpu", "gpu"), default="cpu",
        help="where membranes run: on one core (default), or with larger inputs on the GPU")
    add("--program", default=str(DEFAULT_PROGRAM), help="pcudasat (default: build/pcudasat)")
    add("--peers", default="", metavar="FOLDER[:FOLDER]",
        help="where to find any of cadical, kissat, gimsatul, march_nh, march_cu, tawSolver, "
        "ctawSolver, probSAT, pcudasat-original, and drat-trim and cake_lpr to check proofs")
    add("--jobs", type=int, default=0, metavar="N",
        help="run N one-core processes at a time, beside the rest (default: all take turns)")
    add("--limit", type=float, default=20, metavar="S", help="seconds for a run (default: 20)")
    add("--repeats", type=int, default=1, metavar="N", help="take the median of N runs")
    add("--clock", choices=("wall", "cpu"), default="wall", help="for ratios and growth")
    add("--inputs", type=Path, metavar="FOLDER", help="keep the generated inputs there")
    add("--csv", type=Path, metavar="FILE", help="write a row for each run, as it ends")
    return parser


def list_strategies(program: str) -> list[str]:
    text = subprocess.run([program, "--help"], stdout=subprocess.PIPE, text=True, check=True).stdout
    if not (listed := re.search(r"--evolution=auto\|(\S+)", text)):
        raise ValueError(f"{program} lists no strategies")
    return listed[1].split("|")


def choose_features(options: argparse.Namespace) -> list[Feature]:
    features = all_features(list_strategies(options.program), options.device == "gpu")
    names = [feature.name for feature in features]
    if unknown := set(options.features).difference(names):
        raise ValueError(f"no feature {min(unknown)!r}; there are {', '.join(names)}")
    chosen = [feature for feature in features if feature.name in (options.features or names)]
    for feature in [each for each in chosen if each.packer]:
        if not shutil.which(tool := feature.packer.split()[0]):
            print(f"leaving out {feature.name}: there is no {tool}", file=sys.stderr)
            chosen.remove(feature)
    return chosen


class Bench:
    """Gives each process a core or the GPU to itself, as soon as its input has been made."""

    def __init__(self, options: argparse.Namespace, scratch: Path, tasks: ThreadPoolExecutor):
        self.options, self.scratch, self.tasks = options, scratch, tasks
        self.inputs: Path = (options.inputs or scratch).absolute()
        self.inputs.mkdir(parents=True, exist_ok=True)
        self.made: dict[Path, Future[Path]] = {}
        self.timed, self.chores = Launcher(options.limit), Launcher(CHORE_SECONDS)
        self.turn = threading.Semaphore()
        self.spare = threading.Semaphore(options.jobs) if options.jobs else self.turn

    def close(self) -> None:
        self.timed.close()
        self.chores.close()

    def find(self, peer: str) -> str | None:
        return shutil.which(peer, path=self.options.peers)

    def output(self, command: list[str], alone: bool = False) -> str:
        with tempfile.NamedTemporaryFile(dir=self.scratch) as log:
            with self.turn if alone else self.spare:
                self.chores.execute(command, Path(log.name))
            return log.read().decode(errors="replace")

    def search(self, *arguments: str) -> dict[str, Any]:
        options = ["--engine=membrane", f"--device={self.options.device}", "--stats=-", "-q"]
        said = self.output([self.options.program, *options, *arguments], alone=True)
        return checks.statistics_in(said.splitlines())[0]

    def write(self, path: Path, command: list[str], source: Future[Path] | None) -> Path:
        if source:
            command = [*command, "-c", str(source.result())]
        if not path.exists():
            unfinished = path.with_name(path.name + ".part")
            with self.spare:
                status = self.chores.execute(command, unfinished)[0]
            if status:
                raise subprocess.CalledProcessError(status, command)
            unfinished.rename(path)
        return path

    def order(self, feature: Feature, given: Input) -> Files:
        plain = raw = self.inputs / (re.sub(r"[ -]+", "-", given.recipe) + ".cnf")
        if plain not in self.made:
            command = [*GENERATE, *given.recipe.split()]
            self.made[plain] = self.tasks.submit(self.write, plain, command, None)
        if feature.packer:
            raw = plain.with_name(f"{plain.name}.{feature.suffix}")
            command = feature.packer.split()
            self.made[raw] = self.tasks.submit(self.write, raw, command, self.made[plain])
        return self.made[raw], self.made[plain]

    def solvers(self, feature: Feature) -> list[Solver]:
        ours = [self.options.program, "--stats=-", *feature.options.split()]
        solvers = [Solver(gaps.OURS, ours, not feature.alone)]
        for name, *words in map(str.split, feature.peers):
            if path := self.find(name):
                is_parallel = feature.alone and name in PARALLEL_PEERS
                solvers.append(Solver(name, [path, *words], not is_parallel))
        return solvers

    def time(self, feature: Feature, size: int, solver: Solver, files: Files) -> gaps.Row:
        given, (raw, plain) = feature.inputs[size], (file.result() for file in files)
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            script = feature.script if solver.name == gaps.OURS else feature.peer_script
            command = ["sh", "-c", script, "{raw}"] if script else []
            command = [word.replace("{folder}", folder).replace("{setting}", given.setting)
                       for word in command + solver.command]
            with self.spare if solver.single_core else self.turn:
                run = self.timed.measure(solver._replace(command=command), Instance(raw, raw, 0),
                                         Path(folder))
            row = gaps.row_of(feature, size, run)
            evidence = checks.Evidence(run, given.answer, given.models, given.setting, plain,
                                       Path(folder), self)
            try:
                if solver.name == gaps.OURS:
                    checks.require(run.answer not in ("LIMIT", "ERROR"), run.answer.lower())
                    row.checked, row.job = feature.check(evidence), evidence.job(feature.job)
                elif run.answer in ANSWERS:
                    row.checked = checks.answer(evidence)
            except checks.Wrong as wrong:
                row.fault = str(wrong)
            return row

    def time_all(self, runs: list[tuple[Feature, int, Solver, Files]]) -> Iterator[gaps.Row]:
        """What takes every core waits until the others have finished."""
        for is_last in (False, True):
            tasks = [self.tasks.submit(self.time, feature, size, solver, files)
                     for feature, size, solver, files in runs
                     if is_last == (feature.on_all_cores and not solver.single_core)]
            yield from (task.result() for task in as_completed(tasks))


def benchmark(options: argparse.Namespace) -> int:
    if options.limit <= 0 or options.repeats < 1 or options.jobs < 0:
        raise ValueError("--limit and --repeats must be positive, and --jobs not negative")
    os.environ.pop("PCUDASAT_OPTIONS", None)
    sys.setswitchinterval(1e-4)  # so that a busy check does not delay reading the clock
    features = choose_features(options)
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(MOST_TASKS) as tasks,
        contextlib.closing(Bench(options, Path(scratch), tasks)) as bench,
    ):
        cases = [(feature, size, bench.order(feature, feature.inputs[size]))
                 for size in (1, 0) for feature in features]  # the longest start first
        runs = [(feature, size, solver, files)
                for _ in range(options.repeats)
                for feature, size, files in cases
                for solver in bench.solvers(feature)]
        rows = gaps.record(options.csv, bench.time_all(runs))
    print(gaps.table(features, rows, options.clock), flush=True)
    faults = gaps.faults(rows)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(run_command(make_parser(), benchmark))
