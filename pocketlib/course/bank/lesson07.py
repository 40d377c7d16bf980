"""Self-checks for lesson 7: does it work on real data?"""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import (
    BUGS_OF_PASSES,
    cases,
    count,
    is_mistake,
    labelled,
    with_ones,
)
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def averaged(X: Floats, y: Ints, passes: int, bug: str = "") -> Floats:
    """Return the mean of the working vector after every visit, with one `bug` if named."""
    w = np.ones(X.shape[1]) if bug == "ones" else np.zeros(X.shape[1])
    seen = []
    for i in list(range(len(X))) * (1 if bug == "one pass" else passes):
        before, mistake = w, is_mistake(y[i], w @ X[i], bug)
        if mistake:
            w = w + y[i] * X[i]
        if mistake or bug != "updates only":
            seen.append(before if bug == "before" else w)
    if bug == "last":
        return w
    return np.sum(seen, axis=0) / {"sum": 1, "rows": len(X)}.get(bug, len(seen))


def _draw(rng: Generator, size: int) -> Case:
    return labelled(rng, size, ones=True) | {"passes": count(rng, 2 + size // 2)}


AVERAGED_BUGS = {
    "last": (
        "returning the last vector",
        "Check which array you return. If you keep a list, is each entry an array of its own?",
    ),
    "updates only": (
        "averaging over updates instead of visits",
        "A vector that survives ten visits should count for more than one that survives none.",
    ),
    "before": (
        "adding the vector before its update",
        "Should the zero vector that you start from get a vote?",
    ),
    "sum": ("a sum instead of a mean", "The line is right. How many vectors went into it?"),
    "rows": ("dividing by the number of rows", "How many visits are there in two passes?"),
    **BUGS_OF_PASSES,
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "average-or-vote": Value(
        [-0.8, 0.6],
        why="They disagree: one confident vector can outweigh the rest in an average, but in a "
        "vote only its sign counts.",
        hint="Work out the three scores first. Weight them, or their signs, by the votes, and "
        "divide by the total number of votes.",
        slips=[
            Slip("not dividing by the votes", [-8, 6], "Both answers are means, not sums."),
            Slip("the two answers swapped", [0.6, -0.8], "Give the averaged score first."),
            Slip("ignoring the votes", [-2, 1 / 3], "The three vectors do not count equally."),
            Slip("counting only the votes for +1", [-0.8, 0.8], "A vote for -1 counts as -1."),
        ],
    ),
    "averaged-perceptron": Code(
        averaged,
        cases(
            {"X": with_ones, "y": np.array, "passes": int},
            ([1, 3], [-1, 1], 1),
            ([1, 2, 3], [1, 1, -1], 1),
            ([1, -2], [1, -1], 3),
            ([[2, 3], [4, 5], [1, 8], [6, 2], [7, 3]], [1, 1, -1, -1, 1], 4),
        ),
        hint="For that input, write down the working vector after each visit, correct or not, "
        "and compare the list with what your loop adds up.",
        bugs=bugs_of(averaged, AVERAGED_BUGS),
        generator=_draw,
    ),
    "nobody-claims-it": Choice(
        "b",
        {
            "a": "That is the score furthest from zero: the line for class A is the one that "
            "rejects this row most firmly.",
            "b": "The highest score wins, even when it is negative.",
            "c": "One-vs-rest compares the scores and not their signs, so it always answers.",
            "d": "The sizes of the classes affect the training, but the prediction uses only the "
            "scores.",
        },
    ),
    "noisy-training-error": Choice(
        "a",
        {
            "a": "The training error is measured against the spoiled labels, so a line that is "
            "right about a mislabelled message is charged with a mistake.",
            "b": "A random split makes the two parts alike. What differs here is their labels.",
            "c": "Memorising the wrong labels would lower the training error and raise the test "
            "error, which is the opposite of what happened.",
            "d": "A leak is worth suspecting, but none is needed: work out what a perfect filter "
            "would score on each part.",
        },
    ),
}
