"""The exact optimum for one or two features: turn a line about one point after another.

Slide a best line towards its negative side. No mistake changes until it reaches a point, which
must be negative, or passing it would do better still. So some best line just touches a negative
point, or else calls everything positive. The same holds with the classes exchanged.
"""

from time import monotonic

import numpy as np

from pocketlib._support.arrays import Floats, Ints
from pocketlib.best_line.best_so_far import BestSoFar
from pocketlib.best_line.distinct_rows import DistinctRows
from pocketlib.best_line.line_search import between, line_search
from pocketlib.best_line.whole_steps import BLUR, as_integers, is_whole

MOST_POINTS = 50_000  # with two features and a bias, where the work grows as n² log n
WIDTHS = (0, 1e-13, 1e-10, 1e-7, 1e-4)  # if rounding spoils the best stretch, try wider ones


def sweep(points: DistinctRows, best: BestSoFar, deadline: float) -> int:
    """Offer the best lines to `best`, and return a count that no line beats."""
    if points.rows.shape[1] == 1:  # every feature is constant, and so is every classifier
        return points.unavoidable
    line, fewest, turns = TurningLine(points, best), best.errors, _pivots(points)
    if not line.sound or (None not in turns and len(points.rows) > MOST_POINTS):
        return points.unavoidable
    for done, pivot in enumerate(turns):
        if best.errors == points.unavoidable or (done and monotonic() > deadline):
            return points.unavoidable
        fewest = min(fewest, line.turn(pivot))
    return fewest


def _pivots(points: DistinctRows) -> list[int | None]:
    """Return the points of the smaller class. With only two weights, the origin is enough."""
    if points.rows.shape[1] <= 2 or not points.rows[0, 0]:
        return [None]
    classes = (np.flatnonzero(points.y * points.costs * y > 0) for y in (1, -1))
    return [*min(classes, key=len).tolist()]


class TurningLine:
    """Turns a line about a pivot. Its last two weights are (t, 1), or the opposite, for every t."""

    def __init__(self, points: DistinctRows, best: BestSoFar) -> None:
        self._points, self._best = points, best
        self._columns = columns = np.ascontiguousarray(points.rows.T[-2:])
        sizes = np.abs(columns).max(axis=1)
        # Unequal ratios of small whole numbers stay unequal, and in order, when they are rounded.
        self._exact = points.rows.shape[1] == 2 or (is_whole(columns) and sizes.prod() < 2**49)
        gaps = (np.diff(np.unique(np.append(column, 0))).min() for column in columns)
        self.sound = self._exact or min(gaps) > 1e-140 * sizes.max()  # no ratio can overflow

    def turn(self, pivot: int | None) -> int:
        """Return the fewest mistakes of the lines that just touch a point (or the origin).

        The count is exact unless it is no better than the best line's.
        """
        slopes, scores = self._points.y * _seen_from(pivot, self._columns)
        edges, counts = self._count(scores, slopes, pivot)
        if counts.min() < self._best.errors:
            self._offer(edges, counts, pivot)
        if not self._exact and self._rounding_may_hide_a_record(edges, counts):
            # Search again, with each crossing replaced by its exact rank.
            ranks, signs = self._exact_ranks(pivot), np.sign(slopes)
            edges, counts = self._count(np.where(signs, -ranks * signs, scores), signs, pivot)
        return int(counts.min(axis=0)[edges[:-1] < edges[1:]].min())

    def _count(self, scores: Floats, slopes: Floats, pivot: int | None) -> tuple[Floats, Ints]:
        """Return the edges of the stretches, and a row of counts for each of the two signs."""
        costs = self._points.costs.copy()
        if pivot is not None:
            costs[pivot] = 0  # a nudge puts it on its right side
        edges, counts = line_search(scores, slopes, costs)
        # The opposite vector is wrong on just the rows that this one gets right.
        return edges, self._points.unavoidable + np.array([counts, costs.sum() - counts])

    def _offer(self, edges: Floats, counts: Ints, pivot: int | None) -> None:
        finite = np.clip(edges, -1e150, 1e150)
        angles = np.diff(finite / (1 + np.abs(finite)))
        for width in WIDTHS:
            usable = np.where(angles > width if width else edges[:-1] < edges[1:], counts, np.inf)
            opposite, k = np.unravel_index(usable.argmin(), usable.shape)
            if usable[opposite, k] >= self._best.errors:
                return
            w = np.zeros(self._points.rows.shape[1])
            w[-2:] = np.array([between(edges[k], edges[k + 1]), 1]) * (-1 if opposite else 1)
            if pivot is not None:
                w[0] = self._bias_beside(pivot, w)
            self._best.offer(self._points.to_caller(w))

    def _bias_beside(self, pivot: int, w: Floats) -> float:
        """Put the pivot on its right side, with the line halfway to the next point."""
        heights, sign = w[1] * self._columns[0] + w[2] * self._columns[1], self._points.y[pivot]
        distances = sign * (heights[pivot] - heights)
        beyond = distances[distances > 0]
        return sign * (beyond.min() / 2 if len(beyond) else 1) - heights[pivot]

    def _rounding_may_hide_a_record(self, edges: Floats, counts: Ints) -> bool:
        """Say whether close crossings, in another order, could beat the best count."""
        crossings = edges[1:-1]
        close_pairs = np.count_nonzero(np.diff(crossings) < BLUR * np.abs(crossings[1:]))
        at_stake = 2 * close_pairs * self._points.costs.max()
        return bool(at_stake and counts.min() - at_stake < self._best.errors)

    def _exact_ranks(self, pivot: int | None) -> Ints:
        """Rank the rows by their crossings, working in whole numbers."""
        across, up = _seen_from(pivot, as_integers(self._columns))
        # With twice as many bits as the divisors have, unequal ratios round to unequal quotients.
        bits = 2 * np.abs(across).max().bit_length()
        return np.unique((-up << bits) // np.where(across, across, 1), return_inverse=True)[1]


def _seen_from(pivot: int | None, columns: np.ndarray) -> np.ndarray:
    return columns if pivot is None else columns - columns[:, [pivot]]
