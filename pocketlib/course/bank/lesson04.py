"""Self-checks for lesson 4: witnesses, repeats and lifting."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats
from pocketlib.course.bank.common import cases, count, few, floats, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def is_certificate(X: Floats, y: Floats, shares: Floats, bug: str = "") -> bool:
    """Say whether the shares average both classes to one point, or commit the named `bug`."""
    tolerance = 0 if bug == "exact" else 1e-9
    totals = np.array([shares[y > 0].sum(), shares[y < 0].sum()])
    gaps = (y * shares) @ X
    if bug == "above":
        gaps = gaps.clip(min=0)
    if bug == "overall":
        totals = totals.sum()
    conditions = {
        "negative": shares.min() > 0 if bug == "zero" else shares.min() >= 0,
        "totals": np.abs(totals - 1).max() <= tolerance,
        "one feature": np.abs(gaps).max() <= tolerance,
    }
    one_is_enough = bug != "one feature" or np.abs(gaps).min() <= tolerance
    return bool(one_is_enough and all(met for name, met in conditions.items() if name != bug))


def _draw(rng: Generator, size: int) -> Case:
    """Make a true certificate, and often spoil one of its conditions. No case is a close call."""
    y = rng.permutation([1, -1, *rng.choice([1, -1], count(rng, size, least=0))])
    X = rng.integers(-9, 10, (len(y), few(rng, size))) / pick(rng, 1, 2, 8, 10)
    shares, point = np.zeros(len(y)), X[0].copy()
    for rows in (y > 0, y < 0):
        shares[rows] = rng.multinomial(10, np.ones(rows.sum()) / rows.sum()) / 10
        if rows.sum() > 1 and rng.random() < 0.15:  # the same total, but with a negative share
            first, second = rng.choice(np.flatnonzero(rows), 2, replace=False)
            moved = shares[first] + pick(rng, 0.002, 0.1, 2)
            shares[[first, second]] += -moved, moved
        total = 1 + (pick(rng, 0.002, -0.002, 0.5, -0.5, 1) if rng.random() < 0.15 else 0)
        X[rows] += point / total - shares[rows] @ X[rows]  # the weighted sum is then the point
        shares[rows] *= total
    if rng.random() < 0.4:
        X[y > 0, rng.integers(X.shape[1])] += pick(rng, 2e-10, 0.005, 0.1, 1) * pick(rng, 1, -1)
    return {"X": X.round(12), "y": y, "shares": shares.round(12)}


LINE, SQUARE = [[0], [1], [4]], [[0, 0], [2, 2], [0, 2], [2, 0]]
CERTIFICATE_BUGS = {
    "negative": (
        "negative shares are accepted",
        "With a negative share, the sum can leave the hull.",
    ),
    "zero": ("a share of 0 is refused", "Most rows take no part in a witness."),
    "totals": (
        "the shares are not required to add up to 1",
        "Shares of 0 make both sums equal on any data at all.",
    ),
    "overall": (
        "the shares are totalled over both classes together",
        "There are two weighted averages, one for each class.",
    ),
    "one feature": (
        "agreement in one feature is taken as enough",
        "Two points are the same only if all their coordinates are.",
    ),
    "above": (
        "a negative difference between the averages counts as none",
        "Two numbers are close only if the size of their difference is small.",
    ),
    "exact": (
        "floating-point sums are compared with ==",
        "In Python, 0.05 + 0.35 is not quite 0.4. Allow the stated tolerance.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "witness-by-hand": Value(
        [3, 1],
        why="It is 1/2 of each positive row, and also 3/4 of row 2 plus 1/4 of row 3.",
        hint="Each hull is a segment. Sketch both, and find where they cross.",
        slips=[
            Slip(
                "that is the plain mean of the negative rows",
                [3, 2],
                "It is in their hull, but is it in the other? The shares need not be equal.",
            ),
            Slip(
                "that is the mean of all four rows",
                [3, 1.5],
                "A witness is an average of each class by itself.",
            ),
        ],
    ),
    "is-certificate": Code(
        is_certificate,
        cases(
            {"X": floats, "y": np.array, "shares": np.array},
            ([[2], [2]], [-1, 1], [1, 1]),
            ([[1], [3]], [-1, 1], [1, 1]),
            ([[3], [1]], [-1, 1], [1, 1]),
            ([[1, 2], [2, 1]], [-1, 1], [1, 1]),
            ([[0], [0]], [-1, 1], [0.5, 1.5]),
            ([[1], [3]], [-1, 1], [0, 0]),
            ([[1], [2]], [-1, 1], [1, 0.5]),
            ([[2], [1]], [-1, 1], [0.5, 1]),
            (LINE, [-1, 1, -1], [0.75, 1, 0.25]),
            (LINE, [-1, -1, 1], [-3, 4, 1]),
            ([[0.1], [0.4], [0.7]], [-1, 1, -1], [0.5, 1, 0.5]),
            ([*LINE, [9]], [-1, 1, -1, 1], [0.75, 1, 0.25, 0]),
            (SQUARE, [-1, -1, 1, 1], [0.5, 0.5, 0.5, 0.5]),
            (SQUARE, [-1, -1, 1, 1], [1, 0, 1, 0]),
            (SQUARE, [-1, -1, 1, 1], [0.5, 0.5, 1, 0]),
        ),
        hint="There are three conditions: on the signs, on the totals, and on the two averages.",
        bugs=bugs_of(is_certificate, CERTIFICATE_BUGS),
        generator=_draw,
    ),
    "what-a-repeat-proves": Choice(
        "b",
        {
            "a": "That needs a fixed cycle of rows, and the same place in it. In random order, "
            "the same weights can be followed by a different mistake.",
            "b": "With a separator u, every update would raise u·w, in any order, so w could "
            "never come back. And with no separator, no order can converge.",
            "c": "Step 1 of lesson 3 did not depend on the order. What does it say about u·w?",
            "d": "If any order converged there would be a separator u, and then u·w would have "
            "risen at each of this run's updates too.",
        },
    ),
    "lift-an-interval": Choice(
        "d",
        {
            "a": "A weight on 3x + 1 does nothing that the bias and the weight on x could not.",
            "b": "That is the constant feature again, and the bias already has one.",
            "c": "The cubes are -8, -1, 1, 8. The lifted hulls are two segments that both pass "
            "through (0, 0), which is a witness.",
            "d": "It is 1 on both positive rows and 2 on both negative rows, so the score "
            "1.5 - |x| separates them.",
        },
    ),
}
