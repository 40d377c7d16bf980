"""Anyone's weight vectors, right or wrong, as a run that can be tabulated, drawn and played."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, frozen
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.history import BATCH, History, StartingPoint
from pocketlib.perceptron.run import Run, TrainingOptions

MOST_VECTORS = 200_000  # so that a generator that never ends is refused
SAME = 1e-6  # the distance within which two directions differ only by rounding


@dataclass(frozen=True, eq=False, repr=False)
class ReplayedHistory(History):
    """A history that is given its vectors, and so claims nothing about the rule that made them.

    `rows` has, for each step, a row whose x the step is a multiple of, or -1 if there is none.
    The visits are not known, so `survived` is all 0.
    """

    vectors: Floats = field(kw_only=True)

    def batches(self) -> Iterator[tuple[int, Floats]]:
        for first in range(0, len(self.vectors), BATCH):
            yield first, self.vectors[first : first + BATCH].copy()

    def _vector(self, step: int) -> Floats:
        return self.vectors[step].copy()

    def _vectors_at(self, steps: Ints) -> Iterator[Floats]:
        return iter(self.vectors[steps])


def replay(X: Data, y: Data, vectors: Iterable[Data]) -> Run:
    """Turn the vectors of your own algorithm into a run, for `plot`, `animate` and `explore`.

    Args:
        X: One row of features for each example. A flat list is one feature.
        y: Any two labels, read as `pla` reads them.
        vectors: The first vector, then the one after each update. Each is [b, w1, ..., wd], or
            [w1, ..., wd] for a line through the origin. The run keeps the last. A table
            whose columns have those names, as `history.to_frame()` does, is read by name.

    >>> replay([1, 3], [-1, 1], [[0, 0], [-1, -1], [0, 2]]).history.errors.tolist()
    [2, 1, 1]
    """
    if not isinstance(vectors, Iterable):
        raise ValueError(f"vectors must be a list of weight vectors, but it is {vectors!r:.60}.")
    examples = Examples.read(X, y)
    given = iter(_in_order(vectors, examples.weight_names()))
    # Copy each as it comes: a generator may yield one array that it keeps changing.
    copies = [np.array(w, dtype=object) for w in islice(given, MOST_VECTORS + 1)]
    if not 1 <= len(copies) <= MOST_VECTORS:
        raise ValueError(f"vectors must hold from 1 to {MOST_VECTORS:,} weight vectors.")
    if copies[0].shape == (examples.X.shape[1] - 1,):
        examples = Examples.read(X, y, bias=False)
    W = frozen(np.array([examples.read_weights(f"vectors[{t}]", w) for t, w in enumerate(copies)]))
    rows, times = _rows_along(np.diff(W, axis=0), examples), np.arange(-1, len(W))
    start = StartingPoint(examples, W[0], rate=1.0, scale=1.0)
    history = ReplayedHistory(start, frozen(rows), times, vectors=W)
    options = TrainingOptions("replayed", len(rows), "replayed", None, 1.0, None)
    return Run(options, "end_of_vectors", history, W[-1])


def _in_order(vectors: Data, names: list[str]) -> Data:
    """Take a table's weights by their names, if it uses ours, and otherwise by position."""
    columns = set(getattr(vectors, "columns", ()))
    if columns >= set(names[1:]) and ("b" in columns or len(columns) != len(names)):
        vectors = vectors[[name for name in names if name in columns]]
    return vectors.to_numpy() if hasattr(vectors, "to_numpy") else vectors


def _rows_along(steps: Floats, examples: Examples) -> Ints:
    """Find a row for each step: one whose y·x it is, or else points along, or else against."""
    from scipy.spatial import KDTree

    signed = examples.y[:, None] * examples.X
    found, directions, row_directions = np.full(len(steps), -1), _unit(steps), _unit(signed)
    for targets, queries in (
        (row_directions, -directions),
        (row_directions, directions),
        (signed, steps),
    ):
        distances, rows = KDTree(targets).query(queries, distance_upper_bound=SAME)
        found = np.where(np.isfinite(distances), rows, found)
    # Tiny steps are all near each other, whatever their direction.
    parallel = np.abs(np.sum(directions * row_directions[found], axis=1)) > 1 - SAME**2
    return np.where(parallel, found, -1)


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
