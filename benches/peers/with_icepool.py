"""Exact training odds with icepool, for the setups of `SWEEP` in their order."""

import bisect
import itertools
from collections.abc import Iterator

import icepool

SWEEP = """[[training]]
training_value = "1..25"
modifier = "-9..10"
committed = [true, false]
length = "7d..106d"
"""
BONUSES = (-12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7)
TIME_STEPS = (7, 10, 17, 30, 42, 70, 105, 175)


def bonus(total: int) -> int:
    return BONUSES[total - 1] if total <= 20 else 7 + (total - 16) // 5


def setups() -> Iterator[tuple[int, int]]:
    """Each setup's Training value and difficulty."""
    keys = itertools.product(range(1, 26), range(-9, 11), (-3, 0), range(7, 107))
    for value, modifier, committed, days in keys:
        yield value, 8 + modifier + committed - bisect.bisect_left(TIME_STEPS, days)


def bonus_die() -> icepool.Die[int]:
    return icepool.d20.explode([10, 20], depth=12).map(bonus)


def as_dice(every: int) -> list[float]:
    """The chance of every so-manyth setup, with the check written as dice."""
    die = bonus_die()
    some = itertools.islice(setups(), 0, None, every)
    return [float((die + value >= difficulty).probability(True)) for value, difficulty in some]


def as_lookups() -> list[float]:
    """Every setup's chance, read off one die's cumulative chances."""
    die = bonus_die()
    return [float(die.probability(">=", difficulty - value)) for value, difficulty in setups()]
