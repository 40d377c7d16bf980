"""Give each model in a comparison the rows in the form that suits it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

import pocketlib as pl
from pocketlib._support.arrays import Data, Floats, Ints, Labels, Seed
from pocketlib._support.columns import Columns
from pocketlib._support.estimator import Classifier
from pocketlib._support.features import as_matrix, is_sparse, require_finite
from pocketlib._support.frames import as_table, is_table
from pocketlib._support.scaling import standardise, standardise_sparse

# Given the training rows' numbers, a form returns all the rows, prepared.
Form = Callable[[Ints], Data]


class Rows:
    """The caller's rows, and the three forms in which a model may get them."""

    def __init__(self, X: Data, scale: bool) -> None:
        self.X, self._scale = _indexable(as_table(X)), scale
        self.columns, self.sparse = Columns.of(self.X), is_sparse(self.X)

    def as_given(self, train: Ints) -> Data:
        """With their names, categories, words and gaps."""
        return self.X

    def encoded(self, train: Ints) -> Floats:
        """As numbers, with a 0/1 column for each value of a category."""
        return self.X if self.sparse else as_matrix(self.columns.encode(self.X))

    def scaled(self, train: Ints) -> Floats:
        """Encoded, free of gaps and, if asked for, on the scale of the training rows."""
        table = self.columns.encode(self.X)  # kept, so that a refusal can name the column
        matrix = table if self.sparse else as_matrix(table)
        require_finite(table, matrix)
        if not self._scale:
            return matrix
        if self.sparse:
            _, _, scale = standardise_sparse(self.X[train], centre=False)
            return self.X.multiply(1 / scale).tocsr()
        indicators = self.columns.from_categories(self.X.shape[1])
        _, origin, scale = standardise(matrix[train], leave=indicators)
        return (matrix - origin) / scale


class Entrant:
    """A model that is fitted and tested by row numbers, and that times itself."""

    def __init__(self, name: str, model: Any, rows: Rows, y: Labels, scorer: Any = None) -> None:
        self.name, self._model, self._X, self._y = name, model, rows.X, y
        self._prepared: Data = None
        self._ways, self._scorer = _ways_to_fit(model, rows), scorer
        self.remarks: set[str] = set()  # what the reader of its results should know

    def takes_sparse_rows(self) -> bool:
        """Say whether the model does, by trying: a pipeline's tags may be wrong."""
        try:
            self.fit(np.arange(len(self._y)), seed=0)
        except (TypeError, ValueError) as refusal:
            if "sparse" not in str(refusal).lower():
                raise
            return False
        return True

    def fit(self, train: Ints, seed: Seed) -> None:
        """Fit a fresh copy to these rows. The way that works is kept from then on."""
        (model, form), *spare = self._ways
        with self._explaining():
            self._prepared = form(train)
            try:
                self._fit(seeded(model, seed), train)
            except Exception as refusal:
                if not spare:
                    raise
                [(model, form)] = spare
                try:
                    self._prepared = form(train)
                    self._fit(seeded(model, seed), train)
                except Exception:
                    raise refusal from None  # the first way's refusal is the one that helps
        self._ways = [(model, form)]
        if model is not self._model:
            self.remarks.add(
                f"scikit-learn's GaussianNB cannot read categories, so the results of "
                f"{self.name!r} are those of pocketlib's GaussianNaiveBayes in its place."
            )

    def predict(self, test: Ints) -> Labels:
        """Label these rows with the copy that was fitted last, and note its `score` on them."""
        X = _take(self._prepared, test)
        with self._explaining():
            started = perf_counter()
            predicted = self._fitted.predict(X)
            self.seconds = self._fit_seconds, perf_counter() - started
            self.score = self._scored(X, self._y[test]) if self._scorer else np.nan
        self._prepared = None  # or every entrant would hold a scaled copy of the table
        return np.ravel(predicted)

    def _scored(self, X: Data, y: Labels) -> float:
        try:
            return float(self._scorer(self._fitted, X, y))
        except AttributeError as lack:  # such as of probabilities, which a perceptron does not give
            self.remarks.add(f"The model {self.name!r} has no score: {lack}")
            return np.nan

    def _fit(self, model: Any, train: Ints) -> None:
        X, y = _take(self._prepared, train), self._y[train]
        with warnings.catch_warnings():
            # PLA would say this in every fold; its held-out error already shows what it costs.
            warnings.filterwarnings("ignore", "PLA had not converged")
            started = perf_counter()
            model.fit(X, y)
            self._fitted, self._fit_seconds = model, perf_counter() - started

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as refusal:
            error = refusal
        else:
            return
        if isinstance(self._model, Classifier):
            # A fold numbers its rows afresh. Given them all, the model names the caller's row.
            clone(self._model).fit(self._X, self._y)
        error.add_note(f"This came from the model {self.name!r}.")
        raise error


def seeded(model: Any, state: Seed) -> Any:
    """Return an unfitted copy, with every `random_state` that was None set to `state`."""
    copy = clone(model)
    unset = [k for k, v in copy.get_params().items() if k.endswith("random_state") and v is None]
    return copy.set_params(**dict.fromkeys(unset, state))


def _ways_to_fit(model: Any, rows: Rows) -> list[tuple[Any, Form]]:
    """Return the model with each form of the rows that does it no harm, the best first."""
    parts = [model, *clone(model).get_params().values()]
    bells = any(isinstance(part, GaussianNB | pl.GaussianNaiveBayes) for part in parts)
    if bells and rows.columns.categories:
        # Never 0/1 columns: bell curves fitted to those have peaks that drown all the rest.
        return [(model, rows.as_given), (_with_our_bayes(model), rows.as_given)]
    if any(map(_wants_rows_as_given, parts)):
        return [(model, rows.as_given), (model, rows.encoded)]
    return [(model, rows.scaled), (model, rows.as_given)]


def _with_our_bayes(model: Any) -> Any:
    """Return a copy in which each `GaussianNB` is replaced by its twin that knows categories."""
    if isinstance(model, GaussianNB):
        return pl.GaussianNaiveBayes(**model.get_params())
    parts = model.get_params().items()
    twins = {name: _with_our_bayes(part) for name, part in parts if isinstance(part, GaussianNB)}
    return clone(model).set_params(**twins)


def _wants_rows_as_given(part: Any) -> bool:
    """Say whether a model, or a part of one, prepares its own rows or has no use for a scale."""
    if isinstance(part, pl.PocketClassifier):
        return bool(part.standardize)
    ours = pl.TreeClassifier, pl.GaussianNaiveBayes, pl.BernoulliNaiveBayes
    if isinstance(part, (Pipeline, DummyClassifier, GaussianNB, BernoulliNB, *ours)):
        return True
    if not isinstance(part, BaseEstimator):
        return False
    accepts = get_tags(part).input_tags  # the models of counts, and trees and their ensembles
    return accepts.positive_only or accepts.allow_nan or accepts.categorical


def _take(X: Data, rows: Ints) -> Data:
    return X[rows] if is_sparse(X) else X.take(rows, axis=0)


def _indexable(X: Data) -> Data:
    """Return a table as it is, sparse rows as CSR, and anything else as numbers or words."""
    if is_sparse(X):
        return X.tocsr().astype(float, copy=False)
    if is_table(X):
        return X
    try:
        return as_matrix(X)
    except ValueError:
        cells = np.asarray(X, dtype=object)
        if not any(isinstance(cell, str) for cell in cells.flat):
            raise
        return cells
