"""The three simulations as loops that Numba compiles."""

import numba
import numpy as np

from with_numpy import LESSON_CHANCES, PRACTICE_LEVELS, mean, rng


@numba.njit
def sessions(rng: np.random.Generator, trials: int) -> float:
    successes = 0
    for _ in range(trials):
        # Scaling a float is several times faster here than `integers`.
        total = face = int(rng.random() * 20) + 1
        while face in (10, 20):
            face = int(rng.random() * 20) + 1
            total += face
        successes += total >= 15
    return successes / trials


@numba.njit
def climbs(rng: np.random.Generator, trials: int, percents: np.ndarray) -> np.ndarray:
    histogram, scales = np.zeros(8192, np.int64), -1 / np.log1p(-percents / 100)
    for _ in range(trials):
        rolls = len(scales)
        for scale in scales:
            rolls += int(rng.standard_exponential() * scale)
        histogram[rolls] += 1
    return histogram


def training(trials: int) -> float:
    return sessions(rng, trials)


def practice(trials: int) -> float:
    return mean(climbs(rng, trials, np.ones(len(PRACTICE_LEVELS))))


def lessons(trials: int) -> float:
    return mean(climbs(rng, trials, np.array(LESSON_CHANCES, np.float64)))
