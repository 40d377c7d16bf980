"""Naive Bayes: a class's score is the log of its prior, plus one log term for each feature.

The terms can simply be added because, naively, the features are taken as independent in a class.
"""

from abc import abstractmethod
from typing import Any, Self

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.estimator_input import (
    all_or_nothing,
    read_classes,
    read_queries,
    read_training,
)
from pocketlib._support.option_checks import number_between
from pocketlib.classics.probabilities import ProbabilityClassifier


def class_scores(model: "NaiveBayes", X: Floats) -> Floats:
    """Score each row of X for each class c. The class with the highest score is predicted."""
    prior = model.class_log_prior_  # ln P(c)
    terms = model.sum_of_terms(X)  # Σ ln P(x_j | c), over the features j
    return prior + terms


def sum_by_class(X: Any, y: Ints) -> Floats:
    """Add up the rows of each class. `y` has each row's class number."""
    is_class = np.arange(y.max() + 1)[:, None] == y
    return is_class.astype(float) @ X


class NaiveBayes(ProbabilityClassifier):
    """What every naive Bayes model shares. A subclass says what P(x_j | c) is.

    Attributes:
        class_count_: The training rows of each class.
        class_log_prior_: ln P(c).
    """

    _accepts_sparse = False

    @all_or_nothing
    def fit(self, X: Data, y: Data) -> Self:
        """Learn each class's share of the rows and how its features behave. Returns the model."""
        X = self._prepare(read_training(self, X, accept_sparse=self._accepts_sparse))
        self.classes_, codes = read_classes(y, X.shape[0])
        self.class_count_ = np.bincount(codes).astype(float)
        with np.errstate(divide="ignore"):  # ln 0 = −∞ rules a class out
            self.class_log_prior_ = np.log(self._prior())
            self._learn(X, codes)
        return self

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(c) + Σ ln P(x_j | c), for each row and class."""
        return class_scores(self, self._read(X))

    def contributions(self, X: Data) -> Floats:
        """Return each term ln P(x_j | c) of that sum, indexed by [row, class, feature].

        The difference between two classes is the evidence that a feature gives for one of them.
        """
        X = self._read(X)
        X = X.toarray() if hasattr(X, "toarray") else X
        one_by_one = (slice(j, j + 1) for j in range(X.shape[1]))
        return np.stack([self.sum_of_terms(X[:, j], j) for j in one_by_one], axis=2)

    @abstractmethod
    def sum_of_terms(self, X: Any, features: slice = slice(None)) -> Floats:
        """Return Σ ln P(x_j | c) by row and class, where `X` holds just these `features`.

        `X` is not checked or encoded: for your own rows, use `predict_joint_log_proba`.
        """

    @abstractmethod
    def _prior(self) -> Floats:
        """Return P(c)."""

    @abstractmethod
    def _learn(self, X: Any, y: Ints) -> None:
        """Estimate P(x_j | c)."""

    def _prepare(self, X: Any) -> Any:
        return X

    def _read(self, X: Data) -> Any:
        return self._prepare(read_queries(self, X, accept_sparse=self._accepts_sparse))

    def _class_scores(self, X: Data) -> Floats:
        scores = self.predict_joint_log_proba(X)
        if scores.min() == -np.inf and (hopeless := np.isinf(scores).all(axis=1)).any():
            raise ValueError(
                f"Row {hopeless.argmax()} has probability 0 in every class, so no class is the "
                "most probable. Check that row, or smooth more (alpha or var_smoothing)."
            )
        return scores.T

    def _given_or_observed(self, name: str, prior: Data) -> Floats:
        if prior is None:
            return self.class_count_ / self.class_count_.sum()
        shares = np.array([number_between(f"Each of {name}", p, 0, 1) for p in np.ravel(prior)])
        if len(shares) != len(self.classes_) or not np.isclose(shares.sum(), 1):
            raise ValueError(
                f"{name} must give a probability to each of the classes "
                f"{self.classes_.tolist()}, adding up to 1, but it is {prior!r}."
            )
        return shares

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self._accepts_sparse
        return tags
