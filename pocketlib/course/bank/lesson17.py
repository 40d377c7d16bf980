"""Self-checks for lesson 17: can the line bend?"""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import BUGS_OF_PASSES, cases, count, is_mistake, labelled, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def dual_counts(K: Floats, y: Ints, passes: int, bug: str = "") -> Ints:
    """Return the number of updates on each row, with one `bug` if named."""
    alpha = np.full(len(y), int(bug == "ones"))
    for _ in range(1 if bug == "one pass" else passes):
        at_start = alpha.copy()
        for i in range(len(y)):
            counts = at_start if bug == "stale" else alpha
            score = (counts if bug == "no labels" else counts * y) @ (K[i] + (bug == "second bias"))
            if is_mistake(y[i], score, bug):
                alpha[i] = 1 if bug == "set" else alpha[i] + 1
    return alpha * y if bug == "signed" else alpha


def _draw(rng: Generator, size: int) -> Case:
    table = labelled(rng, size, ones=pick(rng, True, False))
    K = np.inner(table["X"], table["X"]) ** pick(rng, 1, 1, 2)
    return {"K": K.astype(float), "y": table["y"], "passes": count(rng, 2 + size)}


BUGS = {
    "signed": ("counts with signs", "A count is never negative. The label belongs in the score."),
    "no labels": ("a score without the labels", "Does a negative row raise the scores near it?"),
    "set": ("counts that stop at 1", "A row can be a mistake again in a later pass."),
    "stale": (
        "scores that are found once for each pass",
        "An update changes the score of the very next row.",
    ),
    "second bias": ("a bias of your own", "Any constant feature is in K already."),
    **BUGS_OF_PASSES,
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "kernel-score": Value(
        [16, -16],
        why="The four kernels are 4, 0, 4 and 16, and each counts with its corner's label.",
        hint="Find the kernel of q with each corner. Multiply each by its count and its label.",
        slips=[
            Slip("leaving out the 1", [9, -16], "The constant feature is inside the square."),
            Slip("leaving out the labels", [16, 24], "A negative row lowers the score."),
            Slip("not squaring", [4, 0], "That is the linear kernel, which cannot learn XOR."),
            Slip("the labels reversed", [16, 16], "The corner (1, 1) is negative."),
        ],
    ),
    "dual-counts": Code(
        dual_counts,
        cases(
            {"K": lambda X: np.inner(X, X), "y": np.array, "passes": int},
            ([[1, 1], [1, 3]], [-1, 1], 1),
            ([[1], [-1]], [1, -1], 2),
            ([[1, 1], [1, 3]], [-1, 1], 4),
            ([[1, 0], [1, 1], [0, 2]], [1, 1, -1], 2),
            ([[1, 3, 3], [1, 4, 3], [1, 1, 1]], [1, 1, -1], 6),
        ),
        hint="For that input, write down the counts and the scores after each update, as the "
        "lesson's table does.",
        bugs=bugs_of(dual_counts, BUGS),
        generator=_draw,
    ),
    "narrow-kernel": Choice(
        "b",
        {
            "a": "No line may do it, but what happens when each row has a bump of its own?",
            "b": "Each row gets a bump of its own, which says nothing about the next toss.",
            "c": "A model that can fit any labels learns nothing by fitting these. Could anything "
            "predict the coin?",
            "d": "That is what a very wide kernel would do. A narrow bump mends its own row, and "
            "disturbs no other.",
        },
    ),
}
