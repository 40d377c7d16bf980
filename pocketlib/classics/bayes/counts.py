"""Naive Bayes for words: which of them a row has (Bernoulli), or how many (multinomial)."""

from abc import abstractmethod
from typing import Any

import numpy as np
from scipy import sparse

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.estimator_input import require_fitted
from pocketlib._support.option_checks import number_between, true_or_false
from pocketlib.classics.bayes.core import NaiveBayes, sum_by_class


def bernoulli_terms(counts: Floats, sizes: Floats, alpha: float) -> tuple[Floats, Floats]:
    """Return each word's term in each class: when it is present, and when it is absent."""
    present = (counts + alpha) / (sizes + 2 * alpha)  # p
    absent = (sizes - counts + alpha) / (sizes + 2 * alpha)  # 1 − p
    return np.log(present), np.log(absent)


def multinomial_terms(counts: Floats, alpha: float) -> Floats:
    """Return the term that each occurrence of a word adds, in each class."""
    smoothed = counts + alpha
    return np.log(smoothed / smoothed.sum(axis=1, keepdims=True))


def add_up(X: Any, present: Floats, absent: Floats) -> Floats:
    """Return Σ x_j · present_j + (1 − x_j) · absent_j by row and class, with 0 · ln 0 as 0."""
    if min(present.min(), absent.min()) > -np.inf:
        return ((present - absent) @ X.T).T + absent.sum(axis=1)
    # Without smoothing a term can be −∞, of which a product would make NaN. Count those apart.
    vetoes = add_up(X, 1.0 * np.isinf(present), 1.0 * np.isinf(absent))
    finite = add_up(X, np.nan_to_num(present, neginf=0), np.nan_to_num(absent, neginf=0))
    return np.where(vetoes > 0, -np.inf, finite)


class CountingNaiveBayes(NaiveBayes):
    """What the two models of counts share: smoothing, sparse input and a linear score."""

    _accepts_sparse = True
    alpha: float
    fit_prior: bool
    class_prior: Data

    def sum_of_terms(self, X: Any, features: slice = slice(None)) -> Floats:
        """Add up the terms of the words among `features` that each row has, and that it lacks."""
        return add_up(X, self.feature_log_prob_[:, features], self._log_absent[:, features])

    def linear_weights(self) -> Floats:
        """Return the [b, w1, ..., wd] whose score is the log-odds of the second of two classes."""
        require_fitted(self)
        slopes = self.feature_log_prob_ - self._log_absent
        if len(self.classes_) != 2 or not np.isfinite(slopes).all():
            raise ValueError("One line of finite weights needs two classes, and alpha above 0.")
        offsets = self.class_log_prior_ + self._log_absent.sum(axis=1)
        first, second = np.column_stack([offsets, slopes])
        return second - first

    @abstractmethod
    def _terms(self, counts: Floats, alpha: float) -> tuple[Floats, Floats]:
        """Return each word's term in each class: when it is present, and when it is absent."""

    def _prior(self) -> Floats:
        if true_or_false("fit_prior", self.fit_prior) or self.class_prior is not None:
            return self._given_or_observed("class_prior", self.class_prior)
        return np.full(len(self.classes_), 1 / len(self.classes_))

    def _learn(self, X: Any, y: Ints) -> None:
        counts = self.feature_count_ = sum_by_class(X, y)
        if counts.max() > 1e150:
            raise ValueError("X has counts so large that their totals could overflow. Rescale it.")
        alpha = number_between("alpha", self.alpha, 0, 1e100)
        # Smoothing a level that no row has would count against the small classes: leave it out.
        used = counts.any(axis=0) | ~self.columns_.from_categories(self.n_features_in_)
        terms = np.zeros((2, *counts.shape))
        terms[:, :, used] = self._terms(counts.compress(used, axis=1), alpha)
        self.feature_log_prob_, self._log_absent = terms

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on scikit-learn's test blobs, which are not counts
        return tags


class MultinomialNaiveBayes(CountingNaiveBayes):
    """Naive Bayes for counts: each class draws words, one at a time, from a bag of its own.

    Args:
        alpha: Added to the count of every word in every class. With 0, a word that a class has
            never shown rules that class out.
        fit_prior: If False, all classes are equally likely beforehand.
        class_prior: P(c) for each class in sorted order. By default, its share of the rows.

    Attributes:
        feature_count_: How often each word occurs in each class.
        feature_log_prob_: ln P(word | c), smoothed.

    >>> model = MultinomialNaiveBayes().fit([[2, 1, 0, 0], [0, 0, 1, 1]], ["ham", "spam"])
    >>> (7 * np.exp(model.feature_log_prob_[0])).round(9).tolist()
    [3.0, 2.0, 1.0, 1.0]
    """

    def __init__(
        self, *, alpha: float = 1.0, fit_prior: bool = True, class_prior: Data = None
    ) -> None:
        self.alpha = alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior

    def _terms(self, counts: Floats, alpha: float) -> tuple[Floats, Floats]:
        if alpha == 0 and not counts.any(axis=1).all():
            raise ValueError("One class has no words at all. Use an alpha above 0.")
        return multinomial_terms(counts, alpha), np.zeros(counts.shape)

    def _prepare(self, X: Any) -> Any:
        if (X.data.min(initial=0) if sparse.issparse(X) else X.min()) < 0:
            row, column = (places[0] for places in (X < 0).nonzero())
            raise ValueError(
                f"Negative values in data cannot be counts, but X has {X[row, column]:g} at row "
                f"{row}, column {column}. For measurements, use GaussianNaiveBayes."
            )
        return X

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class BernoulliNaiveBayes(CountingNaiveBayes):
    """Naive Bayes for yes-or-no features: a word is present or absent, and both are evidence.

    Args:
        alpha: Added to the number of rows with each word, and to the number without it.
        binarize: A value above this counts as present. None means that `X` is already 0 or 1.
        fit_prior: If False, all classes are equally likely beforehand.
        class_prior: P(c) for each class in sorted order. By default, its share of the rows.

    Attributes:
        feature_count_: How many rows of each class have each word.
        feature_log_prob_: ln P(present | c), smoothed.
    """

    def __init__(
        self,
        *,
        alpha: float = 1.0,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: Data = None,
    ) -> None:
        self.alpha = alpha
        self.binarize = binarize
        self.fit_prior = fit_prior
        self.class_prior = class_prior

    def _terms(self, counts: Floats, alpha: float) -> tuple[Floats, Floats]:
        return bernoulli_terms(counts, self.class_count_[:, None], alpha)

    def _prepare(self, X: Any) -> Any:
        if self.binarize is None:
            if ((X > 0) != X).sum():
                raise ValueError("With binarize=None, X must hold only 0 and 1. Set binarize=0.")
            return X
        # Below 0, every empty cell of a sparse matrix would be present.
        lowest = 0 if sparse.issparse(X) else -np.inf
        threshold = number_between("binarize", self.binarize, lowest, np.inf)
        return (threshold < X).astype(float)
