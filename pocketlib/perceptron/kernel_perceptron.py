"""`KernelPerceptron`: check the input, run the walk of dual.py, and keep its average."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Seed
from pocketlib._support.compiling import SLICE_WORK
from pocketlib._support.estimator import unsaved
from pocketlib._support.estimator_input import all_or_nothing, read_training
from pocketlib._support.option_checks import (
    generator,
    number_between,
    one_of,
    true_or_false,
    whole_number,
)
from pocketlib._support.progress import Progress
from pocketlib.perceptron import dual
from pocketlib.perceptron.highest_score import HighestScore
from pocketlib.perceptron.joint import sole_winners
from pocketlib.perceptron.orders import passes

MOST_HELD = 2**24  # values of the Gram matrix: 128 MiB
BLOCK = 256  # new rows scored at once
FAINT = 1e-290  # an RBF score below this may have lost its sign to underflow


class KernelPerceptron(HighestScore):
    """The perceptron in dual form, whose boundary can bend. More classes get the joint update.

    It takes the features as they come, so standardise them first. A score is a sum over the
    training rows that caused updates, so even a pickle holds those rows.

    Args:
        kernel: "rbf" is exp(-gamma·‖x - q‖²), and "poly" is (1 + gamma·x·q)^degree. "linear" is
            1 + x·q, which makes the updates of `PerceptronClassifier`.
        gamma: Larger bends more sharply. "scale" is 1 / (number of features × variance of X).
        degree: That of the "poly" kernel.
        margin: Update when y·score, or the true class's lead, is at most this.
        max_iter: The budget, in passes. More of them, or less margin, fit the rows more closely.
        keep: "averaged" over all the visits, or "last".
        shuffle: Whether each pass visits the rows in a new random order.
        random_state: Makes the shuffling repeatable.

    Attributes:
        alpha_: The number of updates that each training row caused.
        support_: The rows that caused any. `support_vectors_` has their features.
        dual_coef_: The weight of each support row (a column) in each score (a row).
        kernel_: The kernel's settings, with the `gamma` that was used.
        n_iter_: The passes made, of which only the last may have had no update.
        history_: The `rows` and `visits` of the updates, and the `errors` at each step.
            `animate` and `explore` play it. A pickle leaves it out.

    >>> model = KernelPerceptron("linear", margin=0, keep="last", shuffle=False)
    >>> model.fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).alpha_.tolist()
    [2, 0, 5]
    """

    history_: "DualHistory" = unsaved()

    def __init__(
        self,
        kernel: str = "rbf",
        *,
        gamma: float | str = "scale",
        degree: int = 3,
        margin: float = 1.0,
        max_iter: int = 5,
        keep: str = "averaged",
        shuffle: bool = True,
        random_state: Seed = None,
    ) -> None:
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.margin = margin
        self.max_iter = max_iter
        self.keep = keep
        self.shuffle = shuffle
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: Data, y: Data) -> Self:
        """Learn from rows of features and their labels."""
        margin = number_between("margin", self.margin, 0, 1e300)
        budget = whole_number("max_iter", self.max_iter, least=1)
        averaged = one_of("keep", self.keep, ("averaged", "last")) == "averaged"
        rng = generator(self.random_state) if true_or_false("shuffle", self.shuffle) else None
        X = read_training(self, X).copy()
        n, codes = len(X), self._read_labels(y, len(X))
        self.kernel_ = self._read_kernel(X)
        with Progress("Kernel perceptron", budget * n, "visits") as progress:
            record = _walk(self.kernel_, X, codes, margin, passes(n, budget, rng), progress)
        self.history_ = history = DualHistory(self.kernel_, X, codes, *record)
        self.alpha_ = np.bincount(history.rows, minlength=n)
        self.n_iter_ = min(budget, int(history.visits.max(initial=0)) // n + 2)
        # An update is part of every later vector, so it counts with the share of visits to come.
        shares = 1 - averaged * history.visits / float(budget * n)
        self.support_, self.dual_coef_ = history.coefficients(shares)
        self.support_vectors_ = X[self.support_]
        return self

    def _read_kernel(self, X: Floats) -> dual.Kernel:
        name = one_of("kernel", self.kernel, ("rbf", "poly", "linear"))
        degree = whole_number("degree", self.degree, least=1)
        number_between("degree", degree, 1, 1000)
        if isinstance(self.gamma, str) and self.gamma == "scale":
            gamma = 1.0 if name == "linear" else _gamma_to_scale(X)
        else:
            gamma = number_between('gamma, unless it is "scale",', self.gamma, 1e-300, 1e300)
        if name == "linear":
            return dual.Kernel(False, 1.0, 1)
        return dual.Kernel(name == "rbf", gamma, degree)

    def _scores(self, X: Floats) -> Floats:
        return _weighted_sums(self.kernel_, self.support_vectors_, self.dual_coef_, X)


@dataclass(frozen=True, eq=False, repr=False)
class DualHistory:
    """Update t was on row `rows[t]`, at visit `visits[t]`, and lowered class `rivals[t]`."""

    kernel: dual.Kernel
    X: Floats
    codes: Ints  # each row's place in `classes_`
    rows: Ints
    visits: Ints
    rivals: Ints

    def coefficients(self, shares: Floats) -> tuple[Ints, Floats]:
        """Add up the first updates, each times its share. Return their rows, and their weights."""
        rows, rivals = self.rows[: len(shares)], self.rivals[: len(shares)]
        support = np.flatnonzero(np.bincount(rows))
        places = support.searchsorted(rows)
        weights = np.zeros((self.codes.max() + 1, len(support)))
        np.add.at(weights, (self.codes[rows], places), shares)
        np.add.at(weights, (rivals, places), -shares)
        return support, weights[1:] if len(weights) == 2 else weights

    def scores(self, X: Floats, step: int) -> Floats:
        """Return the working scores of an array of rows, after `step` updates."""
        support, weights = self.coefficients(np.ones(len(self.rows[:step])))
        return _weighted_sums(self.kernel, self.X[support], weights, X)

    @cached_property
    def errors(self) -> Ints:
        """The training rows that the working scores get wrong, or tie on, at each step."""
        gram, counts = _empty_gram(self.kernel, self.X), [len(self.X)]
        scores = np.zeros((self.codes.max() + 1, len(self.X)))
        with Progress("Counting mistakes", len(self.rows)) as progress:
            for row, rival in zip(self.rows, self.rivals, strict=True):
                scores[[self.codes[row], rival]] += np.outer([1, -1], dual.gram_row(gram, row))
                counts.append(np.sum(sole_winners(scores.T) != self.codes))
                progress.reach(len(counts) - 1)
        return np.array(counts)


def _walk(
    kernel: dual.Kernel,
    X: Floats,
    codes: Ints,
    margin: float,
    laps: Iterator[Ints],
    progress: Progress,
) -> list[Ints]:
    """Walk in slices, so that Ctrl-C is seen. Return the row, visit and rival of each update."""
    n, signs, n_classes = len(X), 2.0 * codes - 1, codes.max() + 1
    gram, scores = _empty_gram(kernel, X), np.zeros((n_classes if n_classes > 2 else 1, n))
    size = 1 + 8 * SLICE_WORK // (X.size + 16 * n)
    record, done = [], 0
    for lap in laps:  # one or more whole passes
        rivals = np.empty(len(lap), np.int64)
        for first in range(0, len(lap), size):
            visits = lap[first : first + size]
            if n_classes > 2:
                lowered = dual.joint_dual_walk(gram, codes, scores, visits, margin)
            else:
                updated = dual.dual_walk(gram, signs, scores[0], visits, margin)
                lowered = np.where(updated, 1 - codes[visits], -1)
            rivals[first : first + size] = lowered
            progress.reach(done + first)
        _require_finite(scores)
        updates = np.flatnonzero(rivals >= 0)
        record.append([lap[updates], done + updates, rivals[updates]])
        done += len(lap)
        if len(updates) == 0:
            break
    return [np.concatenate(column) for column in zip(*record, strict=True)]


def _empty_gram(kernel: dual.Kernel, X: Floats) -> dual.Gram:
    """Reserve room for all the rows that the cap allows. Only those written to take up memory."""
    held = np.empty((1 + min(len(X), MOST_HELD // len(X)), len(X)))
    return dual.Gram(kernel, X.T.copy(), held, np.full(len(X), -1), np.zeros(1, np.int64))


def _weighted_sums(kernel: dual.Kernel, support: Floats, weights: Floats, X: Floats) -> Floats:
    """Return the sum of weight × K(support row, x) for each x in X, and each line of weights."""
    scores = np.empty((len(X), len(weights)))
    with Progress("Predicting", len(X), "rows") as progress, np.errstate(all="ignore"):
        for first in range(0, len(X), BLOCK):
            block = X[first : first + BLOCK].T.copy()
            table = np.empty((len(support), block.shape[1]))
            dual.fill(kernel, support, block, table)
            sums = weights @ table
            if kernel.is_rbf and len(support) and np.abs(sums).min() < FAINT:
                far = np.abs(sums).max(axis=0) < FAINT
                sums[:, far] = FAINT * (weights @ _magnified(kernel.gamma, support, block.T[far]))
            scores[first : first + BLOCK] = sums.T
            progress.reach(first)
    _require_finite(scores)
    return scores


def _magnified(gamma: float, support: Floats, X: Floats) -> Floats:
    """Return the RBF kernels of each x over their largest, so that the nearest cannot underflow."""
    from scipy.spatial.distance import cdist

    squares = cdist(support, X, "sqeuclidean")
    return np.exp(-gamma * (squares - squares.min(axis=0)))


def _gamma_to_scale(X: Floats) -> float:
    spread = X.shape[1] * float(X.var())
    if spread < 1e-250 and X.min() < X.max():
        raise ValueError("The values of X differ too little to measure. Standardise them first.")
    return 1 / spread if spread else 1.0


def _require_finite(scores: Floats) -> None:
    if not np.isfinite(scores).all():
        raise ValueError("The kernel overflowed. Standardise X, or lower gamma or the degree.")
