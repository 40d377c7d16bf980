"""What surrounds the algorithms: which step size to take, and when a climb has reached the top."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from pocketlib._support.arrays import Floats
from pocketlib.classics.logistic import algorithms
from pocketlib.classics.logistic.hill import Hill, typical_row
from pocketlib.classics.logistic.truncated import truncated_newton

MOST_WEIGHTS = 65  # for Newton's method in full, whose cost grows as the square of their number
HOPELESS = 20  # this many times lower than at zero, the hill has no bend for Newton's method to use


def is_truncated(hill: Hill) -> bool:
    """Say whether there are too many weights for Newton's method in full."""
    return hill.zeros().size > MOST_WEIGHTS


def newton_to_top(hill: Hill, start: Floats, tol: float) -> Iterator[Floats]:
    """Yield Newton's steps, until less than the fraction `tol` of the height is left to gain."""
    if start.any() and hill.height(start) < HOPELESS * hill.height(hill.zeros()):
        yield start
        start = hill.zeros()
    before, gain = -np.inf, 0.0
    for w in (truncated_newton if is_truncated(hill) else algorithms.newton)(hill, start):
        yield w
        height = hill.height(w)  # which is never above 0
        gain, earlier = height - before, gain
        # Gains that have begun to shrink are expected to go on shrinking as fast.
        expected = gain * gain / earlier if 0 <= gain < earlier < -height else gain
        if height > -tol or (expected <= tol * -height and _pulls_cancel(hill, w, tol)):
            return
        before = height


def _pulls_cancel(hill: Hill, w: Floats, tol: float) -> bool:
    """Say whether every slope is slight beside the pulls that it sums.

    A small gain alone does not prove that this is the top: one wild value makes Newton's steps
    tiny until its row is settled beyond all doubt.
    """
    total = np.abs(algorithms.pulls(hill.scores(w), hill.y)) @ np.abs(hill.X)
    harmless = np.sqrt(hill.penalty * tol * -hill.height(w))  # the penalty soon ends such a slope
    slopes = np.abs(algorithms.gradient(hill, w))
    return bool((slopes <= np.sqrt(tol) * total + harmless + 1e-9).all())


def until_near_top(path: Iterator[Floats], hill: Hill, tol: float) -> Iterator[Floats]:
    """Follow a path until it is within the fraction `tol` of the top that Newton's method finds."""
    origin = typical_row(hill.X) * hill.X[0, 0]  # without a bias, the origin cannot move
    origin[0] = 0
    centred = Hill(hill.X - origin, hill.y, hill.penalty)
    top = max(map(centred.height, islice(newton_to_top(centred, hill.zeros(), 1e-12), 200)))
    yield next(path)
    for w in path:
        yield w
        if top - hill.height(w) <= tol * max(-top, 1):
            return


def stochastic_ascent(
    hill: Hill, w: Floats, eta: float, power: float, rng: np.random.Generator
) -> Iterator[Floats]:
    """Yield the start, and the weights after each pass. Visit t has the step size eta / t^power."""
    visit = algorithms.stochastic_pass if w.ndim == 1 else algorithms.softmax_pass
    n = len(hill.X)
    shrink = hill.penalty / n  # each row bears its share of the penalty
    for visits_made in count(0, n):
        yield w
        order, etas = rng.permutation(n), eta / (visits_made + np.arange(1.0, n + 1)) ** power
        w = visit(hill.X[order], hill.y.take(order, axis=-1), w, etas, shrink)


def safe_batch_step(hill: Hill) -> float:
    """Return 1 over the sharpest bend that the hill can have. Such a step never goes downhill."""
    bend = np.linalg.norm(hill.X, 2) ** 2 / (4 if hill.y.ndim == 1 else 2)
    return 1 / (float(bend + hill.penalty.max()) or 1.0)


def first_stochastic_step(hill: Hill) -> float:
    """Return a step that moves a typical row's score by a few units. It decays from there."""
    bend = np.square(hill.X).sum() / 8
    return len(hill.X) / (float(bend + hill.penalty.max()) or 1.0)
