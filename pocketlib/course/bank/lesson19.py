"""Self-checks for lesson 19: what came next?"""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from pocketlib._support.arrays import Floats
from pocketlib.course.bank.common import cases, few, floats, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def backpropagate(W: Floats, v: Floats, x: Floats, y: int, bug: str = "") -> tuple[Any, Any]:
    """Return the gradients for the hidden weights and the output's, with one `bug` if named."""
    h = expit(W @ x)
    score = v[0] * (bug != "no bias") + v[1:] @ h
    pull = y - expit(score) if bug == "0 and 1" else y * expit(-y * score)
    pull *= -1 if bug == "downhill" else 1
    slopes = {"no slope": 1, "twice": expit(h) * expit(-h)}.get(bug, h * (1 - h))
    links = {"no link": np.ones(len(h)), "shifted": v[:-1]}.get(bug, v[1:])
    gradients = np.outer(pull * links * slopes, x), pull * np.append(1, h)
    return gradients[::-1] if bug == "swapped" else gradients


def _draw(rng: Generator, size: int) -> Case:
    k, d = few(rng, size), few(rng, size)
    x = np.append(1, rng.normal(0, pick(rng, 0.1, 1, 1, 10), d).round(2))
    W = rng.normal(0, pick(rng, 0.1, 1), (k, d + 1)).round(2)
    v = rng.normal(0, pick(rng, 0.3, 1, 5), k + 1).round(2)
    return {"W": W, "v": v, "x": x, "y": pick(rng, -1, 1)}


BUGS = {
    "no slope": ("leaving out the slope of σ", "How far does h move when its score is nudged?"),
    "twice": ("applying σ twice", "h is σ of the score already, so the slope is h(1 - h)."),
    "no link": ("leaving out the output's weights", "A pull goes back along a connection."),
    "shifted": ("pairing the units with the wrong weights", "v[0] is the bias of the output."),
    "no bias": ("a score without its bias", "The output's row starts with a constant 1 too."),
    "0 and 1": ("the pull for labels 0 and 1", "Here a negative label is -1."),
    "downhill": ("the gradient of the loss", "We climb the log-likelihood, so the sign differs."),
    "swapped": ("the two gradients swapped", "Return the one for W first."),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "hidden-pulls": Value(
        [-0.5, -0.4, 1],
        why="The second unit counts against the score, so a negative row pulls it up.",
        hint="Find the score, and then the output's pull. Each hidden pull has two more factors.",
        slips=[
            Slip("the pull of a positive row", [0.5, 0.4, -1], "The pull has the label's sign."),
            Slip("leaving out the slopes", [-0.5, -2.5, 4], "A nudge must first pass through σ."),
            Slip("h in place of its slope", [-0.5, -0.5, 2], "The slope of σ is h(1 - h)."),
            Slip(
                "leaving out the output's weights",
                [-0.5, -0.08, -0.125],
                "A pull goes back along a connection.",
            ),
        ],
    ),
    "backpropagate": Code(
        backpropagate,
        cases(
            {"W": floats, "v": floats, "x": floats, "y": int},
            ([[0, 0]], [-1, 2], [1, 3], 1),
            ([[1, -1]], [1, 2], [1, 2], -1),
            ([[0, 1, 1], [1, 0, 1]], [1, 2, -4], [1, 1, -1], 1),
        ),
        hint="For that input, print h, the score and the pulls, and work them out by hand too.",
        bugs=bugs_of(backpropagate, BUGS),
        generator=_draw,
    ),
    "zero-network": Choice(
        "c",
        {
            "a": "Compare the pulls of two hidden units that have equal weights.",
            "b": "The hidden pulls are zero at first, but work out the output's, at a score of 0.",
            "c": "Equal units get equal pulls, so they stay equal, and act as one.",
            "d": "Shuffling changes which row comes next, but every unit sees that same row.",
        },
    ),
}
