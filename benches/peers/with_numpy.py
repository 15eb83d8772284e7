"""The three simulations in vectorised NumPy, in chunks that stay in the cache."""

import numpy as np

CHUNK = 1 << 16
PRACTICE_LEVELS = (5, 5, 10, 20)
LESSON_CHANCES = tuple((76 - level) * 84 // 100 for level in range(41))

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
