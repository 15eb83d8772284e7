"""The party of scenarios/campaign.toml under the book's rules, as tables for a loop to look up."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

ADVENTURES = 20
LONGEST = 42
LENGTHS = (7, 8, 11, 18, 31)
BONUS = (-12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7)
Row = dict[str, str]


class Tables(NamedTuple):
    """A want is numbered through the whole party, three for each member."""

    start: np.ndarray
    prices: np.ndarray
    wait_costs: np.ndarray
    available: np.ndarray
    tutor_counts: np.ndarray
    # By want and tutor: the person, and the bit of the want that they must first learn.
    people: np.ndarray
    learns: np.ndarray
    # By quick or not, want, committed or not, tutor and days: the best session. The least is the
    # best, and its low bytes hold the person, the days, the total needed and whether 20 rolls on.
    sessions: np.ndarray


def roster(name: str) -> list[Row]:
    with Path(f"scenarios/cast/{name}.csv").open() as rows:
        return list(csv.DictReader(rows))


def names(cell: str) -> list[str]:
    return cell.split("; ") if cell else []


def total_for(bonus: int) -> int:
    return sum(own < bonus for own in BONUS) + 1 + 5 * max(bonus - 8, 0)


@cache
def chance(need: int, rated: bool) -> float:
    def after(face: int) -> float:
        rolls_on = face == 10 or (rated and face == 20)
        return 1 if face >= need else chance(need - face, rated) if rolls_on else 0

    return sum(map(after, range(1, 21))) / 20


def difficulty(skill: Row, student: Row, tutor: Row, one_add: bool) -> int:
    homes = names(skill["native_to"])
    pair = (student, tutor)
    foreign = sum(bool(homes) and own.get("reality", homes[0]) not in homes for own in pair)
    busy = (student["student_distracted"], tutor.get("teacher_distracted")).count("yes")
    unskilled = {"normal": 0, "penalty": 2, "barred": 4}[skill["unskilled_use"]]
    return 8 + 2 * one_add + (0, 4, 5)[busy] + unskilled + (0, 5, 7)[foreign]


def tables() -> Tables:
    skills = {row["label"]: row for row in roster("skills")}
    party, teachers = roster("party"), roster("teachers")
    wants = [(member, skills[name]) for member in party for name in names(member["wants"])]
    counts = np.zeros(len(wants), np.int64)
    people, learns = np.zeros((2, len(wants), 6), np.int64)
    sessions = np.full((2, len(wants), 2, 6, LONGEST + 1), 1 << 62, np.int64)
    for want, (student, skill) in enumerate(wants):
        for person, tutor in enumerate(teachers + party):
            knows = skill["label"] in names(tutor.get("teaches", tutor.get("knows", "")))
            will_know = (tutor, skill) in wants
            if tutor is student or not tutor["training_value"] or not (knows or will_know):
                continue
            slot = counts[want]
            counts[want] += 1
            people[want, slot] = person
            learns[want, slot] = 1 << wants.index((tutor, skill)) if will_know else 0
            short = difficulty(skill, student, tutor, will_know) - int(tutor["training_value"])
            rated = tutor.get("teacher_type") != "ord"
            for committed in (0, 1):
                for step, days in enumerate(LENGTHS):
                    need = total_for(short - step - 3 * committed)
                    failure = round((1 - chance(need, rated)) * 1e8)
                    session = failure << 32 | days << 24 | person << 16 | need << 8 | rated
                    best = sessions[: 1 if step else 2, want, committed, slot, days:]
                    np.minimum(best, session, out=best)
    barred = [skill["unskilled_use"] == "barred" for _, skill in wants]
    return Tables(
        np.array([int(member["possibilities"]) for member in party]),
        np.array([(5, 10) if own else (2, 5) for own in barred]),
        np.array([float(skill["wait_cost"] or 0.5) for _, skill in wants]),
        np.array([int(teacher["available"][:-1]) * 65536 // 100 for teacher in teachers]),
        counts,
        people,
        learns,
        sessions,
    )
