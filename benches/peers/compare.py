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
from typing import TypeVar

import with_icepool
import with_numba
import with_numpy

T = TypeVar("T")
PROGRAM = Path("target/release/tutelage").resolve()
# Each study's keys, the figure to compare, and the trials for Tutelage and for the others.
WORK = {
    "training": ("modifier = 4", "success_rate", 10**10, 1 << 28),
    "practice": ("", "uses", 5 * 10**8, 1 << 25),
    "lessons": ("", "hours", 2 * 10**8, 1 << 22),
}


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The best time of three, and the last result."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def tutelage(study: str, scenario: str, *flags: str) -> tuple[float, list[dict[str, str]]]:
    """The time of the whole process, and the rows that it wrote."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "s.toml").write_text(scenario)
        command = [str(PROGRAM), "run", "s.toml", "--threads=1", "--no-plots", "--quiet", *flags]
        seconds, _ = timed(lambda: subprocess.run(command, cwd=folder, check=True))
        with Path(folder, "output", "s", f"{study}.csv").open() as rows:
            return seconds, list(csv.DictReader(rows))


def agree(name: str, found: float, exact: float, tolerance: float) -> None:
    if not math.isclose(found, exact, rel_tol=tolerance):
        raise SystemExit(f"{name} gives {found}, and the exact figure is {exact}")


def simulators() -> None:
    bench = ["cargo", "bench", "--quiet", "--bench", "kernels", "--", "--json"]
    rust = json.loads(subprocess.run(bench, check=True, capture_output=True).stdout)
    print("| million trials/s | Tutelage | NumPy | Numba | plain Rust | against NumPy |")
    print("| --- | --- | --- | --- | --- | --- |")
    for study, (keys, figure, our_trials, trials) in WORK.items():
        seconds, [row] = tutelage(study, f"[[{study}]]\n{keys}", f"--trials={our_trials}")
        results = {"Tutelage": (our_trials / seconds, float(row[figure]))}
        for name, module in {"NumPy": with_numpy, "Numba": with_numba}.items():
            seconds, found = timed(partial(getattr(module, study), trials))
            results[name] = (trials / seconds, found)
        results["Rust"] = rust[study]
        for name, (_, found) in results.items():
            agree(name, found, float(row[f"{figure}_exact"]), 0.005)
        rates = " | ".join(f"{rate / 1e6:,.1f}" for rate, _ in results.values())
        print(f"| {study} | {rates} | {results['Tutelage'][0] / results['NumPy'][0]:.1f} times |")
    # A session takes 10/9 dice, and a d20 takes 256/240 bytes.
    ceiling = rust["bytes"] * 0.9 * 240 / 256
    print(
        f"\nThe generator: {rust['bytes'] / 1e9:.1f} GB/s, or {ceiling / 1e6:,.0f} M sessions/s.\n"
    )


def solvers() -> None:
    seconds, rows = tutelage("training", with_icepool.SWEEP, "--exact")
    ours = len(rows) / seconds
    print("| exact odds | setups/s | Tutelage against it |\n| --- | --- | --- |")
    print(f"| Tutelage, writing its CSV | {ours:,.0f} | |")
    ways: list[tuple[str, int, Callable[[], list[float]]]] = [
        ("icepool, each check as dice", 53, partial(with_icepool.as_dice, 53)),
        ("icepool, lookups in one die", 1, with_icepool.as_lookups),
    ]
    for name, every, solve in ways:
        seconds, chances = timed(solve)
        for chance, row in zip(chances, rows[::every], strict=True):
            agree(name, chance, float(row["success_rate_exact"]), 1e-6)
        rate = len(chances) / seconds
        print(f"| {name} | {rate:,.0f} | {ours / rate:,.1f} times |")


if __name__ == "__main__":
    simulators()
    solvers()
