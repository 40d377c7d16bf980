"""Self-checks for lesson 3: the margin and Novikoff's bound."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats
from pocketlib.course.bank.common import cases, floats, labelled, numbers
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def margin(X: Floats, y: Floats, w: Floats, bug: str = "") -> float:
    """Return the smallest y·(w·x) over the length of w, or commit the named `bug`."""
    scores = X @ w[1:] + (0 if bug == "no bias" else w[0])
    signed = {"absolute": np.abs(scores), "no labels": scores}.get(bug, y * scores)
    length = {"no length": 1.0, "normal": np.linalg.norm(w[1:]), "squared": w @ w}
    worst = signed.max() if bug == "largest" else signed.min()
    return float(worst / length.get(bug, np.linalg.norm(w)))


def _draw(rng: Generator, size: int) -> Case:
    X, y = labelled(rng, size).values()
    while not (w := numbers(rng, X.shape[1] + 1)).any():
        continue
    separated = np.where(w[0] + X @ w[1:] > 0, 1, -1)
    return {"X": X, "y": separated if rng.random() < 0.5 else y, "w": w}


MARGIN_BUGS = {
    "no length": (
        "the scores are not divided by the length of w",
        "Doubling w draws the same line. What does it do to your result?",
    ),
    "normal": (
        "the length of w leaves out the bias",
        "That gives the distance in a picture of the data. The proof works where PLA moves.",
    ),
    "squared": ("it divides by the squared length of w", "Is w·w a length?"),
    "absolute": (
        "it takes the size of each score, and ignores its side",
        "A row on the wrong side should make the margin negative.",
    ),
    "no labels": (
        "the scores are not multiplied by the labels",
        "A negative score is good news on a row whose label is -1.",
    ),
    "no bias": ("the scores leave out the bias", "X has no constant feature, but w has a bias."),
    "largest": (
        "it takes the best row, not the worst",
        "The proof needs a gain that every row can guarantee.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "bound-by-hand": Value(
        10,
        why="R² is 2 and γ² is 1/5, so PLA makes at most 10 updates.",
        hint="Write out both signed rows with their constant feature, and scale w to length 1.",
        slips=[
            Slip("the radius leaves out the constant feature", 5, "PLA adds all of (1, x) to w."),
            Slip("w was not scaled to length 1", 2, "The margin belongs to a unit vector."),
            Slip("the ratio was not squared", 10**0.5, "Step 3 bounds √t, not t."),
            Slip(
                "the margin is the distance along the x axis",
                8,
                "The bias counts towards the length of w.",
            ),
            Slip(
                "both lengths leave out the constant feature's coordinate",
                4,
                "Rows and weights each have two entries here.",
            ),
        ],
        decimals=1,
    ),
    "margin": Code(
        margin,
        cases(
            {"X": floats, "y": np.array, "w": floats},
            ([[0], [3]], [-1, 1], [-3, 4]),
            ([[0], [1], [3]], [-1, -1, 1], [-3, 4]),
            ([[2, 0], [0, 3], [4, 1]], [1, -1, 1], [1, 2, -2]),
            ([[1, 0, 2], [0, 3, 1], [2, 2, 0], [1, 1, 1]], [1, -1, -1, 1], [2, -1, -2, 4]),
        ),
        hint="Work out y times the score for each row, then ask which row the proof relies on.",
        bugs=bugs_of(margin, MARGIN_BUGS),
        generator=_draw,
    ),
    "every-update": Choice(
        "c",
        {
            "a": "Only the bound on the angle falls at every update. On the lesson's two rows "
            "the angle itself rose three times.",
            "b": "An update looks at one row, and can spoil several others.",
            "c": "Each update adds u·z to it, and that is at least γ, which is positive.",
            "d": "Step 2 only limits its growth. On the two rows, update 3 takes w from (0, 2) "
            "to the shorter (-1, 1).",
        },
    ),
    "ten-copies": Choice(
        "a",
        {
            "a": "Neither the longest row nor the closest one has changed, and the proof uses "
            "nothing else. Each pass does take ten times as many visits.",
            "b": "The number of rows is nowhere in the proof, which counts updates, not visits.",
            "c": "The square is on R/γ. Does a copy of a row change either of them?",
            "d": "A copy is no further from the separator than its original, so γ is no wider.",
        },
    ),
}
