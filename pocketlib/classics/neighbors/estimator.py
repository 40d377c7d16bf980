"""k nearest neighbours as an estimator, which keeps the training rows."""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Labels
from pocketlib._support.estimator import Classifier
from pocketlib._support.estimator_input import (
    all_or_nothing,
    read_classes,
    read_queries,
    read_training,
)
from pocketlib._support.option_checks import one_of, true_or_false, whole_number
from pocketlib._support.progress import Progress
from pocketlib.classics.distances import require_measurable
from pocketlib.classics.neighbors.algorithms import euclidean, inverse_distance, manhattan, vote
from pocketlib.classics.neighbors.search import NeighborSearch

METRICS = {"euclidean": euclidean, "manhattan": manhattan}
WEIGHTS: dict[str, Callable[[Floats], Floats]] = {
    "uniform": np.ones_like,
    "distance": inverse_distance,
}


class KNNClassifier(Classifier):
    """Predict the class that is commonest among the k nearest training rows.

    Of two rows equally near, the earlier counts as nearer. A tied vote goes to the tied class
    that has the nearest neighbour, so the names of the classes never matter. Features are used
    in their own units: standardise them first if those differ.

    Args:
        n_neighbors: k, the number of neighbours that vote.
        weights: "uniform" for one vote each, or "distance" for votes of 1 / distance.
        metric: "euclidean" for straight lines, or "manhattan" for sums of absolute differences.

    Attributes:
        classes_: The labels, sorted.
        n_samples_fit_: The number of training rows.

    >>> KNNClassifier(2).fit([[0], [3]], ["b", "a"]).predict([[1]]).tolist()
    ['b']
    """

    def __init__(
        self, n_neighbors: int = 5, *, weights: str = "uniform", metric: str = "euclidean"
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.metric = metric

    @all_or_nothing
    def fit(self, X: Data, y: Data) -> Self:
        """Keep a copy of the rows and their labels."""
        one_of("weights", self.weights, WEIGHTS)
        one_of("metric", self.metric, METRICS)
        matrix = read_training(self, X)
        classes, codes = read_classes(y, len(matrix))
        require_measurable(matrix)
        _count_of_neighbours(self.n_neighbors, len(matrix))
        self.classes_, self._codes, self.n_samples_fit_ = classes, codes, len(matrix)
        self._search = NeighborSearch(matrix)
        return self

    def predict(self, X: Data) -> Labels:
        """Return the class that wins the vote for each row."""
        winners = np.concatenate([winners for winners, _ in self._elections(X)])
        return self.classes_[winners]

    def predict_proba(self, X: Data) -> Floats:
        """Return each class's share of the vote, in the order of `classes_`.

        Where a vote is tied, the winner's share may be raised in its last binary digit, so that
        `argmax` always agrees with `predict`.
        """
        return np.concatenate([_shares(*election) for election in self._elections(X)])

    def kneighbors(
        self, X: Data, n_neighbors: int | None = None, return_distance: bool = True
    ) -> tuple[Floats, Ints] | Ints:
        """Return the distances and the row numbers of each row's neighbours, nearest first.

        `n_neighbors` overrides the model's k. Without `return_distance`, only the numbers come.
        """
        distances, rows = map(np.concatenate, zip(*self._neighbours(X, n_neighbors), strict=True))
        return (distances, rows) if true_or_false("return_distance", return_distance) else rows

    def _neighbours(self, X: Data, k: int | None = None) -> Iterator[tuple[Floats, Ints]]:
        """Yield the neighbours' distances and row numbers, for a group of queries at a time."""
        queries, done = read_queries(self, X), 0
        k = _count_of_neighbours(self.n_neighbors if k is None else k, self.n_samples_fit_)
        distance = METRICS[one_of("metric", self.metric, METRICS)]
        with Progress("Finding neighbours", len(queries), "rows") as progress:
            for distances, rows in self._search.find(queries, k, distance):
                yield distances, rows
                progress.reach(done := done + len(rows))

    def _elections(self, X: Data) -> Iterator[tuple[Ints, Floats]]:
        weigh = WEIGHTS[one_of("weights", self.weights, WEIGHTS)]
        for distances, rows in self._neighbours(X):
            yield vote(self._codes[rows], weigh(distances), len(self.classes_))


def _count_of_neighbours(k: int, n_rows: int) -> int:
    k = whole_number("n_neighbors", k, least=1)
    if k > n_rows:
        raise ValueError(
            f"n_neighbors is {k}, more than the number of training rows (n_samples = {n_rows}). "
            "Ask for fewer neighbours."
        )
    return k


def _shares(winners: Ints, votes: Floats) -> Floats:
    shares = votes / votes.sum(axis=1, keepdims=True)
    [tied] = np.nonzero(shares.argmax(axis=1) != winners)
    shares[tied, winners[tied]] = np.nextafter(shares[tied, winners[tied]], 1)
    return shares
