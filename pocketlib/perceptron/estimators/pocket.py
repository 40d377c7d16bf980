"""The pocket algorithm as a scikit-learn classifier."""

from dataclasses import replace
from typing import Self

import numpy as np

from pocketlib._support.arrays import Data, Floats, Seed
from pocketlib._support.columns import Columns
from pocketlib._support.estimator_input import all_or_nothing, read_training
from pocketlib._support.frames import require_same_order
from pocketlib._support.option_checks import true_or_false
from pocketlib._support.scaling import standardise, standardise_sparse
from pocketlib.perceptron.estimators.base import WalkingClassifier
from pocketlib.perceptron.estimators.weighting import repeated_by_weight
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.joint import JointExamples
from pocketlib.perceptron.orders import read_order, visits_in
from pocketlib.perceptron.run import Run, TrainingOptions
from pocketlib.perceptron.training import keep_best, read_pocket_options


class PocketClassifier(WalkingClassifier):
    """The pocket algorithm, on features that it standardises itself.

    Args:
        max_updates: The budget of each run.
        keep: "fewest_errors", "longest_run" or "ratchet".
        order: "random", "cyclic" or "shuffled", as for `pocket`.
        patience: Stop a run after this many updates in a row without a swap.
        standardize: Train on features of mean 0 and standard deviation 1. Without an intercept
            they are only rescaled, because a shift would move the origin. Rare counts and the
            0/1 columns of categories stay as they are, as in `Standardiser`. Sparse rows stay
            sparse: a column with zeros is only divided by the typical size of its other entries.
        refine: Improve each pocket's vector with `refine`, which needs dense rows, no weights
            and no joint update.
        fit_intercept: Whether the line may miss the origin.
        random_state: Makes the runs repeatable.
        margin: As for `pocket`, on the features as the walk sees them.
        multi_class: For three classes or more: "ovr" makes a run for each against the rest, and
            "joint" makes one run, which raises the right class and lowers its best rival.
        class_weight: A weight for each class, as a dict, or "balanced" for equal totals.

    Attributes:
        coef_: The weights without the bias, in the units of `X`, for each class, or once for two.
        intercept_: The bias of each of those rows, in the same units.
        runs_: One `Run` for each class, or a single one, also called `run_`, if two or joint.
            A run holds the features as the walk saw them, and its vector before any refining.
            A pickle leaves them out.

    >>> model = PocketClassifier(random_state=0).fit([[1998], [1999], [2001]], ["a", "a", "b"])
    >>> model.predict([[1990], [2010]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self,
        max_updates: int = 1000,
        *,
        keep: str = "fewest_errors",
        order: str = "random",
        patience: int | None = None,
        standardize: bool = True,
        refine: bool = False,
        fit_intercept: bool = True,
        random_state: Seed = None,
        margin: float = 0.0,
        multi_class: str = "ovr",
        class_weight: Data = None,
    ) -> None:
        self.max_updates = max_updates
        self.keep = keep
        self.order = order
        self.patience = patience
        self.standardize = standardize
        self.refine = refine
        self.fit_intercept = fit_intercept
        self.random_state = random_state
        self.margin = margin
        self.multi_class = multi_class
        self.class_weight = class_weight

    @all_or_nothing
    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Learn from rows, dense or sparse, and their labels.

        A row of weight 2 is visited twice as often, and a mistake on it counts twice. A row of
        weight 0 is left out.
        """
        require_same_order(X, sample_weight, "sample_weight")
        refining = true_or_false("refine", self.refine)
        X = read_training(self, X, accept_sparse=True)
        codes = self._read_labels(y, X.shape[0])
        X, codes, by_row, by_class = self._weigh(X, codes, sample_weight)
        X, origin, scale, columns = self._standardised(X)
        problems = self._problems(X, codes, by_class, columns)
        self.runs_ = [self._pocket(examples, by_row * weights) for examples, weights in problems]
        self._set_weights([self._refined(run) if refining else run.weights for run in self.runs_])
        # b + w·((x - origin) / scale), multiplied out, is a score in the caller's own units.
        self.coef_ = self.coef_ / scale
        self.intercept_ = self.intercept_ - self.coef_ @ origin
        return self

    def _standardised(self, X: Data) -> tuple[Data, Floats, Floats, Columns]:
        bias, columns = true_or_false("fit_intercept", self.fit_intercept), self.columns_
        if not true_or_false("standardize", self.standardize):
            return X, np.zeros(X.shape[1]), np.ones(X.shape[1]), columns
        if not isinstance(X, np.ndarray):
            return *standardise_sparse(X, centre=bias), columns
        names = Columns(
            tuple(f"{name}, standardised" for name in columns.feature_names(X.shape[1]))
        )
        return *standardise(
            X, centre=bias, leave=columns.from_categories(self.n_features_in_)
        ), names

    def _pocket(self, examples: Examples, weights: Floats) -> Run:
        budget, keep, patience = read_pocket_options(self.max_updates, self.keep, self.patience)
        start, seed, order = (
            self._start(examples),
            self.random_state,
            read_order(self.order, len(weights)),
        )
        options = TrainingOptions(order, budget, keep, patience, 1.0, seed, start.margin)
        weighted = (weights != 1).any()
        if self.refine and (weighted or examples.sparse or isinstance(examples, JointExamples)):
            raise ValueError(
                "refine=True improves one line on dense rows that all count alike. Turn it off to "
                "use sparse rows, sample_weight, class_weight or multi_class='joint'."
            )
        if not weighted:
            return keep_best(start, visits_in(order, len(weights), seed), options)
        if isinstance(order, str):
            deck, sizes = repeated_by_weight(weights)
        else:  # a list of rows is followed as it is, and only the mistakes are weighted
            deck, sizes = np.arange(len(weights)), np.ones(len(weights))
        visits = map(deck.take, visits_in(order, len(deck), seed))
        return keep_best(replace(start, row_weights=sizes), visits, options, weights)

    def _refined(self, run: Run) -> Floats:
        from pocketlib.best_line.refine import refine  # best_line builds on this folder

        X, y, bias = run.examples.features, run.examples.y, run.examples.bias
        better = refine(X, y, run.weights, self.random_state, bias=bias).weights
        # A line has no length of its own, but one-vs-rest compares scores: keep the pocket's.
        before, after = np.linalg.norm([run.weights, better], axis=1)
        return better * (before / after) if before else better
