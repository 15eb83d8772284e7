"""The simulations of one learner as loops that Numba compiles."""

import numba
import numpy as np

from with_numpy import (
    HOURS_A_WEEK,
    IMPROVING_CHANCES,
    LESSON_CHANCES,
    PRACTICE_LEVELS,
    USES_A_WEEK,
    mean,
    rng,
)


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


@numba.njit
def routines(
    rng: np.random.Generator, trials: int, lessons: np.ndarray, improving: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    histogram, sums = np.zeros(1024, np.int64), np.zeros(5, np.int64)
    lesson_scales, improving_scales = -1 / np.log1p(-lessons / 100), -1 / np.log1p(-improving / 100)
    use_scale = -1 / np.log1p(-0.01)
    for _ in range(trials):
        hours, uses, week = len(lessons), len(PRACTICE_LEVELS), 0
        for scale in lesson_scales:
            hours += int(rng.standard_exponential() * scale)
        for _ in PRACTICE_LEVELS:
            uses += int(rng.standard_exponential() * use_scale)
        for level in range(len(improving) + 1):
            if level > 0:
                hours += 1 + int(rng.standard_exponential() * improving_scales[level - 1])
                uses += 1 + int(rng.standard_exponential() * use_scale)
            hour_week, use_week = (hours - 1) // HOURS_A_WEEK + 1, (uses - 1) // USES_A_WEEK + 1
            hours = min(hours, use_week * HOURS_A_WEEK)
            uses = min(uses, (hour_week - 1) * USES_A_WEEK)
            week = min(hour_week, use_week)
            sums[4] += level == 0 and use_week < hour_week
        histogram[week] += 1
        for index, count in enumerate((hours, hours * hours, uses, uses * uses)):
            sums[index] += count
    return histogram, sums


def training(trials: int) -> float:
    return sessions(rng, trials)


def practice(trials: int) -> float:
    return mean(climbs(rng, trials, np.ones(len(PRACTICE_LEVELS))))


def lessons(trials: int) -> float:
    return mean(climbs(rng, trials, np.array(LESSON_CHANCES, np.float64)))


def routine(trials: int, improving: tuple[int, ...] = ()) -> float:
    chances = np.array(LESSON_CHANCES, np.float64), np.array(improving, np.float64)
    return mean(routines(rng, trials, *chances)[0])


def routine_to_60(trials: int) -> float:
    return routine(trials, IMPROVING_CHANCES)
