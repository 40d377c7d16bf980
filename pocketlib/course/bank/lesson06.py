"""Checks for lesson 6: line searches, the optimum, and what a count of mistakes shows."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats
from pocketlib.course.bank.common import cases, count, floats, numbers, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value

NUDGES = {"nudged": 1e-6, "nudged far": 0.01}


def fewest_along(scores: Floats, slopes: Floats, bug: str = "") -> int:
    """Return the fewest mistakes that any step size gives, with one `bug` if named."""
    moving = slopes != 0
    crossings = -scores[moving] / slopes[moving]
    if bug == "one at a time":
        first = np.sum(slopes > 0) + np.sum(scores[~moving] <= 0)
        changes = -np.sign(slopes[moving])[np.argsort(crossings, kind="stable")]
        return int(np.cumsum([first, *changes]).min())
    crossings = np.unique(-crossings if bug == "sign" else crossings).tolist()
    trials = [(low + high) / 2 for low, high in pairwise(crossings)]
    if bug == "on the crossings":
        trials = crossings
    elif bug in NUDGES:
        trials = [crossing + side * NUDGES[bug] for crossing in crossings for side in (-1, 1)]
    elif crossings and bug != "no ends":
        trials += [crossings[0] - 1, crossings[-1] + 1]
    counted = moving if bug == "flat rows dropped" else slice(None)
    moved = [(scores + eta * slopes)[counted] for eta in trials or [0]]
    return int(min(np.sum(row < 0 if bug == "strict" else row <= 0) for row in moved))


def _draw(rng: Generator, size: int) -> Case:
    # Dividing by a power of two is exact, so a row scores exactly 0 at its own crossing.
    n = count(rng, size + 2)
    slopes = rng.choice([-4, -2, -1, -1, 0, 1, 1, 2, 4], n) * pick(rng, 1, 1, 1 / 8, 2**-20, 16.0)
    return {"scores": numbers(rng, n), "slopes": slopes}


_RNG = np.random.default_rng(6)
CASES = cases(
    {"scores": floats, "slopes": floats},
    ([-1], [1]),
    ([-1], [-1]),
    ([-1, 2], [1, -1]),
    ([-1, 1], [1, -1]),
    ([1, -1], [-1, 1]),
    ([-2, 1], [0, 1]),
    ([0, 1], [0, 1]),
    ([3, -3], [0, 0]),
    ([3, -2], [1, -1]),
    ([-1, -2, -3], [1, 1, 1]),
    ([-1, -2, -3], [-1, -1, -1]),
    ([-800, 801, 1], [8, -8, 0]),
    ([-1, 1.0009765625], [1, -1]),
    ([-1, 1 + 2**-34], [1, -1]),
    ([-(2**34)], [1]),
    ([-(2**34)], [-1]),
    *[(_RNG.integers(-6, 7, n), _RNG.choice([-2, -1, 0, 1, 2], n)) for n in (5, 7, 9, 12)],
)

_NUDGED = (
    "a fixed small step is taken from each crossing",
    "A stretch can be narrower than any step. Which point is surely inside it?",
)
BUGS = {
    "one at a time": (
        "rows that cross together are passed one at a time",
        "Between two equal crossings there is no η, so that count belongs to no vector.",
    ),
    "no ends": (
        "the two outer stretches are left out",
        "How many stretches do three crossings make?",
    ),
    "on the crossings": (
        "the count is taken on the crossings",
        "At its own crossing a row scores 0. Is that where it does best?",
    ),
    "nudged": _NUDGED,
    "nudged far": _NUDGED,
    "flat rows dropped": (
        "rows with slope 0 are not counted",
        "Such a row has no crossing, but it is still either right or wrong.",
    ),
    "strict": ("a score of 0 counts as right", "What is a row whose score and slope are both 0?"),
    "sign": (
        "the crossings have the wrong sign",
        "Put one of your crossings into score + η·slope. Do you get 0?",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "staircase-by-hand": Value(
        [3, 2, 3, 2, 1],
        why="The best stretch is η > 4. The one that holds η = 0 is only a local minimum.",
        hint="Find where each score + η·slope is 0. Far to the left, which rows are wrong?",
        slips=[
            Slip(
                "the stretches are listed from right to left",
                [1, 2, 3, 2, 3],
                "Start from very negative η, where a row with a positive slope is wrong.",
            ),
            Slip(
                "the crossings have the wrong sign, or were taken in the order of the rows",
                [3, 2, 1, 2, 1],
                "Solve score + η·slope = 0 for each row, and sort the four answers.",
            ),
            Slip(
                "the right rows were counted, or every row was turned the wrong way",
                [1, 2, 1, 2, 3],
                "With a positive slope and a very negative η, what sign has score + η·slope?",
            ),
            Slip(
                "the count starts from the mistakes at η = 0",
                [2, 1, 2, 1, 0],
                "The first stretch lies to the left of every crossing, and η = 0 is not in it.",
            ),
        ],
    ),
    "fewest-along": Code(
        fewest_along,
        CASES,
        hint="The count changes only at a crossing, and a stretch can be narrow or far from 0.",
        bugs=bugs_of(fewest_along, BUGS),
        generator=_draw,
    ),
    "enough-updates": Choice(
        "b",
        {
            "a": "Agreement is no proof. Seeds share a handicap: on this lesson's sets nearly "
            "every walk missed the optimum, because its bias moves in whole steps.",
            "b": "A line with 31 mistakes exists, since the pocket holds one. Nothing that the "
            "pocket does shows that no line has fewer; that takes a lower bound.",
            "c": "The theorem says that some budget makes the optimum likely. It names none, "
            "the budget depends on the data, and likely is not certain.",
            "d": "Rescaling changes the walk and so the pocket's count, but every line on the "
            "old features has a twin on the new ones. The optimum stays where it is.",
        },
    ),
    "fewer-mistakes": Choice(
        "d",
        {
            "a": "The proof is about the training rows. With few rows for each weight, the "
            "optimal line is partly fitted to their accidents.",
            "b": "It can be worse, as on sonar, but it can also be better, as on the noisy sets.",
            "c": "The line was chosen for doing well on those very rows, so its training error "
            "tends to be lower than its error on new ones.",
            "d": "Only rows that played no part in choosing either line can compare them fairly.",
        },
    ),
}
