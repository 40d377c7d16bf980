"""The distinct rows, in numbers fit for a proof."""

import numpy as np

from pocketlib._support.arrays import Floats
from pocketlib.best_line.whole_steps import collinear, in_whole_steps, is_whole
from pocketlib.perceptron.examples import Examples


class DistinctRows:
    """Distinct `rows`, bias column first, each with the label `y` that most of its copies have.

    Every line makes the `unavoidable` mistakes, and getting row i wrong costs `costs[i]` more.
    `rounded` says whether anything was taken as exact that holds only to within rounding.
    """

    def __init__(self, examples: Examples) -> None:
        """Count each feature in whole steps, drop those that add nothing, and merge equal rows."""
        features = [in_whole_steps(column, examples.bias) for column in examples.features.T]
        columns = np.array([examples.X[:, 0], *(feature.positions for feature in features)])
        self._origins = np.array([0.0, *(feature.origin for feature in features)])
        self._steps = np.array([1.0, *(feature.step for feature in features)])
        self.rounded = any(feature.rounded for feature in features)
        self._used = np.append(0, 1 + np.flatnonzero(columns[1:].any(axis=1)))
        if len(self._used) == 3 and examples.bias and collinear(*columns[self._used[1:]]):
            self._used = self._used[:2]
            self.rounded |= not is_whole(columns)
        rows, copy_of = np.unique(columns[self._used].T, axis=0, return_inverse=True)
        scored = rows.any(axis=1)  # without a bias, a row of zeros is a mistake for every line
        plus, minus = (np.bincount(copy_of.ravel(), examples.y == y)[scored] for y in (1, -1))
        self.rows, self.y = rows[scored], np.where(plus > minus, 1.0, -1.0)
        self.costs = np.abs(plus - minus).astype(np.int64)
        self.unavoidable = len(examples.y) - int(np.maximum(plus, minus).sum())

    def to_caller(self, w: Floats) -> Floats:
        """Return the same line in the caller's units, bias first."""
        weights = np.zeros(len(self._steps))
        weights[self._used] = w
        with np.errstate(all="ignore"):  # steps near 1e-308 overflow, and are never kept
            weights /= self._steps
            weights[0] -= (weights * self._origins).sum()
        return weights
