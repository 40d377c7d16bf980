"""Checks for lesson 1: scores, predictions and mistakes."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import (
    SIGN_OF_ZERO,
    cases,
    floats,
    is_mistake,
    labelled,
    numbers,
    pick,
)
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def _scores(w: Floats, X: Floats, bug: str) -> Floats:
    if bug == "bias last":
        return X @ w[:-1] + w[-1]
    return X @ w[1:] + (0 if bug == "no bias" else w[0])


def predict(w: Floats, X: Floats, bug: str = "") -> Ints:
    """Label each row by the sign of its score, with one `bug` if named."""
    scores = _scores(w, X, bug)
    below = 0 if bug == "0 and 1" else -1
    at_zero = {"zero is positive": 1, "zero is zero": 0}.get(bug, below)
    return np.select([scores > 0, scores < 0], [1, below], at_zero)


def find_mistakes(w: Floats, X: Floats, y: Ints, bug: str = "") -> object:
    """List the rows that are mistakes, with one `bug` if named."""
    wrong = is_mistake(y, _scores(w, X, bug), bug)
    return {"counted": wrong.sum(), "mask": wrong}.get(bug, np.flatnonzero(wrong))


def _draw(rng: Generator, size: int) -> Case:
    table = labelled(rng, size)
    w = numbers(rng, table["X"].shape[1] + 1)
    if rng.random() < 0.3:  # the first row lies on the line, or just off it
        w = np.append(pick(rng, 0, 2**-16, -(2**-16)) - table["X"][0] @ w[1:], w[1:])
    return {"w": w, **table}


def _unlabelled(case: Case) -> Case:
    return {"w": case["w"], "X": case["X"]}


CASES = cases(
    {"w": floats, "X": floats, "y": np.array},
    ([0, 1], [[2], [-1]], [1, 1]),
    ([-3, 1], [[2], [4]], [1, -1]),
    ([-2, 1], [[2], [5]], [1, 1]),
    ([-2, 1], [[2], [5]], [-1, 1]),
    ([0, 0, 0], [[1, 2], [3, 1]], [1, -1]),
    ([1, 2, -1], [[0, 0], [1, 3], [-2, 1], [2, 1], [0, 4]], [1, -1, -1, 1, 1]),
    ([0.5, -1, 0.25, 2], [[1, 1, 0], [0, -1, 0], [3, 2, 1], [-1, 0, -1]], [-1, -1, 1, 1]),
)

ON_THE_LINE = "Work out the scores of this input. What does the lesson predict on the line itself?"
BIAS_BUGS = {
    "no bias": ("no bias", "Which entry of w have you not used?"),
    "bias last": (
        "the bias is taken from the end of w",
        "Some books put the bias last. Where does this course put it?",
    ),
}
PREDICT_BUGS = {
    "zero is positive": ("a score of 0 predicts +1", ON_THE_LINE),
    "zero is zero": ("a score of 0 predicts 0, which is no label", ON_THE_LINE),
    "0 and 1": (
        "the labels are 0 and 1",
        "A comparison gives False and True. Which two labels does the exercise ask for?",
    ),
}
MISTAKE_BUGS = {
    "zero is right": (
        "< where <= is needed",
        "One of these rows lies on the line. Is it on its correct side?",
    ),
    "zero is negative": SIGN_OF_ZERO,
    "zero is positive": (
        "a score of 0 passes as correct for a +1 row",
        "One of these rows lies on the line. Does its label matter?",
    ),
    "counted": (
        "the mistakes are counted, not listed",
        "The exercise asks which rows are mistakes.",
    ),
    "mask": (
        "True and False in place of row numbers",
        "You have found the mistakes. Now return the positions at which they stand.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "line-by-hand": Value(
        [-6, 2, 3],
        why="Both points score 0. The origin scores −6, so the positive side is the far one.",
        hint="A point on the boundary scores 0. Write that down for each point, with b = -6.",
        slips=[
            Slip(
                "the crossing points are used as the weights",
                [-6, 3, 2],
                "Score the point (3, 0) with your weights. What should it score?",
            ),
            Slip(
                "a sign was lost in moving b across the equation",
                [-6, -2, -3],
                "Score the point (3, 0) with your weights, bias included.",
            ),
            *[
                Slip(
                    "the weights point along the line",
                    [-6, *direction],
                    "That is the step from one point to the other. How does a normal lie?",
                )
                for direction in ([-3, 2], [3, -2])
            ],
            Slip("the bias is last", [2, 3, -6], "This course writes the bias first."),
        ],
    ),
    "same-classifier": Choice(
        "c",
        {
            "a": "The normal doubles and the bias does not, so the line moves to half its "
            "distance from the origin. The point (1.5, 0) changes side.",
            "b": "The line stays where it is, but every score changes sign, so the two sides "
            "exchange their labels.",
            "c": "Every score is halved, and halving a number never changes its sign.",
            "d": "This adds 1 + x1 + x2 to the score, which is enough to change some signs. "
            "The point (1.5, 0) goes from -1 to +1.",
        },
    ),
    "linear-predict": Code(
        predict,
        [_unlabelled(case) for case in CASES],
        hint="Work out this input's scores by hand. X has no column of ones, and w[0] is the bias.",
        bugs=bugs_of(predict, PREDICT_BUGS | BIAS_BUGS),
        generator=lambda rng, size: _unlabelled(_draw(rng, size)),
    ),
    "find-mistakes": Code(
        find_mistakes,
        CASES,
        hint="Work out y times the score for each row of this input. Rows are numbered from 0.",
        bugs=bugs_of(find_mistakes, MISTAKE_BUGS | BIAS_BUGS),
        generator=_draw,
    ),
}
