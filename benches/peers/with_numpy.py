"""The simulations of one learner in vectorised NumPy, in chunks that stay in the cache."""

import numpy as np

CHUNK = 1 << 16
PRACTICE_LEVELS = (5, 5, 10, 20)
LESSON_CHANCES = tuple((76 - level) * 84 // 100 for level in range(41))
HOURS_A_WEEK, USES_A_WEEK = 2, 10
IMPROVING_CHANCES = tuple((76 - level) * 84 // 100 for level in range(41, 60))

rng = np.random.Generator(np.random.SFC64(1))


def d20(count: int) -> np.ndarray:
    # 16-bit draws are rejected less often than 8-bit ones, and so are faster.
    return rng.integers(1, 21, count, dtype=np.uint16)


def training(trials: int) -> float:
    """The share of sessions in which a rated teacher reaches a die total of 15."""
    successes = 0
    for _ in range(trials // CHUNK):
        first = d20(CHUNK)
        tens = np.count_nonzero(first == 10)
        second = d20(int(tens + np.count_nonzero(first == 20)))
        successes += int(np.count_nonzero(first >= 15) + np.count_nonzero(second[:tens] >= 5))
        # Tutelage draws every die, even of a check that is won, so this does too.
        while again := np.count_nonzero((second == 10) | (second == 20)):
            second = d20(int(again))
    return successes / trials


def misses(percent: int, out: np.ndarray) -> np.ndarray:
    """Geometric draws by inversion, which beats both `geometric` and `standard_exponential`."""
    rng.random(dtype=np.float32, out=out)
    np.log(np.subtract(1, out, out=out), out=out)
    out *= np.float32(1 / np.log1p(-percent / 100))
    return np.floor(out, out=out)


def mean(histogram: np.ndarray) -> float:
    return float(histogram @ np.arange(len(histogram)) / histogram.sum())


def practice(trials: int) -> float:
    """The mean uses, from a histogram; the successes are drawn too, as Tutelage draws them."""
    histogram, stage = np.zeros(8192, np.int64), np.empty(CHUNK, np.float32)
    for _ in range(trials // CHUNK):
        uses = np.full(CHUNK, len(PRACTICE_LEVELS), np.float32)
        for level in PRACTICE_LEVELS:
            uses += misses(1, stage)
            rng.binomial(int(stage.sum()), level / 99)
        histogram += np.bincount(uses.astype(np.intp), minlength=len(histogram))
    return mean(histogram)


def lessons(trials: int) -> float:
    """The mean hours, from a histogram."""
    histogram, step = np.zeros(1024, np.int64), np.empty(CHUNK, np.float32)
    for _ in range(trials // CHUNK):
        hours = np.full(CHUNK, len(LESSON_CHANCES), np.float32)
        for percent in LESSON_CHANCES:
            hours += misses(percent, step)
        histogram += np.bincount(hours.astype(np.intp), minlength=len(histogram))
    return mean(histogram)


def rolls(percents: tuple[int, ...], scratch: np.ndarray) -> np.ndarray:
    """The rolls that it takes to make each of these steps in turn."""
    total = np.full(CHUNK, len(percents), np.float32)
    for percent in percents:
        total += misses(percent, scratch)
    return total


def race(hour: np.ndarray, use: np.ndarray) -> tuple[np.ndarray, ...]:
    """For the earlier of an hour and a use, by their numbers: its week, the hours and uses so far,
    and whether it is the use. Minima are quicker than `where`."""
    hour_week, use_week = np.ceil(hour / HOURS_A_WEEK), np.ceil(use / USES_A_WEEK)
    hours = np.minimum(hour, use_week * HOURS_A_WEEK)
    uses = np.minimum(use, (hour_week - 1) * USES_A_WEEK)
    return np.minimum(hour_week, use_week), hours, uses, use_week < hour_week


def routine(trials: int, improving: tuple[int, ...] = ()) -> float:
    """The mean weeks, from a histogram; the other figures are summed too, as Tutelage sums them."""
    histogram, scratch = np.zeros(1024, np.int64), np.empty(CHUNK, np.float32)
    sums = np.zeros(5)
    for _ in range(trials // CHUNK):
        exact_rolls = (1,) * len(PRACTICE_LEVELS)
        weeks, hours, uses, by_use = race(
            rolls(LESSON_CHANCES, scratch), rolls(exact_rolls, scratch)
        )
        for percent in improving:
            hours += misses(percent, scratch)
            uses += misses(1, scratch)
            weeks, hours, uses, _ = race(hours + 1, uses + 1)
        histogram += np.bincount(weeks.astype(np.intp), minlength=len(histogram))
        sums += (hours.sum(), hours @ hours, uses.sum(), uses @ uses, np.count_nonzero(by_use))
    return mean(histogram)


def routine_to_60(trials: int) -> float:
    return routine(trials, IMPROVING_CHANCES)
