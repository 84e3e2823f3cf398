"""One timed run of one solver on one formula, and what its output says."""

import argparse
import bz2
import contextlib
import ctypes
import gzip
import json
import lzma
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, CalledProcessError, Popen
from typing import Any, NamedTuple

ANSWERS = ("SAT", "UNSAT")
DEFAULT_PROGRAM = Path(__file__).resolve().parent.parent / "build" / "pcudasat"
OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".lzma": lzma.open,
    ".bz2": bz2.open,
}

# Competition output, ctawSolver, the tab-separated line of the yardstick, the original pcudasat.
PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"s (?P<answer>SAT|UNSAT)ISFIABLE\s*$",
        r"c s exact arb int (?P<models>\d+)",
        r"c number_of_solutions\s+(?P<models>\d+)",
        r".*\t(?P<answer>[A-Z]+)\t(?P<search>[\d.]+) s\t(?P<membranes>\d+) membranes",
        r"Execution time: (?P<milliseconds>[\d.e+-]+) ms",
        r"Response of the system: The answer is (?P<truth>true|false)",
    )
]


# A process's peak memory starts at that of the one that forked it. So a small shell forks the
# solver and ends, this script adopts the orphan, and a line on the pipe lets it begin.
STARTER = 'exec 3<&0; (read -r go <&3 && exec "$@" 3<&-) >&2 & echo $!'
PR_SET_CHILD_SUBREAPER = 36


class Solver(NamedTuple):
    name: str
    command: list[str]
    single_core: bool


class Instance(NamedTuple):
    raw: Path
    plain: Path
    variables: int


@dataclass
class Run:
    """A row of the CSV file."""

    file: str
    variables: int
    solver: str
    limit: float
    process_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    answer: str = "UNKNOWN"  # or SAT, UNSAT, LIMIT, ERROR
    search_seconds: float | None = None
    membranes: int | None = None
    models: str = ""


def write_plain(lines: Iterable[bytes], plain: Path) -> int:
    """Leaves out comments and SATLIB's endings, which peers refuse. Returns the variable count."""
    variables, clauses_left = 0, -1
    with plain.open("wb") as output:
        for line in lines:
            words = line.split()
            if not words or words[0].startswith(b"c") or (words == [b"0"] and clauses_left == 0):
                continue
            if words[0] == b"%":
                break
            if words[:2] == [b"p", b"cnf"]:
                variables, clauses_left = map(int, words[2:4])
            else:
                clauses_left -= words.count(b"0")
            output.write(b" ".join(words) + b"\n")
    return variables


def prepare(raw: Path, plain: Path) -> Instance:
    with OPENERS.get(raw.suffix, open)(raw, "rb") as lines:
        return Instance(raw, plain, write_plain(lines, plain))


def fill_in(command: list[str], instance: Instance, stats: Path) -> list[str]:
    paths = {"{}": instance.plain, "{raw}": instance.raw.absolute(), "{stats}": stats}

    def path_for(key: re.Match[str]) -> str:
        return str(paths[key[0]])

    if not any("{}" in word or "{raw}" in word for word in command):
        command = [*command, "{}"]
    return [re.sub(r"\{(raw|stats|)\}", path_for, word) for word in command]


def read_output(run: Run, lines: Iterable[str]) -> str:
    """Fills in what the solver printed, and returns its last line."""
    found: dict[str, str] = {}
    line = ""
    for line in lines:
        if not line.startswith("v "):
            for match in filter(None, (pattern.match(line) for pattern in PATTERNS)):
                found |= match.groupdict()
    if "truth" in found:
        run.answer = "SAT" if found["truth"] == "true" else "UNSAT"
    if found.get("answer") in ANSWERS:
        run.answer = found["answer"]
    if "milliseconds" in found:
        run.search_seconds = float(found["milliseconds"]) / 1000
    if "search" in found:
        run.search_seconds, run.membranes = float(found["search"]), int(found["membranes"])
    run.models = found.get("models", "")
    return line.strip()


def read_stats(run: Run, path: Path) -> None:
    stats = json.loads(path.read_bytes())
    run.search_seconds = stats["seconds"]["search"]
    run.membranes = stats.get("membranes")


class Launcher:
    """Starts each solver in a process group of its own, so that none outlives its run."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.lock = threading.Lock()
        self.groups: set[int] = set()
        self.closed = False
        if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1)):
            raise OSError(ctypes.get_errno(), "cannot adopt processes")

    def kill(self, group: int) -> None:
        with self.lock, contextlib.suppress(ProcessLookupError):
            if group in self.groups:
                self.groups.remove(group)
                os.killpg(group, signal.SIGKILL)

    def close(self) -> None:
        with self.lock:
            self.closed = True
            groups = list(self.groups)
        for group in groups:
            self.kill(group)

    def execute(self, command: list[str], log: Path) -> tuple[int, float, float, float]:
        """Returns the exit status, the seconds of wall clock and of CPU, and the peak megabytes."""
        with self.lock, log.open("wb") as output:
            if self.closed:
                raise InterruptedError("the benchmark was stopped")
            shell = Popen(["sh", "-c", STARTER, "sh", *command], bufsize=0, stdin=PIPE,
                          stdout=PIPE, stderr=output, start_new_session=True)
            assert shell.stdin and shell.stdout
            with shell.stdout:
                pid, group = int(shell.stdout.readline()), shell.pid
            shell.wait()
            self.groups.add(group)
            start = time.perf_counter()
            with shell.stdin:
                shell.stdin.write(b"\n")
        timer = threading.Timer(self.limit, self.kill, [group])
        timer.start()
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)  # its group's number stays taken
        seconds = time.perf_counter() - start
        timer.cancel()
        self.kill(group)
        _, status, usage = os.wait4(pid, 0)
        if self.closed:
            raise InterruptedError("the benchmark was stopped")
        cpu = usage.ru_utime + usage.ru_stime
        return os.waitstatus_to_exitcode(status), seconds, cpu, usage.ru_maxrss / 1024

    def measure(self, solver: Solver, instance: Instance, folder: Path) -> Run:
        """Leaves the solver's output in the folder, as `log`."""
        log, stats = folder / "log", folder / "stats.json"
        status, *usage = self.execute(fill_in(solver.command, instance, stats), log)
        # A spreadsheet would take a name that starts so for a formula.
        name = re.sub(r"^(?=[-+=@\s])", "./", str(instance.raw))
        seconds, cpu, peak = (round(figure, 6) for figure in usage)
        run = Run(name, instance.variables, solver.name, self.limit, seconds, cpu, peak)
        if seconds >= self.limit:
            run.answer = "LIMIT"
            return run
        with log.open(errors="replace") as lines:
            last_line = read_output(run, lines)
        if status not in (0, {"SAT": 10, "UNSAT": 20}.get(run.answer)):
            print(f"{solver.name} on {name}: exit {status}: {last_line}", file=sys.stderr)
            run.answer, run.models = "ERROR", ""
        elif stats.exists():
            read_stats(run, stats)
        return run


def run_command(parser: argparse.ArgumentParser, work: Callable[[argparse.Namespace], int]) -> int:
    """The main function of a benchmark command: a signal or an error ends it without a trace."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return work(parser.parse_intermixed_args())
    except KeyboardInterrupt:
        return 130
    except (OSError, EOFError, ValueError, lzma.LZMAError, CalledProcessError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
