"""From a score for each class to probabilities and predictions, without overflow."""

from abc import ABC, abstractmethod

import numpy as np
from scipy.special import log_softmax

from pocketlib._support.arrays import Data, Floats, Labels
from pocketlib._support.estimator import Classifier


class ProbabilityClassifier(Classifier, ABC):
    """A classifier whose score for a class is its log-probability, up to a constant."""

    classes_: Labels

    @abstractmethod
    def _class_scores(self, X: Data) -> Floats:
        """Return a line of scores for each class, and so a column for each row of `X`."""

    def predict(self, X: Data) -> Labels:
        """Return the most probable class of each row. A tie goes to the class that sorts first."""
        scores = self._class_scores(X)
        best = scores[1] > scores[0] if len(scores) == 2 else scores.argmax(axis=0)
        return self.classes_.take(best)

    def predict_log_proba(self, X: Data) -> Floats:
        """Return the natural logarithm of `predict_proba`, which stays exact where that is 0."""
        return log_softmax(self._class_scores(X), axis=0).T

    def predict_proba(self, X: Data) -> Floats:
        """Return each row's probability of each class, in the order of `classes_`."""
        return np.exp(self.predict_log_proba(X))
