"""The cactus plot and the scaling plot, drawn by gnuplot."""

import math
import re
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from report import Results

Points = list[tuple[float, float]]

# Told apart by the colour-blind too (Okabe and Ito), and by their marks without any colour.
COLOURS = ("#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKS = (7, 5, 13, 11, 15)
GREY, OPEN_TRIANGLE = "#666666", 8


class Captions(NamedTuple):
    title: str
    labels: dict[str, str]  # by solver


class Curve(NamedTuple):
    label: str  # empty to stay out of the legend
    style: str
    points: Points


def quoted(text: str) -> str:
    return "'" + " ".join(text.split()).replace("'", "''") + "'"


def colour(results: Results, solver: str) -> str:
    return f"lc rgb '{COLOURS[results.solvers.index(solver) % len(COLOURS)]}'"


def curve(results: Results, captions: Captions, solver: str, points: Points, note: str) -> Curve:
    label = captions.labels.get(solver, solver)
    if results.has_own_clock(solver):
        label += ", search alone"
    mark = MARKS[results.solvers.index(solver) % len(MARKS)]
    size = 0.7 if len(points) < 30 else 0.4
    style = f"linespoints lw 2 pt {mark} ps {size} {colour(results, solver)}"
    return Curve(label + note, style, [(x, y) for x, y in points if y < math.inf])


def draw(path: Path, results: Results, captions: Captions, axis: str, curves: list[Curve]) -> None:
    """On a white ground of its own, which reads the same on a dark page."""
    curves = [each for each in curves if each.points]
    times = [y for each in curves for x, y in each.points if x >= 0]
    if not times:
        raise ValueError(f"{path}: nothing was solved, so there is nothing to plot")
    limits = sorted({run.limit for runs in results.runs.values() for run in runs
                     if run.answer == "LIMIT"})
    script = [
        f"set terminal {'pngcairo' if path.suffix == '.png' else 'svg'} size 800,560 "
        "font 'sans-serif,14' noenhanced background 'white'",
        f"set encoding utf8; set title {quoted(captions.title)}; {axis}",
        "set xlabel offset 0,0.5",
        "set ylabel 'wall-clock seconds (log scale)'; set logscale y; set format y '%g'",
        f"set yrange [{min(times) / 1.5}:{max(times + limits) * 2}]; unset mytics",
        "set border 3; set tics nomirror out; set grid lt 1 lc rgb '#e4e4e4'",
        "set key below center horizontal maxcols 2 Left reverse samplen 3 width -4 height 0.6",
    ]
    for limit in limits:
        script += [
            f"set arrow from graph 0, first {limit} to graph 1, first {limit} nohead dt 2 "
            f"lc rgb '{GREY}'",
            f"set label 'time limit, {limit:g} s' at graph 0.01, first {limit} offset 0,0.6 "
            f"tc rgb '{GREY}'",
        ]
    script.append("plot " + ", ".join(f"'-' with {each.style} title {quoted(each.label)}"
                                      for each in curves))
    for each in curves:
        script += [*(f"{x} {y}" for x, y in each.points), "e"]
    picture = subprocess.run(["gnuplot"], input="\n".join([*script, ""]).encode(),
                             stdout=subprocess.PIPE, check=True).stdout
    if path.suffix != ".png":  # gnuplot leaves many empty groups
        picture = re.sub(rb"<g [^<>]*>\s*</g>\s*|(?<=\n)\s+", b"", picture)
    path.write_bytes(picture)


def cactus(path: Path, results: Results, captions: Captions) -> None:
    curves = []
    for solver in results.solvers:
        times = sorted(results.seconds(solver, file) for file in results.files_of(solver))
        note = f": {sum(map(math.isfinite, times))} of {len(times)}"
        each = curve(results, captions, solver, list(enumerate(times, 1)), note)
        curves.append(each if each.points else each._replace(points=[(-1, 1)]))  # off the picture
    count = len(results.files)
    axis = (f"set xlabel 'formulas solved, each within that time'; set xrange [0:{count * 1.02}]; "
            f"set xtics {min(s for s in (1, 2, 5, 10, 20, 50, 100, count) if 12 * s >= count)}")
    draw(path, results, captions, axis, curves)


def medians(results: Results, solver: str) -> Points:
    """By the number of variables; infinite unless most formulas of that size were solved."""
    times: dict[int, list[float]] = defaultdict(list)
    for file in results.files_of(solver):
        times[results.runs[solver, file][0].variables].append(results.seconds(solver, file))
    return [(variables, statistics.median(times[variables])) for variables in sorted(times)]


def time_outs(results: Results, solver: str) -> list[Curve]:
    """Where a median is only known to lie past the limit, a dotted line leads up to that."""
    runs = [run for file in results.files_of(solver) for run in results.runs[solver, file]]
    limits = {float(run.variables): run.limit for run in runs if run.answer == "LIMIT"}
    points, ink = medians(results, solver), colour(results, solver)
    curves = []
    for before, (x, y) in zip([(0, math.inf), *points], points):
        if math.isinf(y) and x in limits:
            curves.append(Curve("", f"points pt {OPEN_TRIANGLE} lw 2 {ink}", [(x, limits[x])]))
            if before[1] < math.inf:
                curves.append(Curve("", f"lines dt 3 lw 2 {ink}", [before, (x, limits[x])]))
    return curves


def scaling(path: Path, results: Results, captions: Captions) -> None:
    curves, bounds = [], []
    for solver in results.solvers:
        curves.append(curve(results, captions, solver, medians(results, solver), ""))
        if solver == results.solvers[0] and results.has_own_clock(solver):
            whole = results.by_process_clock()
            each = curve(whole, captions, solver, medians(whole, solver), ", whole process")
            curves.append(each._replace(style=f"lines dt 2 lw 2 {colour(results, solver)}"))
        bounds += time_outs(results, solver)
    sizes = [run.variables for runs in results.runs.values() for run in runs]
    margin = (max(sizes) - min(sizes)) / 40 or 1
    if bounds:  # a point off the picture, for the legend
        style = f"points pt {OPEN_TRIANGLE} lw 2 lc rgb '{GREY}'"
        bounds.append(Curve("past the time limit", style, [(-1 - max(sizes), 1)]))
    axis = f"set xlabel 'variables'; set xrange [{min(sizes) - margin}:{max(sizes) + margin}]"
    draw(path, results, captions, axis, curves + bounds)
