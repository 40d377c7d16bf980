"""Self-checks for lesson 8: logistic regression."""

from math import factorial

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import (
    LIBRARY,
    STARTS_AT_ONES,
    cases,
    count,
    labelled,
    pick,
    with_ones,
)
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def _pull(y: Ints, scores: Floats, bug: str) -> Floats:
    """Return y·σ(−y·s), or what a learner with this bug has in its place."""
    if bug == "zero-one":
        return y - 1 / (1 + np.exp(-scores))
    pull = y / (1 + np.exp(-y * scores if bug == "own probability" else y * scores))
    return {"downhill": -pull, "no label": y * pull}.get(bug, pull)


def batch(X: Floats, y: Ints, eta: float, steps: int, bug: str = "") -> Floats:
    """Return the weights after batch ascent from zero, with one `bug` if named."""
    if bug == "row by row":
        return stochastic(X, y, eta, np.tile(np.arange(len(X)), steps), "constant")
    w = np.ones(X.shape[1]) if bug == "ones" else np.zeros(X.shape[1])
    for _ in range(steps):
        gradient = _pull(y, X @ w * (bug != "stale"), bug) @ X
        w = w + eta * gradient / (len(X) if bug == "mean" else 1)
    return w


def stochastic(X: Floats, y: Ints, eta: float, order: Ints, bug: str = "") -> Floats:
    """Return the weights after visiting these rows, with one `bug` if named."""
    w = np.ones(X.shape[1]) if bug == "ones" else np.zeros(X.shape[1])
    for t, row in enumerate(order, start=1):
        i = (t - 1) % len(X) if bug == "position" else row
        squares = {"constant": 1, "no root": t * t, "compound": float(factorial(t)), "row": row + 1}
        if bug != "mistakes only" or y[i] * (w @ X[i]) <= 0:
            w = w + eta / np.sqrt(squares.get(bug, t)) * _pull(y[i], w @ X[i], bug) * X[i]
    return w


def _draw_gentle(rng: Generator, size: int, together: bool) -> Case:
    """Draw rows and a step so short that rounding errors die away and no exponential overflows."""
    X, y = labelled(rng, size, ones=True).values()
    squares = (X**2).sum(axis=1)
    longest = 8 / (squares.sum() if together else squares.max())
    eta = min(pick(rng, 1, 2, 0.5, 0.3, 0.05), float(f"{longest:.1g}"))
    return {"X": X, "y": y, "eta": eta}


def _draw_batch(rng: Generator, size: int) -> Case:
    steps = count(rng, pick(rng, 3, 10, 10, 6 * size))
    return _draw_gentle(rng, size, together=True) | {"steps": steps}


def _draw_stochastic(rng: Generator, size: int) -> Case:
    case = _draw_gentle(rng, size, together=False)
    return case | {"order": rng.permutation(len(case["y"])).tolist()}


PULL_BUGS = {
    "ones": STARTS_AT_ONES,
    "downhill": (
        "walking downhill",
        "Descent is for a loss. Do we want the log-likelihood to be large or small?",
    ),
    "own probability": (
        "σ(y·s) for σ(−y·s)",
        "Should a row pull hardest when the model is sure and right, or sure and wrong?",
    ),
    "zero-one": (
        "the formula for 0/1 labels, used on ±1 labels",
        "A row with y = −1 that the model gets surely right should not pull. Does yours?",
    ),
    "no label": ("a pull without its label", "Should both classes pull w in the same direction?"),
}
BATCH_BUGS = PULL_BUGS | {
    "mean": ("the mean for the sum", "Many books average over the rows. What does this one ask?"),
    "row by row": (
        "moving w after every row",
        "In one batch step, are all the rows scored by the same w?",
    ),
    "stale": ("scores worked out only once", "What happens to the scores when w moves?"),
}
STOCHASTIC_BUGS = PULL_BUGS | {
    "position": (
        "a position in the order used as a row",
        "If order is [1, 0], which row comes first? Which does your loop take?",
    ),
    "constant": ("a step that never decays", "How long should the step of the fourth visit be?"),
    "row": (
        "a step size set by the row's number",
        "If order is [1, 0], which row should get the longer step?",
    ),
    "no root": ("dividing by t, not its root", "The fourth step should be half of the first."),
    "compound": (
        "shrinking eta itself at every visit",
        "Each step size comes from the original eta. Is that still there at the third visit?",
    ),
    "mistakes only": (
        "updating only at mistakes",
        "That is PLA's rule. Is the pull of a row on the right side exactly 0?",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "one-ascent-step": Value(
        [0.1, 0.4],
        "At zero every pull is ±½, so the gradient is half the sum of the signed rows, (0.5, 2).",
        "At w = 0 every score is 0. What is σ(0)? Remember that each row begins with a 1.",
        [
            Slip("walking downhill", [-0.1, -0.4], "Ascent adds the gradient."),
            Slip("the whole signed row, as in PLA", [0.2, 0.8], "Each row is weighted by σ(−y·s)."),
            Slip("the gradient, not the step", [0.5, 2], "There is a step size too."),
            Slip("no bias", [0, 0.4], "The bias has a feature too: the 1 that begins each row."),
            Slip("pulls without their labels", [0.3, 0.2], "One of the rows has y = −1."),
            Slip("the bias last", [0.4, 0.1], "Write the bias first."),
            Slip("the mean for the sum", [0.1 / 3, 0.4 / 3], "Add the rows' pulls up."),
        ],
    ),
    "batch-ascent": Code(
        batch,
        cases(
            {"X": with_ones, "y": np.array, "eta": float, "steps": int},
            ([1, 3], [-1, 1], 1, 1),
            ([1, 3], [-1, 1], 0.5, 2),
            ([[2, 0], [1, 1], [0, -1], [-1, 2]], [1, -1, 1, 1], 0.1, 25),
        ),
        "Print the scores and the pulls of the first step. At w = 0 each pull is y / 2.",
        bugs_of(batch, BATCH_BUGS),
        generator=_draw_batch,
        forbidden=LIBRARY,
    ),
    "stochastic-ascent": Code(
        stochastic,
        cases(
            {"X": with_ones, "y": np.array, "eta": float, "order": list},
            ([1, 3], [-1, 1], 1, [1, 0]),
            ([1, 2, -1], [1, 1, -1], 0.5, [2, 0, 1]),
            ([[2, 0], [1, 1], [0, -1], [-1, 2]], [1, -1, 1, 1], 0.3, [3, 0, 2, 1]),
        ),
        "Count the updates from t = 1. The first should add eta · y · x / 2.",
        bugs_of(stochastic, STOCHASTIC_BUGS),
        generator=_draw_stochastic,
        forbidden=LIBRARY,
    ),
    "score-or-probability": Choice(
        "c",
        {
            "a": "0.3 is the score, which can be any number. It becomes a probability through σ.",
            "b": "The probability is right, but the threshold of 0.5 belongs to the probability. "
            "For the score it is 0.",
            "c": "σ(0.3) = 0.574. A score above 0 and a probability above ½ are the same thing.",
            "d": "That is σ(−0.3), the probability of −1. A positive score favours +1.",
        },
    ),
    "growing-weights": Choice(
        "b",
        {
            "a": "Too long a step makes the log-likelihood fall at times. This one always rises.",
            "b": "With every row right, longer weights are always likelier, so there is no top. "
            "A penalty on the length makes one.",
            "c": "The hill has no false tops, and at any top the weights would stop moving.",
            "d": "The log-likelihood gets as near to 0 as you like, but no finite w reaches it.",
        },
    ),
}
