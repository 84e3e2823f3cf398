"""The features that everything.py times: their inputs, commands, peers and checks."""

import os
from dataclasses import dataclass, replace
from typing import NamedTuple

import checks


class Input(NamedTuple):
    recipe: str  # the arguments of generate.py
    answer: str
    models: str = ""
    setting: str = ""  # stands for `{setting}` in commands


@dataclass(frozen=True)
class Feature:
    """In commands, `{raw}` is the input and `{folder}` is for whatever the run writes."""

    name: str
    inputs: tuple[Input, Input]  # small, and about ten times that
    options: str
    job: str  # what measures it: a member of --stats, or a key of checks.JOBS
    peers: tuple[str, ...] = ()  # commands
    check: checks.Check = checks.answer
    alone: bool = False  # takes the GPU or every core
    on_all_cores: bool = False
    packer: str = ""  # a command that compresses the input
    suffix: str = ""  # of its files, by which peers know the format
    script: str = ""  # for `sh -c`, with the input as $0 and the command as $@
    peer_script: str = ""


PACKERS = {"gz": "gzip -1", "xz": "xz -0", "bz2": "bzip2 -1", "zst": "zstd -1"}
QUEENS = {9: "352", 10: "724", 11: "2680", 12: "14200", 13: "73712", 14: "365596"}
SUBSETS = {"44 15": "1805", "52 16": "31590", "60 17": "202389"}
CDCL = ("cadical -q -n", "kissat -q -n")
LOOK_AHEAD = ("march_nh", "tawSolver")
GIMSATUL = f"gimsatul -q -n --threads={len(os.sched_getaffinity(0))}"
PARALLEL_PEERS = ("gimsatul", "pcudasat-original")  # where the feature itself takes more than a core
PIPED = 'cat "$0" | "$@"'


def inputs(recipe: str, answer: str, small: object, large: object) -> tuple[Input, Input]:
    return Input(recipe.format(small), answer), Input(recipe.format(large), answer)


def refutable(small: int, large: int) -> tuple[Input, Input]:
    return inputs("random 3 {} --ratio 4.4 --seed 81", "UNSAT", small, large)


def countable(small: int, large: int) -> tuple[Input, Input]:
    return inputs("random 3 {} --ratio 4 --seed 84", "SAT", small, large)


def queens(small: int, large: int) -> tuple[Input, Input]:
    return (Input(f"queens {small}", "SAT", QUEENS[small]),
            Input(f"queens {large}", "SAT", QUEENS[large]))


def primes(small: int, large: int, seed: int) -> tuple[Input, Input]:
    return inputs(f"factoring {{}} --prime --seed {seed}", "UNSAT", small, large)


def subsets(small: str, large: str) -> tuple[Input, Input]:
    return (Input(f"subsets {small}", "SAT", SUBSETS[small]),
            Input(f"subsets {large}", "SAT", SUBSETS[large]))


def with_settings(pair: tuple[Input, Input], small: str, large: str) -> tuple[Input, Input]:
    return pair[0]._replace(setting=small), pair[1]._replace(setting=large)


STRUCTURED = inputs("structured {} --seed 81", "SAT", 90_000, 900_000)
WALKABLE = inputs("random 3 {} --ratio 4 --seed 81", "SAT", 12_000, 120_000)


def on_one_core() -> list[Feature]:
    """What never uses a GPU. The ways in stand beside CaDiCaL, so that only the reading differs."""
    file = Feature("file", STRUCTURED, "-n --engine=cdcl", "bytes", CDCL[:1])
    features = [
        file,
        replace(file, name="pipe", script=PIPED, peer_script=PIPED),
        *(
            replace(file, name=suffix, packer=packer, suffix=suffix,
                    peers=() if suffix == "zst" else file.peers)
            for suffix, packer in PACKERS.items()
        ),
        Feature("model", inputs("random 3 {} --ratio 0.001 --seed 81", "SAT", 10**6, 10**7), "",
                "variables", ("cadical -q", "kissat -q"), checks.model),
        Feature("cdcl", primes(15, 17, 82), "--engine=cdcl", "peer's time", CDCL),
        Feature("cdcl-proof", primes(14, 16, 83),
                "--engine=cdcl {raw} {folder}/proof", "proof bytes",
                tuple(peer + " {raw} {folder}/proof" for peer in CDCL), checks.proof),
        Feature("walk", WALKABLE, "--engine=walk", "flips", ("probSAT -a {raw} 0",), checks.model),
        simulation(0, 13, 16, beside_original=True),
    ]
    return [replace(each, options=f"--device=cpu --threads=1 {each.options}") for each in features]


def simulation(mode: int, small: int, large: int, beside_original: bool) -> Feature:
    # The original takes at most 256 literals.
    pair = inputs(f"random 3 {{}} --ratio {3.9 if beside_original else 2} --seed 81", "SAT", small,
                  large)
    if not beside_original:
        return Feature(f"s{mode}-long", pair, f"-s {mode}", "clause tests", (), checks.model)
    peer = f"pcudasat-original -s {mode} -f {{raw}}"
    return Feature(f"s{mode}", pair, f"-s {mode}", "clause tests", (peer,), checks.model)


