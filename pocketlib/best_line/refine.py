"""Improve any line by exact line searches on the 0/1 loss, after Li and Lin (2007)."""

from collections.abc import Iterable, Iterator
from time import monotonic

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Data, Floats, Ints, Seed, frozen
from pocketlib._support.option_checks import generator, whole_number
from pocketlib._support.progress import Progress
from pocketlib.best_line.best_so_far import BestSoFar, examples_for
from pocketlib.best_line.line_search import between, line_search
from pocketlib.best_line.whitening import WhitenedRows, combine, unit
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.refine import Refined

SEARCHES = 4000
FIRST_TEMPERATURE = 2.0  # in mistakes
GUIDED = 1 / 3  # the share of directions that the mistakes suggest
NARROW = 1e-12  # a narrower stretch may be only rounding, between rows that cross together


def anneal(
    space: WhitenedRows, w: Floats, temperatures: Iterable[float], rng: Generator
) -> Iterator[tuple[Floats, int]]:
    """Jump from vector to vector by line searches, and yield each with its mistakes."""
    for temperature in temperatures:
        scores = space.scores(w)  # z·w for each signed row z
        v = direction(space, w, scores, rng)
        edges, counts = line_search(scores, space.scores(v))
        k = choose(edges, counts, temperature, rng.random())  # a stretch with few mistakes
        eta = between(edges[k], edges[k + 1])
        w = unit(w + eta * v)  # the jump
        yield w, counts[k]


def refine(
    X: Data,
    y: Data,
    weights: Data,
    seed: Seed = None,
    searches: int = SEARCHES,
    bias: bool | None = None,
) -> Refined:
    """Look for a line with fewer training mistakes than `weights`. The result is never worse.

    Each search counts the mistakes along a whole line of weight space, in a random direction,
    and jumps to one of its best stretches. The features need no scaling. Nothing is proven:
    for that, see `optimum`.

    Args:
        X: One row of features for each example. A flat list is one feature.
        y: Any two labels. The one that sorts last is +1.
        weights: Where to start: [b, w1, ..., wd], or without b for a line through the origin.
        seed: Makes the result repeatable.
        searches: The budget. Each search reads every row and does one sort.
        bias: Whether the line may miss the origin. By default, whether `weights` has a b.

    >>> refine([[2, 3], [4, 5], [1, 8], [6, 2], [7, 3]], [1, 1, -1, -1, 1], [0, 10, 4], seed=0)
    Training mistakes: 1 of 5, down from 2 at the start.
    """
    searches, rng = whole_number("searches", searches), generator(seed)
    examples = examples_for(weights, X, y) if bias is None else Examples.read(X, y, bias)
    best = BestSoFar(examples, examples.read_weights("weights", weights))
    initial_errors = best.errors
    with Progress("Refining", searches, "searches") as progress:
        improve(best, _reported(cooling(searches), progress), rng)
    return Refined(examples, frozen(best.w), best.errors, initial_errors)


def improve(
    best: BestSoFar, temperatures: Iterable[float], rng: Generator, deadline: float = np.inf
) -> None:
    """Anneal from the best vector so far, and offer it each new record."""
    if best.errors == 0 or monotonic() > deadline:
        return
    space = WhitenedRows(best.examples.X, best.examples.y, (monotonic() + deadline) / 2)
    for w, errors in anneal(space, space.from_caller(best.w), temperatures, rng):
        if errors < best.errors:
            best.offer(space.to_caller(w))
        if best.errors == 0:
            return


def cooling(searches: int, deadline: float = np.inf) -> Iterator[float]:
    """Yield a temperature for each search, falling to zero as the searches or the time run out."""
    started = monotonic()
    for done in range(searches):
        if (now := monotonic()) >= deadline:
            return
        # The clock takes over only if it is well ahead, so a hiccup changes nothing.
        time_left = 2 - 2 * (now - started) / (deadline - started)
        yield FIRST_TEMPERATURE * min(1 - done / searches, time_left)


def direction(space: WhitenedRows, w: Floats, scores: Floats, rng: Generator) -> Floats:
    """Draw a direction: any at all, or else the sum of PLA's updates for the narrowest mistakes.

    With many features, hardly any blind direction leads downhill.
    """
    if rng.random() < GUIDED:
        depth = abs(scores[int(rng.random() * len(scores))])
        updates = combine(space.rows, 1.0 * ((scores <= 0) & (scores >= -depth)))
        along = (updates * w).sum()
        across = updates - along * w  # the part along w would only stretch it
        if np.abs(across).max(initial=0) > 1e-6 * abs(along):
            return unit(across)
    return rng.standard_normal(len(w))


def choose(edges: Floats, counts: Ints, temperature: float, luck: float) -> int:
    """Draw the number of a stretch, given `luck` that is uniform from 0 to 1.

    Each extra mistake makes a stretch exp(1 / temperature) times less likely.
    """
    low, high = edges[:-1], edges[1:]
    wide = high - low >= NARROW * (1 + np.minimum(abs(low), abs(high)))
    mistakes = np.where(wide, counts, np.inf)
    extra = mistakes - mistakes.min()
    hopeful = np.flatnonzero(extra <= 8 * temperature)  # the odds of the rest are below 1 in 2,900
    odds = np.exp(-extra[hopeful] / max(temperature, 1e-9)).cumsum()
    return hopeful[np.searchsorted(odds, luck * odds[-1])]


def _reported(temperatures: Iterable[float], progress: Progress) -> Iterator[float]:
    for done, temperature in enumerate(temperatures):
        progress.reach(done)
        yield temperature
