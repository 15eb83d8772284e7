"""Times each tool on one thread, checks that their figures agree, and prints the tables."""

import csv
import json
import math
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import campaign_numba
import with_icepool
import with_numba
import with_numpy

ROUNDS = 12
PROGRAM = Path("target/release/tutelage").resolve()
# Each study's keys, the figure to compare, and the trials for Tutelage and for the others.
WORK = {
    "training": ("modifier = 4", "success_rate", 2 * 10**9, 1 << 26),
    "practice": ("", "uses", 10**8, 1 << 24),
    "lessons": ("", "hours", 10**8, 1 << 21),
    "routine": ("", "weeks", 3 * 10**7, 1 << 20),
    "routine_to_60": ("goal = 60", "weeks", 5 * 10**6, 1 << 19),
}


def race(works: dict[str, Callable[[], Any]]) -> dict[str, tuple[float, Any]]:
    """Each work's best time and its result. They take turns, so a slow spell hits all alike."""
    best: dict[str, tuple[float, Any]] = {name: (math.inf, None) for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            start = time.perf_counter()
            result = work()
            best[name] = (min(best[name][0], time.perf_counter() - start), result)
    return best


def tutelage(folder: Path, scenario: str, flag: str) -> Callable[[], object]:
    """The whole process, from start to exit."""
    (folder / "s.toml").write_text(scenario)
    command = [str(PROGRAM), "run", "s.toml", "--out=.", "--threads=1", "--no-plots", "-q", flag]
    return partial(subprocess.run, command, cwd=folder, check=True)


def rows_of(folder: Path, study: str) -> list[dict[str, str]]:
    with (folder / f"{study}.csv").open() as rows:
        return list(csv.DictReader(rows))


def agree(name: str, found: float, exact: float, tolerance: float) -> None:
    if not math.isclose(found, exact, rel_tol=tolerance):
        raise SystemExit(f"{name} gives {found}, and the exact figure is {exact}")


def simulators(folder: Path) -> None:
    bench = ["cargo", "bench", "--quiet", "--bench", "kernels", "--", "--json"]
    rust = json.loads(subprocess.run(bench, check=True, capture_output=True).stdout)
    print("| million trials/s | Tutelage | NumPy | Numba | plain Rust | against NumPy |")
    print("| --- | --- | --- | --- | --- | --- |")
    for study, (keys, figure, our_trials, trials) in WORK.items():
        kind = study.split("_")[0]
        times = race(
            {
                "Tutelage": tutelage(folder, f"[[{kind}]]\n{keys}", f"--trials={our_trials}"),
                "NumPy": partial(getattr(with_numpy, study), trials),
                "Numba": partial(getattr(with_numba, study), trials),
            }
        )
        [row] = rows_of(folder, kind)
        results = {name: (trials / seconds, found) for name, (seconds, found) in times.items()}
        results["Tutelage"] = (our_trials / times["Tutelage"][0], float(row[figure]))
        results["Rust"] = rust["loops"][study]
        for name, (_, found) in results.items():
            agree(name, found, float(row[f"{figure}_exact"]), 0.005)
        rates = " | ".join(f"{rate / 1e6:,.1f}" for rate, _ in results.values())
        print(f"| {study} | {rates} | {results['Tutelage'][0] / results['NumPy'][0]:.1f} times |")
    # A session takes 10/9 dice, and a d20 takes 256/240 bytes.
    ceiling = rust["bytes"] * 0.9 * 240 / 256
    print(
        f"\nThe generator: {rust['bytes'] / 1e9:.1f} GB/s, or {ceiling / 1e6:,.0f} M sessions/s.\n"
    )


def campaigns() -> None:
    build = ["cargo", "bench", "--quiet", "--bench=campaign", "--no-run", "--message-format=json"]
    built = subprocess.run(build, check=True, capture_output=True).stdout.splitlines()
    targets = [json.loads(line) for line in built if b'"kind":["bench"]' in line]
    trials = 300_000
    program = [targets[0]["executable"], str(trials)]
    times = race(
        {
            "Tutelage": partial(subprocess.run, program, check=True, capture_output=True),
            "Numba": partial(campaign_numba.total_costs, trials),
        }
    )
    (ours, printed), (theirs, costs) = times.values()
    for found, cost in zip(costs, json.loads(printed.stdout), strict=True):
        agree("Numba's campaign", found, cost, 0.002)
    print("| thousand campaigns/s, under four habits | Tutelage | Numba | against Numba |")
    print("| --- | --- | --- | --- |")
    rates = " | ".join(f"{trials / seconds / 1000:,.0f}" for seconds in (ours, theirs))
    print(f"| a party of four | {rates} | {theirs / ours:.1f} times |\n")


def solvers(folder: Path) -> None:
    times = race(
        {
            "Tutelage": tutelage(folder, with_icepool.SWEEP, "--exact"),
            "each check as dice": partial(with_icepool.as_dice, 53),
            "lookups in one die": with_icepool.as_lookups,
        }
    )
    rows = rows_of(folder, "training")
    ours = len(rows) / times.pop("Tutelage")[0]
    print("| exact odds | setups/s | Tutelage against it |\n| --- | --- | --- |")
    print(f"| Tutelage, writing its CSV | {ours:,.0f} | |")
    for (name, (seconds, chances)), every in zip(times.items(), (53, 1), strict=True):
        for chance, row in zip(chances, rows[::every], strict=True):
            agree(name, chance, float(row["success_rate_exact"]), 1e-6)
        rate = len(chances) / seconds
        print(f"| icepool, {name} | {rate:,.0f} | {ours / rate:,.1f} times |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        simulators(Path(scratch))
        campaigns()
        solvers(Path(scratch))
