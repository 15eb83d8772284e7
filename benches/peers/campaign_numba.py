"""A campaign under the four built-in habits, as a loop that Numba compiles.

Its tables are compiled in as constants. The habits share one trial's downtimes, teachers and
awards, a member who can afford nothing is passed over, and a trial ends once nothing is missing.
It tallies only the total cost.
"""

import numba
import numpy as np

from campaign_tables import ADVENTURES, tables

START, PRICES, WAIT_COSTS, AVAILABLE, TUTOR_COUNTS, PEOPLE, LEARNS, SESSIONS = tables()
MEMBERS, TEACHERS, WANTS = len(START), len(AVAILABLE), len(PRICES)
# By buying or not, member and their missing wants: the least in hand that pays for anything.
LEAST = np.array(
    [
        [
            [
                min((own[want] for want in range(3) if missing >> want & 1), default=1 << 30)
                for missing in range(8)
            ]
            for own in PRICES[:, way].reshape(MEMBERS, 3)
        ]
        for way in (0, 1)
    ]
)
U = np.uint64
GAMMA = U(0x9E3779B97F4A7C15)


@numba.njit(inline="always")
def mix(x: np.uint64) -> np.uint64:
    x = (x ^ x >> U(30)) * U(0xBF58476D1CE4E5B9)
    x = (x ^ x >> U(27)) * U(0x94D049BB133111EB)
    return x ^ x >> U(31)


@numba.njit(inline="always")
def succeeds(name: np.uint64, session: int) -> bool:
    total = 0
    while True:
        name += GAMMA
        face = int((mix(name) >> U(32)) * U(20) >> U(32)) + 1
        total += face
        if face != 10 and (face != 20 or not session & 1):
            return total >= session >> 8 & 255


@numba.njit(inline="always")
def play(
    habit: int, key: np.uint64, luck: np.ndarray, awards: np.ndarray, days: np.ndarray
) -> float:
    """Self-taught, quick, thorough or patient. `awards` holds what each has had so far."""
    missing, cost = (1 << WANTS) - 1, 0.0
    spent = 0
    for adventure in range(ADVENTURES):
        if habit > 0:
            for person in range(TEACHERS + MEMBERS):
                days[person] = luck[adventure, person]
        for member in range(MEMBERS):
            in_hand = awards[adventure, member] - (spent >> 8 * member & 255)
            if in_hand < LEAST[int(habit == 0), member, missing >> 3 * member & 7]:
                continue
            student = TEACHERS + member
            for want in range(3 * member, 3 * member + 3):
                taught, bought = PRICES[want, 0], PRICES[want, 1]
                if not missing >> want & 1 or in_hand < taught:
                    continue
                price = bought if habit != 3 and in_hand >= bought else 0
                if habit > 0:
                    best = 1 << 62
                    for tutor in range(TUTOR_COUNTS[want]):
                        left = min(days[student], days[PEOPLE[want, tutor]])
                        left *= missing & LEARNS[want, tutor] == 0
                        best = min(
                            best, SESSIONS[int(habit == 1), want, int(price > 0), tutor, left]
                        )
                    if best < 1 << 62:
                        person = best >> 16 & 255
                        left = min(days[student], days[person]) - (best >> 24 & 255)
                        days[student] = days[person] = left
                        if succeeds(key ^ U(adventure << 48 | want << 56), best):
                            price = taught
                gained = price > 0
                in_hand -= price
                spent += price << 8 * member
                missing ^= gained << want
                cost += gained * (price + adventure * WAIT_COSTS[want])
        if missing == 0:
            return cost
    for want in range(WANTS):
        cost += (missing >> want & 1) * (PRICES[want, 1] + ADVENTURES * WAIT_COSTS[want])
    return cost


@numba.njit(fastmath=True, error_model="numpy")
def total_costs(trials: int) -> np.ndarray:
    luck = np.zeros((ADVENTURES, TEACHERS + MEMBERS), np.int64)
    awards = np.zeros((ADVENTURES + 1, MEMBERS), np.int64)
    awards[0] = START
    days, sums, state = np.zeros(TEACHERS + MEMBERS, np.int64), np.zeros(4), U(1)
    for _ in range(trials):
        for adventure in range(ADVENTURES):
            state += GAMMA + GAMMA
            first, second = np.int64(mix(state)), np.int64(mix(state - GAMMA))
            downtime = 7 * (((second >> 16 & 0xFFFFFFFF) * 6 >> 32) + 1)
            for teacher in range(TEACHERS):
                is_there = first >> 16 * teacher & 0xFFFF < AVAILABLE[teacher]
                luck[adventure, teacher] = downtime * is_there
            for member in range(MEMBERS):
                luck[adventure, TEACHERS + member] = downtime
                award = second >> 2 * member & 3
                awards[adventure + 1, member] = awards[adventure, member] + award
        key = mix(~state)
        sums[0] += play(0, key, luck, awards, days)
        sums[1] += play(1, key, luck, awards, days)
        sums[2] += play(2, key, luck, awards, days)
        sums[3] += play(3, key, luck, awards, days)
    return sums / trials
