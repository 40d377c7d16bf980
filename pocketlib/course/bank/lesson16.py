"""Self-checks for lesson 16: margins, and two other rules for the size of an update."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import STARTS_AT_ONES, cases, count, labelled, pick, with_ones
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def adaline(X: Floats, y: Ints, visits: list[int], eta: float, bug: str = "") -> list[Floats]:
    """Return the start, and Adaline's vector after each visit, with one `bug` if named."""

    def amount(x: Floats, label: int, score: float) -> float:
        miss = label - (np.sign(score) if bug == "sign" else score)
        idle = {"mistakes only": label * score > 0, "hinge": label * score > 1}.get(bug, False)
        return 0 if idle else {"uphill": -1, "twice": 2, "label": label}.get(bug, 1) * eta * miss

    return _walk(X, y, visits, amount, bug)


def passive_aggressive(X: Floats, y: Ints, visits: list[int], bug: str = "") -> list[Floats]:
    """Return the start, and the passive-aggressive vector after each visit, or commit a `bug`."""

    def amount(x: Floats, label: int, score: float) -> float:
        loss = 1 - label * score if bug == "never passive" else max(0, 1 - label * score)
        squared = float(x @ x)
        size = loss / {"length": squared**0.5, "no length": 1}.get(bug, squared)
        idle = bug == "mistakes only" and label * score > 0
        return 0 if idle else size * (1 if bug == "no label" else label)

    return _walk(X, y, visits, amount, bug)


def _walk(X: Floats, y: Ints, visits: list[int], amount: Callable, bug: str) -> list[Floats]:
    """Add some `amount` of each row that is visited, and list the vectors."""
    vectors = [np.full(X.shape[1], float(bug == "ones"))]
    for i in np.arange(len(visits)) % len(X) if bug == "position" else visits:
        step = amount(X[i], y[i], vectors[-1] @ X[i])
        if step or bug != "updates only":
            vectors.append(vectors[-1] + step * X[i])
    faulty = {
        "shared": vectors[-1:] * len(vectors),
        "updates shared": vectors[:1] + vectors[-1:] * (len(vectors) - 1),
        "no start": vectors[1:],
    }
    return faulty.get(bug, vectors)


def _draw(rng: Generator, size: int) -> Case:
    case = labelled(rng, size, ones=True)
    length = count(rng, pick(rng, size, 3 * size), least=0)
    return case | {"visits": rng.integers(len(case["y"]), size=length).tolist()}


def _draw_with_rate(rng: Generator, size: int) -> Case:
    """Add a rate at which no update overshoots by more than it corrects, so rounding dies away."""
    case = _draw(rng, size)
    longest = 1.4 / (case["X"] ** 2).sum(axis=1).max()
    return case | {"eta": min(pick(rng, 1, 0.5, 0.3, 0.05), float(f"{longest:.1g}"))}


CASES = cases(
    {"X": with_ones, "y": np.array, "visits": list},
    ([1, -1], [1, -1], [1]),
    ([1, -1, 7], [1, -1, 1], [1, 0, 2]),
    ([[1, 1], [-1, 1], [4, 4], [0, -1]], [1, -1, 1, 1], [0, 2, 1, 0, 3, 2]),
)

_SHARED = (
    "the list holds one array many times",
    "`w += ...` changes the array that is already in your list. Does each entry have its own?",
)
LIST_BUGS = {
    "shared": _SHARED,
    "updates shared": _SHARED,
    "no start": ("the zero vector is missing", "The list is one longer than `visits`."),
    "ones": STARTS_AT_ONES,
    "position": ("the rows are visited in file order", "`visits` holds the numbers of the rows."),
}
ADALINE_BUGS = LIST_BUGS | {
    "sign": (
        "the label is compared with the prediction, not the score",
        "That is the perceptron again. Adaline never takes a sign while it learns.",
    ),
    "mistakes only": ("it updates only at mistakes", "Is a score of 0.2 all that Adaline wants?"),
    "hinge": (
        "rows beyond the margin are left alone",
        "That is a sound rule, but not Adaline's. What does the squared loss charge for y·s = 3?",
    ),
    "uphill": ("the update has the wrong sign", "If a score is too low, should x be added?"),
    "twice": ("every update is twice too long", "The 2 of the slope is already part of eta."),
    "label": ("the update has an extra factor y", "y - s already has the right sign."),
}
PASSIVE_BUGS = LIST_BUGS | {
    "never passive": (
        "rows beyond the margin are pulled back to it",
        "Can a hinge loss be negative?",
    ),
    "mistakes only": (
        "it updates only at mistakes",
        "A row with y·s = 0.5 is right, but what is its hinge loss?",
    ),
    "length": (
        "the step is divided by the length of x, not its square",
        "By how much does adding y·x raise that row's y·s?",
    ),
    "no length": (
        "the step ignores the length of x",
        "Work out the row's y·s after your update. Is it exactly 1?",
    ),
    "no label": ("the update leaves out the label", "Which way should a row labelled -1 push?"),
    "updates only": (
        "visits without an update are missing from the list",
        "Add a vector at every visit, even if it is the same as the last.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "margin-trace": Value(
        [-1, 4],
        why="The updates are on rows 0, 1 and 0. Only the first was a mistake.",
        hint="Write out both signed rows, and compare each y·s with 3, not with 0.",
        slips=[
            Slip("it stopped as soon as no row was a mistake", [-1, 1], "Does row 1 clear 3?"),
            Slip("it stopped with a row exactly on the margin", [0, 3], "The test is y·s ≤ 3."),
            Slip("the bias comes last", [4, -1], "Give [b, w1]."),
        ],
    ),
    "adaline": Code(
        adaline,
        [case | {"eta": 0.25} for case in CASES],
        hint="Work out the score before you change w, and add a new array to the list each time.",
        bugs=bugs_of(adaline, ADALINE_BUGS),
        generator=_draw_with_rate,
    ),
    "passive-aggressive": Code(
        passive_aggressive,
        CASES,
        hint="After an update, that row's y·s must be exactly 1. Its x includes the constant 1.",
        bugs=bugs_of(passive_aggressive, PASSIVE_BUGS),
        generator=_draw,
    ),
    "tenfold": Choice(
        "b",
        {
            "a": "That would follow from multiplying the rate by 10 as well. Here the updates "
            "keep their size, so there must be more of them.",
            "b": "The guarantee is γρ / (R² + 2ρ), which rises with ρ but stays below γ / 2.",
            "c": "No line has a margin above the data's own γ. It is mostly w that grows.",
            "d": "Only the guarantee is sure to rise. A run with a small ρ can be lucky.",
        },
    ),
}
