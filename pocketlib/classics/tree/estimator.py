"""The decision tree as a scikit-learn estimator."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from threading import RLock
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils import Bunch

from pocketlib._support.abridging import rows_to_draw
from pocketlib._support.arrays import Data, Floats, Ints, Labels
from pocketlib._support.estimator import Classifier, unsaved
from pocketlib._support.estimator_input import (
    all_or_nothing,
    read_classes,
    read_queries,
    read_training,
    require_fitted,
)
from pocketlib._support.frames import as_table, require_same_order
from pocketlib._support.option_checks import number_between, one_of, whole_number
from pocketlib.classics.tree import growing, pruning
from pocketlib.classics.tree.categories import find_categories, with_codes
from pocketlib.classics.tree.nodes import Tree
from pocketlib.classics.tree.rules import TreeWords
from pocketlib.classics.tree.sorted_rows import SortedRows

CRITERIA = ("entropy", "gain_ratio", "gini")
UNLIMITED = 2**31
_RECURSION_LIMIT_LOCK = RLock()


class TreeClassifier(Classifier):
    """A decision tree on columns of numbers, text, booleans or pandas categories.

    A column of numbers is split in two at a threshold. Any other column gets one branch for each
    value, under every criterion; a row whose value has no branch gets that node's majority.
    Ties go to the first column, the lowest threshold and the class that sorts first, so there is
    no randomness. Missing values are refused. Text such as "2.5" is read as a number, unless
    its column also holds words or is a pandas category.

    Args:
        criterion: How a question is scored: "entropy" (information gain, as in ID3),
            "gain_ratio" (the best ratio among gains of at least the average, as in C4.5) or
            "gini" (as in CART).
        max_depth: The most questions that one row may be asked.
        min_samples_split: A node with fewer rows stays a leaf.
        min_samples_leaf: A question is allowed only if every branch gets this many rows.
        min_impurity_decrease: A node stays a leaf if the gain of its chosen question, times its
            share of the rows, is less than this.
        ccp_alpha: The price of a leaf in cost-complexity pruning, in units of impurity.
            0 prunes nothing. For reduced-error pruning, see `pruned`.

    Attributes:
        tree_: The nodes, as arrays, level by level.
        categories_: The values of each column that does not hold numbers, by column number.
        sample_: For two columns of numbers, up to 1,000 training rows and their class numbers,
            which animations draw. Otherwise None. A pickle leaves it out.
    """

    sample_: tuple[Floats, Ints] | None = unsaved()

    def __init__(
        self,
        criterion: str = "entropy",
        *,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        min_impurity_decrease: float = 0.0,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.ccp_alpha = ccp_alpha

    @all_or_nothing
    def fit(self, X: Data, y: Data) -> Self:
        """Grow the tree, and prune it if `ccp_alpha` is above 0."""
        options, alpha = self._options(), number_between("ccp_alpha", self.ccp_alpha, 0, np.inf)
        rows = self._read_training(X, y)
        with rows.table.progress, _room_to_recurse(rows.size):
            root = growing.grow(rows, options)
        tree = Tree.of(root, lambda counts: growing.impurity(counts, options.gini))
        self.tree_ = pruning.by_cost_complexity(tree, alpha) if alpha > 0 else tree
        return self

    def apply(self, X: Data) -> Ints:
        """Return the number of the node where each row stops."""
        rows = self._read_queries(X)
        return self.tree_.apply(rows)

    def predict(self, X: Data) -> Labels:
        """Return the commonest training class at the node where each row stops."""
        nodes = self.apply(X)
        return self.classes_[self.tree_.majority[nodes]]

    def predict_proba(self, X: Data) -> Floats:
        """Return the share of each class among the training rows where each row stops."""
        nodes = self.apply(X)
        counts = self.tree_.counts.take(nodes, axis=0)
        return counts / counts.sum(axis=1, keepdims=True)

    def pruned(self, X: Data, y: Data) -> Self:
        """Return a copy cut back by reduced-error pruning on these validation rows."""
        require_same_order(X, y)
        rows = self._read_queries(X)
        classes, codes = read_classes(y, len(rows))
        known = {name: c for c, name in enumerate(self.classes_.tolist())}
        labels = np.array([known.get(name, -1) for name in classes.tolist()])
        if (labels < 0).all():
            raise ValueError(
                f"y holds {classes[:5].tolist()}, but the tree's classes are {list(known)[:5]}. "
                "Label the validation rows as the training rows were labelled."
            )
        model = copy(self)
        model.tree_ = pruning.by_reduced_error(self.tree_, rows, labels[codes])
        return model

    def cost_complexity_pruning_path(self, X: Data, y: Data) -> Bunch:
        """Return the `ccp_alphas` at which the tree shrinks, and the `impurities` then left."""
        tree = clone(self).set_params(ccp_alpha=0.0).fit(X, y).tree_
        alphas, impurities = pruning.weakest_links(tree)
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def questions(self, X: Data, y: Data) -> pd.DataFrame:
        """Return a DataFrame that scores each column that could split these rows."""
        require_same_order(X, y)
        model = clone(self)
        rows = model._read_training(as_table(X), y)
        gains, information, _ = growing.score_columns(rows, self._options())
        names = model.columns_.feature_names(len(gains))
        table = pd.DataFrame({"gain": gains.clip(0), "split information": information}, names)
        table["gain ratio"] = table["gain"] / table["split information"]
        return table[gains > -np.inf]

    def rules(self, max_depth: int | None = None) -> str:
        """Return the tree as text, down to `max_depth`, with the rows that each leaf gets right."""
        return TreeWords(self).rules(_depth_limit(max_depth, least=1))

    def get_depth(self) -> int:
        """Return the most questions that any row is asked."""
        require_fitted(self)
        return int(self.tree_.depth[-1])

    def get_n_leaves(self) -> int:
        """Return the number of leaves."""
        require_fitted(self)
        return int(self.tree_.is_leaf.sum())

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of all the impurity that the tree removes."""
        require_fitted(self)
        tree, asks = self.tree_, ~self.tree_.is_leaf
        removed = tree.drop(tree.weighted_impurity)[asks].clip(0)
        totals = np.bincount(tree.feature[asks], removed, self.n_features_in_)
        return totals / (totals.sum() or 1.0)

    def _options(self) -> growing.TreeOptions:
        criterion = one_of("criterion", self.criterion, CRITERIA)
        return growing.TreeOptions(
            criterion == "gini",
            criterion == "gain_ratio",
            _depth_limit(self.max_depth, least=0),
            whole_number("min_samples_split", self.min_samples_split, least=2),
            min(whole_number("min_samples_leaf", self.min_samples_leaf, least=1), UNLIMITED),
            number_between("min_impurity_decrease", self.min_impurity_decrease, 0, np.inf),
        )

    def _read_training(self, X: Data, y: Data) -> SortedRows:
        self.categories_ = find_categories(X)
        rows = read_training(self, with_codes(X, self.categories_))
        self.classes_, labels = read_classes(y, len(rows))
        self.sample_ = None
        if rows.shape[1] == 2 and not self.categories_:
            shown = rows_to_draw(len(rows))
            self.sample_ = rows[shown], labels[shown]
        is_category = np.array([j in self.categories_ for j in range(rows.shape[1])])
        return SortedRows.of(rows, labels, is_category)

    def _read_queries(self, X: Data) -> Floats:
        require_fitted(self)
        return read_queries(self, with_codes(self.columns_.match(X), self.categories_))


def _depth_limit(max_depth: int | None, least: int) -> float:
    return np.inf if max_depth is None else whole_number("max_depth", max_depth, least)


@contextmanager
def _room_to_recurse(levels: int) -> Iterator[None]:
    """Lift Python's limit on recursion for a while: a tree can be as deep as it has rows."""
    with _RECURSION_LIMIT_LOCK:  # all threads share the limit
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(min(limit + levels, UNLIMITED - 1))
        try:
            yield
        finally:
            sys.setrecursionlimit(limit)
