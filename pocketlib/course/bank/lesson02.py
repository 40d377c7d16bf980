"""Checks for lesson 2: the perceptron learning algorithm."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import (
    LIBRARY,
    SIGN_OF_ZERO,
    STARTS_AT_ONES,
    cases,
    count,
    floats,
    is_mistake,
    labelled,
    pick,
)
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def pla(X: Floats, y: Ints, max_updates: int, bug: str = "") -> Floats:
    """Run cyclic PLA from zero on labels 0 and 1, with one `bug` if named."""
    if bug != "no bias":
        X = np.insert(X, X.shape[1] if bug == "bias last" else 0, bug != "bias stays 0", axis=1)
    signs = 2 * y - 1
    steps = {"0 and 1": y, "no label": np.ones(len(y)), "subtracted": -signs}.get(bug, signs)
    w = np.full(X.shape[1], float(bug == "ones"))

    def mistakes() -> list[int]:
        return np.flatnonzero(is_mistake(signs, X @ w, bug)).tolist()

    if bug in ("one pass", "passes", "visits", "between passes"):
        rows = _by_visits(mistakes, len(y), max_updates, bug)
    else:
        rows = _from_lists(mistakes, max_updates + (bug == "one more"), bug)
    for i in rows:
        w += steps[i] * X[i]
    return w


def _from_lists(mistakes: Callable[[], list[int]], budget: int, bug: str) -> Iterator[int]:
    """Yield the next mistake after the last one, until none is left or the budget is spent."""
    resume = 0
    while budget > 0 and (listed := mistakes()):
        following = bisect_left(listed, resume) % len(listed)
        for position in range(len(listed))[:budget] if "stale" in bug else [following]:
            row = position if "position" in bug else listed[position]
            yield row
            resume, budget = 0 if bug == "restart" else row + 1, budget - 1


def _by_visits(mistakes: Callable[[], list[int]], n: int, budget: int, bug: str) -> Iterator[int]:
    """Yield each row that is wrong when visited, until the limit that the `bug` goes by."""
    updates = 0
    for visit in range({"one pass": n, "visits": budget}.get(bug, n * budget)):
        checked = bug == "one pass" or (bug == "between passes" and visit % n == 0)
        if checked and updates >= budget:
            return
        if visit % n in mistakes():
            yield visit % n
            updates += 1


def _draw(rng: Generator, size: int) -> Case:
    X, y = labelled(rng, size).values()
    budget = count(rng, pick(rng, 3, 10, 10, 8 * size))
    return {"X": X, "y": (y + 1) // 2, "max_updates": budget}


LINE, PLANE = [[1], [2], [3], [4]], [[2, 1], [0, 1], [3, 3], [0, 2]]
CASES = cases(
    {"X": floats, "y": np.array, "max_updates": int},
    ([[2], [-1]], [1, 0], 1),
    ([[1], [3]], [0, 1], 1),
    ([[1], [3]], [0, 1], 2),
    ([[1], [3]], [0, 1], 3),
    ([[1], [3]], [0, 1], 50),
    (LINE, [1, 1, 1, 0], 2),
    (LINE, [1, 1, 1, 0], 5),
    (PLANE, [1, 0, 1, 0], 3),
    (PLANE, [1, 0, 1, 0], 50),
    ([[2, 3], [4, 5], [1, 8], [6, 2], [7, 3]], [1, 1, 0, 0, 1], 12),  # no line separates these
    ([[0.5, 1, -2], [1.5, 0, 1], [-1, 2, 0.5], [2, -1, 0], [0, 0.5, 1]], [0, 1, 1, 0, 0], 50),
    ([[24], [25]], [0, 1], 1100),  # a long walk, which no limit but the budget may cut short
)

_NO_BIAS = ("no bias", "X has no constant feature. What should an update do to b?")
_POSITION = (
    "a position in the mistake list is used as a row",
    "If the mistakes are rows [1, 3], the first is at position 0. Which row do you add?",
)
BUGS = {
    "zero is right": (
        "< where <= is needed",
        "What does the zero vector score? Is that a mistake?",
    ),
    "ones": STARTS_AT_ONES,
    "zero is negative": SIGN_OF_ZERO,
    "zero is positive": SIGN_OF_ZERO,
    "no bias": _NO_BIAS,
    "bias stays 0": _NO_BIAS,
    "bias last": (
        "the bias is last",
        "The numbers are right. In what order does the exercise want them?",
    ),
    "0 and 1": ("0/1 labels in the update", "What does your update add when a row's label is 0?"),
    "no label": (
        "the update ignores the label",
        "Should a mistake on either class raise the score?",
    ),
    "position": _POSITION,
    "stale position": _POSITION,
    "restart": (
        "restarting from row 0 after each update",
        "That is a valid order, but not the cyclic one. Which row follows an update on row i?",
    ),
    "stale": (
        "the list of mistakes is out of date",
        "An update changes every score. Is the next row on your list still a mistake?",
    ),
    "one pass": ("stopping after one pass", "Can an update spoil a row that was right before it?"),
    "one more": ("one update too many", "Count your updates when max_updates is 1."),
    "subtracted": (
        "the update is subtracted",
        "Should a mistake on a positive row raise its score?",
    ),
    "passes": ("passes are counted as updates", "How many updates can one pass make?"),
    "visits": ("visits are counted as updates", "Should a correct row use up any of the budget?"),
    "between passes": (
        "the budget is checked only between passes",
        "The budget can run out in the middle of a pass.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "pla-trace": Value(
        [-1, 5, -1],
        why="The updates are on rows 0, 1, 3, 2 and 3, and then every row is right.",
        hint="Write a line for each visit: the row, its score, y times the score, and the new w. "
        "After the first two visits you should have (0, 2, 0).",
        slips=[
            Slip(
                "a score of 0 was taken as correct",
                [0, 2, 0],
                "Score rows 1 and 3 with your vector. Are they strictly on their own side?",
            ),
            Slip(
                "stopping after one pass",
                [-1, 2, -2],
                "An update can spoil a row that was right. Visit all four rows again.",
            ),
            Slip(
                "restarting from row 0 after each update",
                [-1, 2, -1],
                "Your line separates the rows, but cyclic order goes on to the next row.",
            ),
            Slip(
                "the bias was never updated",
                [0, 5, -1],
                "Each row starts with a constant 1, and the update adds or subtracts that too.",
            ),
        ],
    ),
    "pla": Code(
        pla,
        CASES,
        hint="Trace this input by hand, and print the row and w after each of your updates.",
        bugs=bugs_of(pla, BUGS),
        generator=_draw,
        forbidden=LIBRARY,
    ),
    "updates-in-a-pass": Choice(
        "d",
        {
            "a": "Each of the 7 mistakes was made by a vector that was replaced at once, so "
            "they are not the mistakes of the vector that the pass ends with.",
            "b": "An update can spoil rows that were visited earlier. In the lesson, a pass of "
            "2 updates ended with 3 mistakes.",
            "c": "The last update may be the one that puts every row right. In the lesson, a "
            "pass of 3 updates ended with no mistakes.",
            "d": "The 7 counts the mistakes of earlier vectors. To know those of the last "
            "vector, hold it still and score all 100 rows.",
        },
    ),
    "what-changes-the-line": Choice(
        "b",
        {
            "a": "From zero, every vector is 0.01 times what it was. No score changes sign, so "
            "the same rows are corrected and the line is the same.",
            "b": "The final vector is a sum of the rows that were mistakes when visited, and "
            "which rows those are depends on what came before them.",
            "c": "A larger rate makes the steps longer, but from zero it makes the vector longer "
            "by the same factor. Nothing overshoots: the line is the same at every step.",
            "d": "The zero vector gets every row wrong, so the first visit is an update and "
            "learning starts at once. And one of the other choices can change the line.",
        },
    ),
}
