"""The result of training."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from pocketlib._support.abridging import brief
from pocketlib._support.arrays import Data, Floats, Labels, Seed, frozen
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.history import History
from pocketlib.perceptron.orders import Order

Stop: TypeAlias = Literal["converged", "max_updates", "patience", "end_of_order", "end_of_vectors"]

REASONS = {
    "converged": "no mistakes are left",
    "max_updates": "the budget ran out before it converged",
    "patience": "it had gone too long without an improvement",
    "end_of_order": "the list of rows ran out before it converged",
    "end_of_vectors": "there are no more vectors to replay",
}
KEEPERS = ("fewest_errors", "longest_run", "ratchet")
ALGORITHMS = {"last": "PLA", "greedy": "Greedy", "replayed": "Replay"}


class TrainingOptions(NamedTuple):
    """How a run was made. `keep` is "last" for PLA, and can be "greedy" or "replayed"."""

    order: Order
    budget: int
    keep: str
    patience: int | None
    rate: float
    seed: Seed
    margin: float = 0.0


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What an algorithm kept, and why it stopped.

    `stop` names the reason. `settings` says how the run was made, and `history` has every step.
    """

    settings: TrainingOptions
    stop: Stop
    history: History
    _kept: Floats

    @property
    def algorithm(self) -> str:
        """One of "PLA", "Pocket", "Greedy" and "Replay"."""
        return "Pocket" if self.has_pocket else ALGORITHMS[self.settings.keep]

    @property
    def has_pocket(self) -> bool:
        """Whether a pocket chose the vector. Otherwise it is the last one."""
        return self.settings.keep in KEEPERS

    @property
    def reason(self) -> str:
        """Why it stopped, in words."""
        if self.stop == "converged" and self.settings.margin:
            return f"every row clears the margin of {self.settings.margin:g}"
        return REASONS[self.stop]

    @property
    def weights(self) -> Floats:
        """The vector that was kept: [b, w1, ..., wd], without b if `bias=False`.

        A joint run has one for each class.
        """
        return self.history.start.public(self._kept)

    @property
    def vector(self) -> Floats:
        """As `weights`, but as the walk holds it: always with a bias, and not yet scaled."""
        return frozen(self._kept.view())

    @cached_property
    def errors(self) -> int:
        """The training mistakes of the vector that was kept."""
        return self.examples.count_mistakes(self._kept)

    @property
    def updates(self) -> int:
        """How many times the working vector changed."""
        return len(self.history.rows)

    @property
    def examples(self) -> Examples:
        """The run's own copy of the training data."""
        return self.history.start.examples

    @property
    def classes(self) -> Labels:
        """The caller's two labels: the one that stands for -1, then the one for +1."""
        return self.examples.classes

    def predict(self, X: Data) -> Labels:
        """Label new rows. A DataFrame's columns are matched by name."""
        return self.examples.predict(X, self._kept)

    def score(self, X: Data, y: Data) -> float:
        """Return the share of these rows that `predict` labels correctly."""
        test = self.examples.like(X, y)
        return (len(test.y) - test.mislabelled(self._kept)) / len(test.y)

    def __repr__(self) -> str:
        vectors = np.atleast_2d(self.weights)
        weights = ", ".join(brief(w, digits=6) for w in vectors[:3]) + ", ..." * (len(vectors) > 3)
        return (
            f"{self.algorithm} made {self.updates:,} update{'s' * (self.updates != 1)} "
            f"and stopped because {self.reason} ({self.stop!r}).\n"
            f"Weights{', bias first' * self.examples.bias}: {weights}\n"
            f"Training mistakes: {self.errors:,} of {len(self.examples.y):,}"
        )
