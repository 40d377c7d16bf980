"""Naive Bayes for measurements, with bell curves, and for categories, with tables of shares."""

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.option_checks import number_between
from pocketlib.classics.bayes.core import NaiveBayes, sum_by_class


def bell_terms(X: Floats, mean: Floats, variance: Floats) -> Floats:
    """Add up, for each row, the logarithms of the heights of one class's bell curves."""
    peak = -np.log(2 * np.pi * variance) / 2
    return peak.sum() - (X - mean) ** 2 @ (1 / (2 * variance))


def category_shares(counts: Floats) -> Floats:
    """Return P(value | c), given how many rows of each class have each value of one category.

    Each class is smoothed by one imagined row for each value that occurs. These rows follow the
    mix of all the classes together, so that rare values do not count against a small class.
    """
    overall = counts.sum(axis=0)
    smoothed = counts + np.count_nonzero(overall) * overall / overall.sum()
    return smoothed / smoothed.sum(axis=1, keepdims=True)


class GaussianNaiveBayes(NaiveBayes):
    """Naive Bayes for measurements: within a class, each feature follows a bell curve.

    A `category` column gets no bell curve, and nor does one of only 0s and 1s, whose narrow peak
    would drown the other features. Its term is the logarithm of the value's smoothed share of
    the class, and a level that no training row has is no evidence.

    Args:
        priors: P(c) for each class in sorted order. By default, its share of the rows.
        var_smoothing: This fraction of a column's own variance is added to its variance in each
            class, so that none is zero and the units do not matter. A constant column is ignored.

    Attributes:
        theta_: The mean of each feature in each class, with a 0/1 feature for each category value.
        var_: Its variance, smoothed.
    """

    def __init__(self, *, priors: Data = None, var_smoothing: float = 1e-9) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing

    @np.errstate(over="ignore")
    def sum_of_terms(self, X: Floats, features: slice = slice(None)) -> Floats:
        """Add up the terms of the measurements and the categories among `features`."""
        bells = self._has_bell[features]
        measured = X.compress(bells, axis=1)
        curves = zip(self.theta_[:, features], self.var_[:, features], strict=True)
        total = np.array([bell_terms(measured, mean[bells], var[bells]) for mean, var in curves])
        total += self._log_shares[:, features] @ X.T
        total += self._log_zeros[:, features].sum(axis=1, keepdims=True)
        return total.T

    def _prior(self) -> Floats:
        self.class_prior_ = self._given_or_observed("priors", self.priors)
        return self.class_prior_

    def _learn(self, X: Floats, y: Ints) -> None:
        self._learn_bells(X, y)
        self._has_bell = ~self.columns_.from_categories(self.n_features_in_)
        self._learn_shares(X, y)
        flat = np.flatnonzero(self._has_bell & (self.var_.min(axis=0) <= 1e-300))
        self._require_constant(X, flat)
        self._has_bell[flat] = False

    def _learn_shares(self, X: Floats, y: Ints) -> None:
        self._log_shares, self._log_zeros = np.zeros((2, *self.theta_.shape))
        for values in self.columns_.category_spans():
            shares = category_shares(sum_by_class(X[:, values], y))
            np.log(shares, out=self._log_shares[:, values], where=shares > 0)
        for j in np.flatnonzero(self._has_bell & np.isin(X[:100], (0, 1)).all(axis=0)):
            is_value = X[:, [j]] == (0, 1)
            if is_value.sum() == len(X) and is_value.any(axis=0).all():
                zero, one = np.log(category_shares(sum_by_class(is_value, y))).T
                self._log_zeros[:, j], self._log_shares[:, j] = zero, one - zero
                self._has_bell[j] = False

    def _learn_bells(self, X: Floats, y: Ints) -> None:
        sizes, shares = self.class_count_[:, None], self.class_count_ / len(X)
        # Measured from the first row, a constant column is exactly 0 and a distant one is small.
        deviations = X - X[0]
        means = sum_by_class(deviations, y) / sizes
        variances = sum_by_class((deviations - means.take(y, axis=0)) ** 2, y) / sizes
        overall = shares @ (variances + (means - shares @ means) ** 2)
        self.epsilon_ = number_between("var_smoothing", self.var_smoothing, 0, 1e50) * overall
        self.theta_, self.var_ = means + X[0], variances + self.epsilon_

    def _require_constant(self, X: Floats, columns: Ints) -> None:
        varying = columns[(X[:, columns] != X[0, columns]).any(axis=0)]
        if len(varying):
            name = self.columns_.feature_names(X.shape[1])[varying[0]]
            raise ValueError(
                f"Feature {name} has no measurable spread within one class, so it has no bell "
                "curve. Raise var_smoothing above 0, or rescale the feature if it is tiny."
            )
