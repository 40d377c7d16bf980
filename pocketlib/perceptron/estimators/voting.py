"""The averaged and the voted perceptron, from the record of a run's updates."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pocketlib._support.arrays import Data, Floats, Ints, frozen
from pocketlib._support.progress import Progress
from pocketlib.perceptron import algorithms
from pocketlib.perceptron.examples import with_constant
from pocketlib.perceptron.history import BATCH, History
from pocketlib.perceptron.joint import JointStart

BLOCK = 256  # rows scored at once: few enough for their scores to stay in the cache


def mean_vector(history: History, votes: Ints) -> Floats:
    """Return the mean of a run's vectors, as the walk holds them."""
    start, rows, X = history.start, history.rows, history.start.examples.X
    sizes = np.ones(len(start.y)) if start.row_weights is None else start.row_weights
    if not isinstance(start, JointStart):
        return start.w + algorithms.average(X, start.y * sizes, rows, votes)
    # As in `average`, an update counts with the votes of all the later vectors.
    later = sizes[rows] * (votes.sum() - votes[:-1].cumsum()) / votes.sum()
    shares = np.zeros((len(start.w), len(start.y)))
    np.add.at(shares, (start.y[rows], rows), later)
    np.add.at(shares, (_rivals(history), rows), -later)
    return start.w + shares @ X


def _rivals(history: History) -> Ints:
    """Find the class that each update of a joint run lowered, by walking it again."""
    start: Data = history.start
    W, parts = start.w.copy(), np.array_split(history.rows, 1 + len(history.rows) // BATCH)
    return np.concatenate([start.rivals(W, rows.copy()) for rows in parts])


class Voters(NamedTuple):
    """The vectors of a walk from zero, and their votes. Each is kept as the update that made it."""

    X: Data  # only the rows that caused an update, each times its weight
    y: Data
    rows: Ints
    rivals: Ints  # of a joint walk
    votes: Ints

    @classmethod
    def of(cls, history: History, votes: Ints, direction: float) -> "Voters":
        """Keep as little of a run as will give its vectors again."""
        start, used = history.start, np.bincount(history.rows) > 0
        chosen, rows = np.flatnonzero(used), (used.cumsum() - 1)[history.rows]
        X, y = start.examples.X[chosen], start.y[chosen]
        if start.row_weights is not None:
            X = sparse.diags_array(start.row_weights[chosen]) @ X
        if isinstance(start, JointStart):
            return cls(X, y, rows, _rivals(history), votes)
        return cls(X, direction * y, rows, rows[:0], votes)

    def followed_by(self, later: "Voters") -> "Voters":
        """Join on the voters of a walk that began where this one ended."""
        parts = self.X, later.X
        X = (
            sparse.vstack([*map(sparse.csr_array, parts)])
            if any(map(sparse.issparse, parts))
            else np.vstack(parts)
        )
        rows = np.append(self.rows, later.rows + len(self.y))
        votes = np.r_[self.votes[:-1], self.votes[-1] + later.votes[0], later.votes[1:]]
        return Voters(
            X, np.append(self.y, later.y), rows, np.append(self.rivals, later.rivals), votes
        )

    def scores(self, X: Data, n_classes: int) -> Floats:
        """Return each row's share of the votes for +1 less that for -1, or for each joint class."""
        X = with_constant(X, bias=True)
        if n_classes > 1:
            return self._joint_votes(X, n_classes) / self.votes.sum()
        dense = not (sparse.issparse(X) or sparse.issparse(self.X))
        return (self._lead(X) if dense else self._sparse_lead(X)) / self.votes.sum()

    def _lead(self, X: Floats) -> Floats:
        w, lead = np.zeros(X.shape[1]), np.zeros(len(X))
        kept, y = frozen(self.X.view()), frozen(self.y.view())  # as the walk was compiled for
        with Progress("Voting", len(self.votes), "vectors") as progress:
            for first in range(0, len(self.votes), BATCH):
                vectors = algorithms.retrace(kept, y, w, self.rows[first : first + BATCH], np.inf)
                votes = self.votes[first : first + BATCH].astype(float)
                for i in range(0, len(X), BLOCK):
                    lead[i : i + BLOCK] += algorithms.vote(X[i : i + BLOCK], vectors[:BATCH], votes)
                progress.reach(first)
        return lead

    def _sparse_lead(self, X: Data) -> Floats:
        """Vote without forming a vector: an update by y·x adds y·(x·q) to the score of a row q."""
        scores = np.zeros((X.shape[0], 1))
        lead = algorithms.vote(scores, np.ones((1, 1)), self.votes[:1].astype(float))
        for some, products in self._products(X):
            # In terms of the old score and these products, each vector is a list of 1, y, y, ...
            steps = np.tril(np.tile(self.y[self.rows[some]], (len(products), 1)))
            terms, vectors = np.hstack([scores, products.T]), np.insert(steps, 0, 1, axis=1)
            lead += algorithms.vote(terms, vectors, self.votes[1:][some].astype(float))
            scores = terms @ vectors[-1:].T
        return lead

    def _joint_votes(self, X: Data, n_classes: int) -> Floats:
        """Let each table vote for the class that it scores highest."""
        scores, tally = np.zeros((2, X.shape[0], n_classes))
        tally[:, 0], each = self.votes[0], np.arange(X.shape[0])
        for some, products in self._products(X):
            updates = products, self.y[self.rows[some]], self.rivals[some], self.votes[1:][some]
            for product, raised, lowered, votes in zip(*updates, strict=True):
                scores[:, raised] += product
                scores[:, lowered] -= product
                tally[each, scores.argmax(axis=1)] += votes
        return tally

    def _products(self, X: Data, at_once: int = 64) -> Iterator[tuple[slice, Floats]]:
        """Yield a few updates at a time, and the dot product of each one's row with each of X."""
        columns = X.T.tocsr() if sparse.issparse(X) else X.T
        with Progress("Voting", len(self.rows), "vectors") as progress:
            for first in range(0, len(self.rows), at_once):
                some = slice(first, first + at_once)
                products = self.X[self.rows[some]] @ columns
                yield some, products.toarray() if sparse.issparse(products) else products
                progress.reach(first)
