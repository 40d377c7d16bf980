"""Many classes in one walk. Its "vector" is a table W, with one row of weights for each class."""

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Labels
from pocketlib._support.labels import places_among
from pocketlib.perceptron import algorithms
from pocketlib.perceptron.examples import Examples, scores_of
from pocketlib.perceptron.history import StartingPoint


def sole_winners(scores: Floats) -> Ints:
    """Return the class that each row's scores, or its only score, stand for, or -1 for a tie."""
    scores = scores * [-1, 1] if scores.shape[1] == 1 else scores
    tied = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) > 1
    return np.where(tied, -1, scores.argmax(axis=1))


class JointExamples(Examples):
    """Examples whose `y` is each row's position among the `classes`."""

    def mistakes(self, w: Floats) -> Ints:
        """Return the training rows whose own class does not score higher than every other."""
        scores, own = scores_of(self.X, w), (self.y, np.arange(len(self.y)))
        return np.flatnonzero(np.count_nonzero(scores >= scores[own], axis=0) > 1)

    def count_mistakes(self, w: Floats, costs: Floats | None = None) -> Data:
        return len(self.mistakes(w)) if costs is None else super().count_mistakes(w, costs)

    def mislabelled(self, w: Floats) -> int:
        return int(np.count_nonzero(scores_of(self.X, w).argmax(axis=0) != self.y))

    def predict(self, X: Data, w: Floats) -> Labels:
        """Label new rows with the class that scores highest, or the first of those that tie."""
        return self.classes.take(self.scores(X, w).argmax(axis=0))

    def weight_names(self) -> list[str]:
        names = super().weight_names()
        return [f"{name} ({label})" for label in self.classes for name in names]

    def _read_labels(self, y: Data, n_rows: int) -> Data:
        return places_among(self.classes, y, n_rows)


class JointStart(StartingPoint):
    """The start of a walk that makes the joint update."""

    def walk(self, w: Floats, visits: Ints) -> Data:
        return self.rivals(w, visits) >= 0

    def rivals(self, W: Floats, visits: Ints) -> Ints:
        """Walk, changing W in place. Return the class that each visit lowered, or -1."""
        return algorithms.joint_walk(self.X, self.y, W, visits, self.margin)

    def _retrace(self, w: Floats, rows: Ints) -> Floats:
        tables = np.empty((len(rows) + 1, *w.shape))
        for t in range(len(tables)):
            tables[t] = w
            self.walk(w, rows[t : t + 1])
        return tables