def strategy(name: str, gpu: bool) -> Feature:
    """Each on the formulas that it is meant for. Any other than these three gets circuits."""
    if name == "learning":
        # With some seeds the larger prime is the easier one.
        pair = primes(17, 20, 86) if gpu else primes(14, 17, 84)
        return Feature(name, pair, f"--evolution={name}", "conflicts", CDCL)
    if name == "probing":
        pair, peers = refutable(*((520, 590) if gpu else (280, 355))), LOOK_AHEAD
    elif name == "slicing":
        sizes = (104, 118) if gpu else (66, 82)
        pair, peers = inputs("random 5 {} --ratio 22 --seed 81", "UNSAT", *sizes), LOOK_AHEAD
    else:
        pair, peers = inputs("miter {}", "UNSAT", *((16, 18) if gpu else (13, 15))), CDCL
    return Feature(name, pair, f"--evolution={name}", "membranes", peers)


def with_membranes(strategies: list[str], gpu: bool) -> list[Feature]:
    """What runs on the GPU, or else on one core."""
    provable = refutable(*((270, 340) if gpu else (190, 250)))
    long_search = (with_settings(refutable(560, 610), "0.4", "1.2") if gpu
                   else with_settings(refutable(280, 355), "0.1", "1"))
    counted = countable(*((300, 330) if gpu else (210, 220)))
    # The depths give march_cu about as many cubes.
    divisible = (with_settings(refutable(410, 480), "12", "15") if gpu
                 else with_settings(refutable(280, 355), "8", "12"))
    searches = [
        *(strategy(name, gpu) for name in strategies),
        *(
            Feature(name, provable, f"{option} {{raw}} {{folder}}/{file}", "proof bytes",
                    (f"kissat -q {option} {{raw}} {{folder}}/{file}",), checks.proof)
            for name, option, file in (("proof", "", "proof"),
                                       ("text-proof", "--no-binary", "proof"),
                                       ("gz-proof", "", "proof.gz"))
        ),
        Feature("lrat", provable, "{raw} {folder}/proof.lrat", "proof bytes", (), checks.proof),
        Feature("count", counted, "--count", "membranes", ("ctawSolver",)),
        Feature("count-queens", queens(*((12, 14) if gpu else (11, 13))), "--count", "membranes",
                ("ctawSolver",)),
        Feature("projection", subsets(*(("52 16", "60 17") if gpu else ("44 15", "52 16"))),
                "--count", "membranes"),
        Feature("all", queens(*((12, 14) if gpu else (11, 13))), "--all", "output bytes", (),
                checks.listing),
        Feature("estimate", refutable(*((490, 560) if gpu else (280, 350))), "--estimate",
                "estimated_membranes", (), checks.estimate),
        Feature("checkpoint", long_search, "--checkpoint={folder}/kept {raw}", "membranes",
                script='"$@" -t {setting}; "$@"', check=checks.resumption),
        Feature("split", divisible, "--split=16 --output={folder}/shares", "cubes",
                ("march_cu {raw} -d {setting} -o {folder}/cubes",), checks.shares),
    ]
    features = [replace(each, options=f"--engine=membrane {each.options}") for each in searches]
    # The walk's tries at palindromes would find these at once.
    colourings = ("3 14 185", "3 15 217") if gpu else ("3 13 159", "3 14 185")
    features.append(
        Feature("walk-colouring", inputs("waerden {}", "SAT", *colourings),
                "--engine=walk --no-symmetry", "flips", ("probSAT -a {raw} 0",), checks.model))
    if gpu:
        features += [simulation(1, 18, 21, True), simulation(2, 18, 21, True)]
    features += [simulation(1, *((27, 30) if gpu else (19, 22)), False),
                 simulation(2, *((41, 44) if gpu else (32, 35)), False)]
    place = "--device=gpu" if gpu else "--device=cpu --threads=1"
    return [replace(each, options=f"{place} {each.options}", alone=gpu) for each in features]


def on_all_cores(gpu: bool) -> list[Feature]:
    """The race on a formula for each engine to win, the portfolio of CDCL, and a batch."""
    repeated = 'yes "$0" | head -n {setting} | '
    features = [
        Feature("race-membrane", refutable(*((310, 380) if gpu else (250, 320))), "", "membranes",
                ("march_nh",)),
        Feature("race-cdcl", STRUCTURED, "-n", "bytes", CDCL),
        Feature("race-walk", WALKABLE, "", "flips", ("probSAT -a {raw} 0",), checks.model),
        Feature("race-proof", refutable(*((240, 310) if gpu else (200, 260))),
                "{raw} {folder}/proof", "proof bytes", ("kissat -q {raw} {folder}/proof",),
                checks.proof),
        Feature("portfolio", primes(*((16, 18) if gpu else (14, 16)), 85), "--engine=cdcl",
                "peer's time", (GIMSATUL,)),
        Feature("batch", with_settings(refutable(100, 100), "100", "1000"), "--batch", "files",
                CDCL[1:], checks.batch, script=repeated + 'xargs "$@"',
                peer_script=repeated + 'while read -r file; do "$@" "$file"; done; :'),
    ]
    place = "" if gpu else "--device=cpu"
    return [replace(each, options=f"{place} {each.options}", alone=True, on_all_cores=True)
            for each in features]


def all_features(strategies: list[str], gpu: bool) -> list[Feature]:
    return on_one_core() + with_membranes(strategies, gpu) + on_all_cores(gpu)
