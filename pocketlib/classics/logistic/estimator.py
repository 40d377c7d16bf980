"""Logistic regression as an estimator, with a record of every step of the climb."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from pocketlib._support.abridging import rows_to_draw
from pocketlib._support.arrays import Data, Floats, Ints, Seed, frozen
from pocketlib._support.estimator import unsaved
from pocketlib._support.estimator_input import (
    all_or_nothing,
    read_classes,
    read_queries,
    read_training,
)
from pocketlib._support.option_checks import (
    generator,
    number_between,
    one_of,
    true_or_false,
    whole_number,
)
from pocketlib._support.progress import Progress
from pocketlib.classics.logistic import algorithms, climbing
from pocketlib.classics.logistic.hill import Hill, typical_row
from pocketlib.classics.probabilities import ProbabilityClassifier

TOLERANCES = {"newton": 1e-8, "batch": 1e-6, "stochastic": 1e-4}


@dataclass(frozen=True, eq=False, repr=False)
class Climb:
    """The record of a fit. Step 0 is the start; a stochastic step is a whole pass.

    Attributes:
        weights: [b, w1, ..., wd] at each step; past two classes, one such line for each class.
        log_likelihood: The sum over the training rows, at each step.
        objective: The same less the penalty: the height that is climbed.
        hill: The hill of up to 1,000 of the training rows, kept for pictures.
        codes: The position in `classes_` of the label of each of those rows.
        n_rows: The number of training rows.
    """

    weights: Floats
    log_likelihood: Floats
    objective: Floats
    hill: Hill
    codes: Ints
    n_rows: int

    @property
    def X(self) -> Floats:
        """The rows that were kept for pictures."""
        return self.hill.X[:, 1:]

    def __repr__(self) -> str:
        return f"Climb of {len(self.weights) - 1:,} steps; see weights and log_likelihood"


class LogisticClassifier(ProbabilityClassifier):
    """Logistic regression: maximises the log-likelihood less ‖w‖² / 2C, which spares the bias.

    Past two classes it fits a score for each, and turns them into probabilities by softmax.

    Args:
        C: A smaller value shrinks the weights more. `np.inf` means no penalty.
        solver: "newton" needs no step size and no scaling. Past 65 weights, counting those of
            every class, it finds each step only roughly, as truncated Newton. "batch" steps along
            the gradient of all the rows. "stochastic" steps after each row, in a new order on
            every pass.
        eta0: The step size of "batch", which multiplies the gradient summed over the rows, or
            the first step size of "stochastic". By default a safe one is worked out from `X`.
        power_t: Visit t of "stochastic" has the step size eta0 / t^power_t.
        max_iter: The most steps, or passes for "stochastic". The weights of each are kept.
        tol: Stop within this fraction of the highest objective, and warn if `max_iter` comes
            first. "auto" is 1e-8, 1e-6 or 1e-4 for the three solvers. The two slow ones cannot
            tell how far off the top is, so Newton's method measures it for them. With None
            they take exactly `max_iter` steps.
        fit_intercept: Whether there is a bias.
        initial: The first [b, w1, ..., wd], without b if there is no bias. Zero by default.
            From a hopeless start, where every row is beyond doubt, "newton" first steps to zero.
        random_state: Seeds the order of the visits of "stochastic".

    Attributes:
        coef_: The weights without the bias: one line for two classes, else one for each class.
        intercept_: The bias of each line.
        history_: The `Climb`, which `animate` and `explore` play. A pickle leaves it out.
        solver_: The method that ran: `solver`, or "truncated newton".
        n_iter_: The steps taken.
        stop_: "converged", "max_iter" or "separable". The last means that there is no penalty
            and every row is right, so that longer weights would always be likelier.

    >>> model = LogisticClassifier(C=np.inf).fit([[0], [0], [1], [1], [1]], list("ababb"))
    >>> model.predict_proba([[0], [1]]).round(3).tolist()
    [[0.5, 0.5], [0.333, 0.667]]
    """

    history_: Climb = unsaved()

    def __init__(
        self,
        C: float = 1.0,
        *,
        solver: str = "newton",
        eta0: float | None = None,
        power_t: float = 0.5,
        max_iter: int = 1000,
        tol: float | str | None = "auto",
        fit_intercept: bool = True,
        initial: Data = None,
        random_state: Seed = None,
    ) -> None:
        self.C = C
        self.solver = solver
        self.eta0 = eta0
        self.power_t = power_t
        self.max_iter = max_iter
        self.tol = tol
        self.fit_intercept = fit_intercept
        self.initial = initial
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: Data, y: Data) -> Self:
        """Climb from the start to the most likely weights, and return the model."""
        X = read_training(self, X)
        classes, codes = read_classes(y, len(X))
        if len(classes) < 2:
            raise ValueError(f"y has only one class, {classes.tolist()[0]!r}. Give two or more.")
        C = number_between("C", self.C, 1e-100, np.inf)
        bias = true_or_false("fit_intercept", self.fit_intercept)
        self.solver_ = one_of("solver", self.solver, TOLERANCES)
        # Newton's steps are the same from any origin, but keep more digits from one among the rows.
        origin = typical_row(X) * (bias and self.solver_ == "newton")
        hill = Hill.of(X, codes, C, bias, origin)
        with np.errstate(all="ignore"):  # a step that overflows is cut short or refused
            path = self._path(hill, _measured_from(origin, self._start(hill)))
            weights, log_likelihood, objective = self._record(path, hill)
        weights = _measured_from(-origin, weights)
        if len(classes) > 2 and self.solver == "newton":
            # Adding the same to every class changes no probability, so only a penalty fixes it.
            weights[1:] -= (hill.penalty == 0) * weights[1:].mean(axis=1, keepdims=True)
        last = np.atleast_2d(weights[-1])
        self.classes_, self.n_iter_ = classes, len(weights) - 1
        self.intercept_, self.coef_ = last[:, 0].copy(), last[:, 1:].copy()
        kept = rows_to_draw(len(X))
        sample = Hill(np.insert(X[kept], 0, bias, axis=1), hill.y[..., kept], hill.penalty)
        self.history_ = Climb(
            frozen(weights), log_likelihood, objective, sample, codes[kept], len(X)
        )
        self._warn_if_unfinished()
        return self

    def decision_function(self, X: Data) -> Floats:
        """Return each row's score w·x or, past two classes, its score for each class."""
        rows = read_queries(self, X)
        scores = self.coef_ @ rows.T + self.intercept_[:, None]
        return scores[0] if len(scores) == 1 else scores.T

    def _class_scores(self, X: Data) -> Floats:
        scores = self.decision_function(X)
        return np.array([np.zeros_like(scores), scores]) if scores.ndim == 1 else scores.T

    def _path(self, hill: Hill, w: Floats) -> Iterator[Floats]:
        """Return the weights that the solver passes. They run out when it has converged."""
        tol = TOLERANCES[self.solver] if self.tol in ("auto", None) else self.tol
        tol = max(number_between("tol", tol, 0, 1), 1e-14)
        eta = None if self.eta0 is None else number_between("eta0", self.eta0, 1e-300, 1e100)
        power = number_between("power_t", self.power_t, 0, 1)
        if self.solver == "newton":
            self.solver_ = "truncated newton" if climbing.is_truncated(hill) else "newton"
            return climbing.newton_to_top(hill, w, tol)
        if self.solver == "batch":
            path = algorithms.batch_ascent(hill, w, eta or climbing.safe_batch_step(hill))
        else:
            eta = eta or climbing.first_stochastic_step(hill)
            path = climbing.stochastic_ascent(hill, w, eta, power, generator(self.random_state))
        return path if self.tol is None else climbing.until_near_top(path, hill, tol)

    def _start(self, hill: Hill) -> Floats:
        w = hill.zeros()
        if self.initial is not None:
            free = w[..., 1 - self.fit_intercept :]
            try:
                free[:] = self.initial
            except (TypeError, ValueError):
                free[:] = np.nan
            if not np.abs(w).max() <= 1e100:
                raise ValueError(
                    f"initial must be {free.shape[-1]} finite numbers"
                    f"{', the bias first' * int(self.fit_intercept)}, but it is {self.initial!r}."
                )
        return w

    def _record(self, path: Iterator[Floats], hill: Hill) -> list[Floats]:
        """Follow the path, note why it ended, and return its weights and two heights."""
        max_iter = whole_number("max_iter", self.max_iter, least=1)
        steps: list[tuple[Floats, float, float]] = []
        with Progress("Climbing", max_iter, "steps") as progress:
            for w in islice(path, max_iter + 1):
                height = hill.height(w)
                if not (np.isfinite(height) and np.abs(w).max() < 1e200):
                    raise ValueError(
                        f"The weights overflowed at step {len(steps)}, because the steps are too "
                        'long. Lower eta0, standardise the features, or use solver="newton".'
                    )
                progress.reach(len(steps))
                steps.append((w, hill.log_likelihood(w), height))
        if len(steps) > max_iter and next(path, None) is not None:
            self.stop_ = "max_iter"
        else:  # above ln ½, every row has more than half of the probability on its own label
            unbounded = np.isinf(self.C) and hill.log_likelihood(w) > np.log(0.5)
            self.stop_ = "separable" if unbounded else "converged"
        return [frozen(np.array(column)) for column in zip(*steps, strict=True)]

    def _warn_if_unfinished(self) -> None:
        if self.stop_ == "max_iter" and self.tol is not None:
            advice = ', standardise the features, or use solver="newton"'
            message = f"The {self.solver} solver had not converged after {self.n_iter_:,} steps. "
            message += f"Raise max_iter{advice * (self.solver != 'newton')}."
            warnings.warn(message, ConvergenceWarning, stacklevel=4)


def _measured_from(origin: Floats, w: Floats) -> Floats:
    """Return the same boundaries, for features that are measured from a new origin."""
    moved = w.copy()
    moved[..., 0] += w[..., 1:] @ origin
    return moved
