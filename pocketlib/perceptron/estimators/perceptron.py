"""The perceptron as a scikit-learn classifier: plain, averaged or voted, whole or in a stream."""

import warnings
from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from pocketlib._support.arrays import Data, Floats, Ints, Seed, frozen
from pocketlib._support.estimator_input import (
    all_or_nothing,
    read_queries,
    read_training,
)
from pocketlib._support.frames import require_same_order
from pocketlib._support.labels import label_array, places_among
from pocketlib._support.option_checks import (
    generator,
    number_between,
    one_of,
    true_or_false,
    whole_number,
)
from pocketlib.perceptron.algorithms import count_votes
from pocketlib.perceptron.estimators.base import WalkingClassifier
from pocketlib.perceptron.estimators.voting import Voters, mean_vector
from pocketlib.perceptron.history import StartingPoint
from pocketlib.perceptron.orders import passes
from pocketlib.perceptron.run import Run, TrainingOptions
from pocketlib.perceptron.training import keep_last
from pocketlib.perceptron.walker import FOREVER

FIXED_IN_A_STREAM = ("keep", "eta0", "fit_intercept", "multi_class")


class PerceptronClassifier(WalkingClassifier):
    """The perceptron, trained for a number of passes through the rows.

    With `shuffle=False` it finds the weights of scikit-learn's `Perceptron(tol=None)`. Like
    that, it takes the features as they come, so standardise them first. Sparse rows stay
    sparse, and get the weights that dense ones would.

    Args:
        keep: "last" is plain PLA, and warns if it has not converged. "averaged" keeps the mean
            of all the vectors, weighted by how long each survived. "voted" lets them vote with
            those weights; it is not one line, so it has no `coef_`, and it predicts slowly.
            Its vectors are sums of training rows, so even a pickle of it holds the rows that
            caused updates.
        max_iter: The budget, in passes.
        shuffle: Whether each pass visits the rows in a new random order.
        eta0: The rate, which only rescales the weights unless there is a margin.
        fit_intercept: Whether the line may miss the origin.
        random_state: Makes the shuffling repeatable.
        margin: Update whenever y·score <= margin, or the right class leads by no more than that.
        multi_class: For three classes or more: "ovr" makes a run for each against the rest, and
            "joint" makes one run, which raises the right class and lowers its best rival.
        class_weight: A weight for each class, as a dict, or "balanced" for equal totals.

    Attributes:
        coef_: The weights without the bias, with one row for each class, or one for two.
        intercept_: The bias of each of those rows.
        runs_: One `Run` for each class, or a single one, also called `run_`, if two or joint.
            They hold the rows of the last call that weigh more than 0. A pickle leaves them out.
        votes_: Unless `keep` is "last", the votes of each vector of each run.
        n_iter_: The passes begun by the longest run.

    >>> model = PerceptronClassifier(shuffle=False).fit([[1], [3]], ["no", "yes"])
    >>> model.intercept_.tolist(), model.coef_.tolist()
    ([-4.0], [[2.0]])
    """

    def __init__(
        self,
        keep: str = "last",
        *,
        max_iter: int = 100,
        shuffle: bool = True,
        eta0: float = 1.0,
        fit_intercept: bool = True,
        random_state: Seed = None,
        margin: float = 0.0,
        multi_class: str = "ovr",
        class_weight: Data = None,
    ) -> None:
        self.keep = keep
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.eta0 = eta0
        self.fit_intercept = fit_intercept
        self.random_state = random_state
        self.margin = margin
        self.multi_class = multi_class
        self.class_weight = class_weight

    @all_or_nothing
    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Learn from rows, dense or sparse, and their labels. A row's weight scales its updates."""
        require_same_order(X, sample_weight, "sample_weight")
        budget = whole_number("max_iter", self.max_iter, least=1)
        all_copied = sample_weight is None and self.class_weight is None  # and so checked then
        X = read_training(
            self,
            X,
            accept_sparse=True,
            checked_later=all_copied,
        )
        codes = self._read_labels(y, X.shape[0])
        self._forget()
        self._learn(X, codes, sample_weight, budget)
        if self.keep == "last":
            self._warn_unless_converged()
        return self

    @all_or_nothing
    def partial_fit(
        self, X: Data, y: Data, classes: Data = None, sample_weight: Data = None
    ) -> Self:
        """Go on from the weights so far, with one pass through these rows.

        The first call must list all the `classes`, since its rows may not show them all.
        """
        if isinstance(self.class_weight, str):
            raise ValueError(
                "partial_fit cannot balance classes that it has not yet counted. "
                "Give class_weight as a dict, such as {'rare': 30, 'common': 1}."
            )
        require_same_order(X, sample_weight, "sample_weight")
        listed = None if classes is None else np.unique(label_array(list(classes)))
        if hasattr(self, "classes_"):
            self._require_same_stream(listed)
            X = read_queries(self, X, accept_sparse=True)
        elif listed is None:
            raise ValueError("classes must be passed on the first call to partial_fit.")
        else:
            X = read_training(self, X, accept_sparse=True)
            self._read_labels(np.tile(listed, 2), 2 * len(listed))  # once each would look like ids
            self._forget()
        self._learn(X, places_among(self.classes_, y, X.shape[0]), sample_weight, budget=1)
        return self

    def _forget(self) -> None:
        for earlier in ("coef_", "intercept_", "votes_"):
            self.__dict__.pop(earlier, None)
        self._stream = {name: getattr(self, name) for name in FIXED_IN_A_STREAM}
        self._visits = 0
        # For each run, as the walk holds them:
        self._working: list[Floats] = []
        self._means: list[Floats] = []
        self._voters: list[Voters] = []

    def _require_same_stream(self, classes: Data) -> None:
        if classes is not None and classes.tolist() != self.classes_.tolist():
            raise ValueError(f"classes is {classes.tolist()}, but it was {self.classes_.tolist()}.")
        for name, before in self._stream.items():
            if getattr(self, name) != before:
                raise ValueError(f"{name} was {before!r} until now. To change it, fit afresh.")

    def _learn(self, X: Data, codes: Ints, sample_weight: Data, budget: int) -> None:
        """Make `budget` passes in each run, from where it stands."""
        keep = one_of("keep", self.keep, ("last", "averaged", "voted"))
        rate = number_between("eta0", self.eta0, 1e-30, 1e30)
        X, codes, by_row, by_class = self._weigh(X, codes, sample_weight)
        self.runs_ = []
        for k, (examples, weights) in enumerate(self._problems(X, codes, by_class, self.columns_)):
            start, weights = self._start(examples, rate), weights * by_row
            w = frozen(self._working[k].copy()) if self._working else start.w
            start = replace(start, w=w, row_weights=None if (weights == 1).all() else weights)
            self.runs_.append(self._pla(start, budget))
        visits = max(run.history.n_visits for run in self.runs_)
        self.n_iter_ = min(budget, -(-visits // len(codes)))
        self._working = [run.vector for run in self.runs_]
        if keep == "last":
            self._set_weights([run.weights for run in self.runs_])
            return
        allowed = min(budget * len(codes), FOREVER)  # so that the votes fit in 64 bits
        self.votes_ = [count_votes(run.history.survived, allowed) for run in self.runs_]
        self._visits += allowed
        if keep == "averaged":
            self._average()
        else:
            self._enrol_voters()

    def _pla(self, start: StartingPoint, budget: int) -> Run:
        shuffle, n_rows = true_or_false("shuffle", self.shuffle), len(start.y)
        order, seed = "shuffled" if shuffle else "cyclic", self.random_state
        visits = passes(n_rows, budget, generator(seed) if shuffle else None)
        options = TrainingOptions(
            order, budget * n_rows, "last", None, start.scale, seed, self.margin
        )
        return keep_last(start, visits, options)

    def _average(self) -> None:
        means = [
            mean_vector(run.history, v) for run, v in zip(self.runs_, self.votes_, strict=True)
        ]
        if self._means:
            share = self.votes_[0].sum() / self._visits
            means = [old + share * (new - old) for old, new in zip(self._means, means, strict=True)]
        self._means = means
        self._set_weights([self.runs_[0].history.start.public(mean) for mean in means])

    def _enrol_voters(self) -> None:
        pairs = zip(self.runs_, self.votes_, strict=True)
        voters = [Voters.of(run.history, votes, self._direction()) for run, votes in pairs]
        self._voters = list(map(Voters.followed_by, self._voters, voters)) or voters

    def _scores(self, X: Data) -> Floats:
        if not self._voters:
            return super()._scores(X)
        joint = self._working[0].ndim == 2
        return np.column_stack(
            [v.scores(X, len(self.classes_) if joint else 1) for v in self._voters]
        )

    def _warn_unless_converged(self) -> None:
        if any(run.stop != "converged" for run in self.runs_):
            warnings.warn(
                f"PLA had not converged after max_iter={self.max_iter} passes, so its last vector "
                "may be poor. If a line separates the classes, standardise the features or raise "
                "max_iter. If none does, use keep='averaged' or PocketClassifier.",
                ConvergenceWarning,
                stacklevel=4,
            )
