"""Find each query's neighbours, after ruling out the rows that cannot be among them.

This only adds speed. A k-d tree or, with many features, a scan draws up a shortlist: a query's k
nearest rows, and the earliest of those that tie with the last. `algorithms` then chooses from it.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from pocketlib._support.arrays import Floats, Ints
from pocketlib._support.compiling import (
    SLICE_WORK,
    aligned,
    compiled,
    compiled_in_any_order,
    inlined,
)
from pocketlib.classics.neighbors.algorithms import nearest

BLOCK, TOGETHER = 256, 8  # rows and queries whose totals fit in the processor's fastest cache
SLICE = 64 * SLICE_WORK  # a block does many rows in each instruction, so a slice can be longer
SPARE = 16  # the most rows that a shortlist holds beyond k, when they tie for last place
MOST_CELLS = 2**18  # numbers in the shortlists of one group of queries, unless X has more

Distance = Callable[[Floats, Floats], Floats]
Neighbours = tuple[Floats, Ints]  # distances and row numbers, with a line for each query
Attempt = tuple[Callable[[Floats, int], Neighbours], int]  # a search, and how many rows to ask for


class NeighborSearch:
    """A private copy of the training rows, and a tree of them if that pays."""

    def __init__(self, X: Floats) -> None:
        self._X, self._tree = X.copy(), None
        # A tree beats the scan only with enough rows, and each feature multiplies that by 2.5.
        if math.log(len(X) / 400, 2.5) > X.shape[1]:
            self._tree = KDTree(self._X, 16, compact_nodes=False, balanced_tree=False)

    def find(self, queries: Floats, k: int, distance: Distance) -> Iterator[Neighbours]:
        """Yield the distances and row numbers of the k nearest, for a group of queries at a time.

        Rows can be ruled out only by Euclidean or Manhattan distance: any other measures them all.
        """
        (n, d), power = self._X.shape, _power_of(distance, self._X.shape[1])
        if power is None or n <= k + max(k, SPARE):
            for group in _groups(queries, MOST_CELLS // (n * d)):
                yield self._choose(group, np.arange(n)[None], k, distance)
            return
        scan = partial(_scan, self._X, p=power)
        attempts: list[Attempt] = [(scan, k + 1), (scan, k + SPARE)]
        if self._tree:  # of rows that tie, the tree returns any, and only the scan the earliest
            look_up = partial(self._tree.query, p=power)
            attempts = [(look_up, k + 1), (look_up, k + SPARE), (scan, k + SPARE)]
        room = max(MOST_CELLS, n * d)  # a large X is read once for each group, so have few groups
        for group in _groups(queries, min(room // ((k + 1) * d), SLICE // (n * d))):
            yield self._search(group, k, distance, attempts)

    def _choose(self, queries: Floats, rows: Ints, k: int, distance: Distance) -> Neighbours:
        """Measure each query against its line of `rows`, and take the nearest."""
        distances = distance(queries[:, None], self._X[rows])
        places = nearest(distances, k)
        return np.take_along_axis(distances, places, 1), np.take_along_axis(rows, places, 1)

    def _search(
        self, queries: Floats, k: int, distance: Distance, attempts: list[Attempt]
    ) -> Neighbours:
        """Choose from a shortlist and, wherever its last row ties with the kth, try again."""
        (search, width), *further = attempts
        reach, shortlists = search(queries, width)
        distances, rows = self._choose(queries, np.sort(shortlists), k, distance)
        tied = reach[:, -1] <= reach[:, k - 1] * (1 + 1e-12)
        if further and tied.any():
            # Where rows repeat, queries often do too, and each needs only one answer.
            distinct, copies = np.unique(queries[tied], axis=0, return_inverse=True)
            again = self._search(distinct, k, distance, further)
            distances[tied], rows[tied] = (found[copies.ravel()] for found in again)
        return distances, rows


def _groups(queries: Floats, most: int) -> list[Floats]:
    return np.array_split(queries, math.ceil(len(queries) / (most + 1)))


def _power_of(distance: Distance, d: int) -> int | None:
    """Return 1 for a function that measures as Manhattan does, 2 as Euclid, and otherwise None.

    It is tried out, not known by name, so that an edited distance is never overruled.
    """
    sizes = np.logspace(-12, 12, 9)[:, None, None]
    queries, rows = sizes * np.random.default_rng(0).normal(size=(2, 9, 2, d))
    measured = distance(queries[:, :1], rows)
    for power in (1, 2):
        if (abs(measured / np.linalg.norm(queries[:, :1] - rows, power, -1) - 1) < 1e-12).all():
            return power
    return None


@compiled
def _scan(X: Floats, queries: Floats, k: int, p: int) -> Neighbours:
    """Measure every query against every row. Return the k lowest totals, and their rows."""
    best, rows = np.full((len(queries), k), np.inf), np.zeros((len(queries), k), np.intp)
    d = X.shape[1]
    block = aligned(np.zeros((d + 3) * BLOCK + 16))
    totals = aligned(np.zeros(TOGETHER * BLOCK + 16))
    for first in range(0, len(X), BLOCK):
        for j in range(d):
            for i in range(BLOCK):  # the last block is filled up with rows infinitely far away
                block[j * BLOCK + i] = X[first + i, j] if first + i < len(X) else np.inf
        for q in range(len(queries)):
            if q % TOGETHER == 0:
                _measure(queries[q : q + TOGETHER], block, p == 1, totals)
            own = totals[q % TOGETHER * BLOCK :]
            if _count_below(own, best[q, -1]):  # seldom, after the first few blocks
                for i in range(BLOCK):
                    if own[i] < best[q, -1]:
                        _insert(own[i], first + i, best[q], rows[q])
    return best, rows


@inlined
def _insert(total: float, row: int, best: Floats, rows: Ints) -> None:
    """Put a row in its place in the sorted list of the nearest, pushing the farthest out."""
    place = len(best) - 1
    while place > 0 and total < best[place - 1]:
        best[place], rows[place] = best[place - 1], rows[place - 1]
        place -= 1
    best[place], rows[place] = total, row


@inlined
def _count_below(totals: Floats, limit: float) -> int:
    """Count the totals below a limit: with no early exit, many are compared at once."""
    count = 0
    for i in range(BLOCK):
        count += totals[i] < limit
    return count


@compiled_in_any_order
def _measure(points: Floats, block: Floats, manhattan: bool, totals: Floats) -> None:
    """Total the Manhattan, or squared Euclidean, distance from each point to each row here."""
    # The usual shortcut, |a|² - 2 a·b + |b|², loses every digit when features are far from zero.
    for j in range(0, points.shape[1], 4):  # four features at a time, with zeros after the last
        features = block[j * BLOCK :]
        for q in range(len(points)):
            point, own = points[q], totals[q * BLOCK :]
            values = point[j], _at(point, j + 1), _at(point, j + 2), _at(point, j + 3)
            for i in range(BLOCK):
                total = own[i] if j else 0.0
                for k in range(4):
                    gap = values[k] - features[k * BLOCK + i]
                    total += abs(gap) if manhattan else gap * gap
                own[i] = total


@inlined
def _at(point: Floats, j: int) -> float:
    return point[j] if j < len(point) else 0.0
