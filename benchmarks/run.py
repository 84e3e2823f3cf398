#!/usr/bin/env python3
"""Times pcudasat beside other solvers, and exits with 1 if their answers or counts differ.

A command is split into words as a shell would, but no shell runs it. `{}` stands for the formula,
unpacked and without comments or SATLIB's ending; `{raw}` for the file as given; `{stats}` for a
file that pcudasat's --stats is to write. With neither of the first two, `{}` goes last.

For example:

  run.py --clock=search --repeats=3 --jobs=8 --csv=times.csv --pcudasat=gpu=--engine=membrane \\
    --gpu-peer=./yardstick --peer=./march_nh --peer='kissat=kissat -q' formulas/*.cnf.xz
"""

import argparse
import contextlib
import csv
import dataclasses
import os
import re
import shlex
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

sys.dont_write_bytecode = True  # keeps the checkout clean

import plots
from measure import ANSWERS, DEFAULT_PROGRAM, Instance, Launcher, Run, Solver, prepare, run_command
from report import Results, disagreements, load_runs

NAME = r"\w[\w.+-]*"


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument

    def add_solver(kind: str, metavar: str, text: str) -> None:
        add(kind, dest="solvers", action="append", default=[], metavar=metavar, help=text,
            type=lambda value: (kind, value))

    add("files", nargs="*", type=Path, metavar="FILE", help="plain, .gz, .xz, .lzma or .bz2")
    add_solver("--pcudasat", "NAME[=OPTIONS]", "a configuration (default: one, with no options)")
    add_solver("--gpu-peer", "[NAME=]COMMAND", "a solver that takes turns with pcudasat")
    add_solver("--peer", "[NAME=]COMMAND", "a solver that needs one core")
    add("--peers-only", action="store_true", help="leave out the default configuration")
    add("--program", default=str(DEFAULT_PROGRAM), help="pcudasat (default: build/pcudasat)")
    add("--jobs", type=int, default=0, metavar="N",
        help="run N one-core peers at a time, beside the rest (default: all solvers take turns)")
    add("--limit", type=float, default=60, metavar="S", help="seconds for a run (default: 60)")
    add("--repeats", type=int, default=1, metavar="N", help="take the median of N runs")
    add("--repeat-under", type=float, default=10, metavar="S",
        help="do not repeat a run that took S seconds, or gave no answer (default: 10)")
    add("--clock", choices=("process", "search"), default="process",
        help="time the whole process (default), or the search alone where a solver reports it")
    add("--against", metavar="NAME", help="divide times by this solver's (default: the first)")
    add("--expected", type=Path, metavar="TSV", help="known results: file, expected, models")
    add("--csv", type=Path, metavar="FILE", help="write a row for each run, as it ends")
    add("--load", type=Path, action="append", default=[], metavar="CSV",
        help="report these earlier runs too; needs no FILE")
    add("--cactus", type=Path, metavar="PICTURE", help="plot time against formulas solved")
    add("--scaling", type=Path, metavar="PICTURE",
        help="plot the median time against variables; a picture is .svg or .png, by gnuplot")
    add("--title", default="", help="of the plots")
    add("--label", action="append", default=[], metavar="NAME=TEXT", help="a solver in the legend")
    return parser


def parse_solver(kind: str, text: str, program: str) -> Solver:
    if kind == "--pcudasat":
        name, _, options = text.partition("=")
        command = [program, "--stats={stats}", *shlex.split(options)]
    else:
        named = re.fullmatch(f"({NAME})=(.*)", text, re.DOTALL)
        command = shlex.split(named[2] if named else text) or [""]
        name = named[1] if named else Path(command[0]).name
    if not re.fullmatch(NAME, name):
        raise ValueError(f"{kind}: a name consists of letters, digits and _.+-, unlike {name!r}")
    if not shutil.which(command[0]):
        raise ValueError(f"{name}: cannot run {command[0]!r}")
    return Solver(name, command, kind == "--peer")


def check(options: argparse.Namespace, solvers: list[Solver]) -> None:
    """Finds now what would otherwise go wrong after the last run."""
    if not options.files and not options.load:
        raise ValueError("give formulas to run, or --load")
    if options.limit <= 0 or options.repeats < 1 or options.jobs < 0:
        raise ValueError("--limit and --repeats must be positive, and --jobs not negative")
    if len({solver.name for solver in solvers}) < len(solvers):
        raise ValueError("two solvers have the same name; write NAME=COMMAND")
    if (options.cactus or options.scaling) and not shutil.which("gnuplot"):
        raise ValueError("plots need gnuplot; write --csv here, and --load it where gnuplot is")
    if not all("=" in label for label in options.label):
        raise ValueError("write --label=NAME=TEXT")
    if options.csv and options.csv.exists() and any(map(options.csv.samefile, options.files)):
        raise ValueError(f"--csv would overwrite the formula {options.csv}")


def run_all(
    options: argparse.Namespace, solvers: list[Solver], record: Callable[[Run], None]
) -> None:
    launcher = Launcher(options.limit)

    def repeat(solver: Solver, instance: Instance) -> None:
        for _ in range(options.repeats):
            with tempfile.TemporaryDirectory() as scratch:
                run = launcher.measure(solver, instance, Path(scratch))
            record(run)
            if run.answer not in ANSWERS or run.process_seconds >= options.repeat_under:
                break

    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadPoolExecutor(1) as in_turn,
        ThreadPoolExecutor(max(1, options.jobs)) as spare,
        contextlib.closing(launcher),
    ):
        files = enumerate(dict.fromkeys(options.files))
        instances = [prepare(file, Path(folder, f"{number}.cnf")) for number, file in files]
        tasks = [
            (spare if solver.single_core and options.jobs else in_turn).submit(repeat, solver, each)
            for each in instances
            for solver in solvers
        ]
        for task in as_completed(tasks):
            task.result()


def collect(options: argparse.Namespace, solvers: list[Solver]) -> list[Run]:
    earlier = [run for path in options.load for run in load_runs(path)]
    runs: list[Run] = []
    lock = threading.Lock()
    with open(options.csv or os.devnull, "w", newline="", buffering=1) as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(field.name for field in dataclasses.fields(Run))

        def record(run: Run) -> None:
            with lock:
                runs.append(run)
                rows.writerow(dataclasses.astuple(run))

        for run in earlier:
            record(run)
        run_all(options, solvers, record)
    return runs


def benchmark(options: argparse.Namespace) -> int:
    named = options.solvers
    if options.files and not options.peers_only and "--pcudasat" not in dict(named):
        named = [("--pcudasat", "pcudasat"), *named]
    solvers = [parse_solver(kind, text, options.program) for kind, text in named]
    check(options, solvers)
    with open(options.expected or os.devnull, newline="") as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    runs = collect(options, solvers)
    if options.against and all(run.solver != options.against for run in runs):
        raise ValueError(f"--against: no solver is called {options.against!r}")
    results = Results(runs, [options.against, *(solver.name for solver in solvers)], options.clock)
    print(results.table(), flush=True)
    faults = disagreements(runs, expected)
    for fault in faults:
        print(fault, file=sys.stderr)
    captions = plots.Captions(options.title, dict(each.split("=", 1) for each in options.label))
    for path, plot in ((options.cactus, plots.cactus), (options.scaling, plots.scaling)):
        if path:
            plot(path, results, captions)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(run_command(make_parser(), benchmark))
