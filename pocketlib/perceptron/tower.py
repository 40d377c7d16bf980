"""Gallant's tower: a network that is built one pocket at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple, Self

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Seed
from pocketlib._support.estimator import unsaved
from pocketlib._support.estimator_input import all_or_nothing, read_training
from pocketlib._support.option_checks import generator, whole_number
from pocketlib._support.progress import Progress
from pocketlib._support.scaling import standardise
from pocketlib.perceptron import examples
from pocketlib.perceptron.highest_score import HighestScore
from pocketlib.perceptron.joint import sole_winners
from pocketlib.perceptron.run import Run
from pocketlib.perceptron.training import pocket


def grow(X: Floats, y: Data, pocket: Callable[..., Run]) -> Iterator[Run]:
    """Yield the units of a tower, for as long as each makes fewer mistakes than the last."""
    unit = pocket(X, y)
    inputs, fewest = X, np.inf
    while unit.errors < fewest:
        yield unit
        inputs, fewest = with_answer(X, scores_of(inputs, unit.weights)), unit.errors
        copy_the_answer = [0] * inputs.shape[1] + [1]  # a start that does as well as `unit`
        unit = pocket(inputs, y, initial=copy_the_answer)


def climb(X: Floats, units: list[Floats]) -> Floats:
    """Return the top unit's scores. Each unit sees the features and the answer from below."""
    scores = scores_of(X, units[0])
    for w in units[1:]:
        scores = scores_of(with_answer(X, scores), w)
    return scores


def with_answer(X: Floats, scores: Floats) -> Floats:
    """Give each row one more feature: a unit's answer, -1 or +1."""
    return np.column_stack([X, np.where(scores > 0, 1.0, -1.0)])


def scores_of(X: Floats, w: Floats) -> Floats:
    """Return w·x for each row, rounded as in training. w starts with the bias."""
    return examples.scores_of(examples.with_constant(X, bias=True), w)


class TowerClassifier(HighestScore):
    """Gallant's tower of pockets, on features that it standardises as `PocketClassifier` does.

    It grows until a new unit brings no fewer training mistakes, so on noisy data it overfits
    unless `max_units` is small. With more than two classes, each pair has a tower and a vote:
    the scores of two towers are on different scales, and could not be compared.

    Args:
        max_units: The greatest height of a tower.
        max_updates: The budget of each unit's pocket.
        random_state: Makes the pockets repeatable.

    Attributes:
        towers_: The units of each pair of classes, by their places: `towers_[0, 1]`. A unit is the
            bias, a weight for each standardised feature, and one for the answer from below.
        mean_: What is subtracted from each feature, which is then divided by `scale_`.
        n_units_: The height of the tallest tower.
        errors_: The training mistakes with 1, 2, ... units.
        history_: The growth, which `animate` and `explore` play. A pickle leaves it out.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
    >>> TowerClassifier(random_state=0).fit(X, y).errors_.tolist()
    [1, 0]
    """

    history_: "Growth" = unsaved()

    def __init__(
        self, max_units: int = 10, *, max_updates: int = 20_000, random_state: Seed = None
    ) -> None:
        self.max_units = max_units
        self.max_updates = max_updates
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: Data, y: Data) -> Self:
        """Learn from rows of features and their labels."""
        height = whole_number("max_units", self.max_units, least=1)
        budget = whole_number("max_updates", self.max_updates, least=1)
        train = partial(pocket, max_updates=budget, seed=generator(self.random_state))
        X = read_training(self, X).copy()
        codes, n_classes = self._read_labels(y, len(X)), len(self.classes_)
        indicators = self.columns_.from_categories(self.n_features_in_)
        scaled, self.mean_, self.scale_ = standardise(X, leave=indicators)
        height = min(height, len(X) + 1)  # each unit must remove a mistake
        pairs = list(combinations(range(n_classes), 2))
        self.towers_: dict[tuple[int, int], list[Floats]] = {}
        with Progress("Tower", len(pairs) * height, "units") as progress:
            for pair in pairs:
                rows = np.isin(codes, pair)
                units = grow(scaled[rows], codes[rows], train)
                tower = self.towers_[pair] = []
                for unit in islice(units, height):
                    tower.append(unit.weights.copy())
                    progress.reach(height * (len(self.towers_) - 1) + len(tower))
        self.n_units_ = max(map(len, self.towers_.values()))
        stages = (self.staged_scores(X, step + 1) for step in range(self.n_units_))
        self.errors_ = np.array([np.sum(sole_winners(scores) != codes) for scores in stages])
        self.history_ = Growth(X, codes)
        return self

    def staged_scores(self, X: Floats, height: int | None) -> Floats:
        """Score an array of rows with the lowest `height` units of each tower."""
        scaled = (X - self.mean_) / self.scale_
        if len(self.towers_) == 1:
            return climb(scaled, self.towers_[0, 1][:height])[:, None]
        votes = np.zeros((len(X), len(self.classes_)))
        for (first, second), units in self.towers_.items():
            says_second = climb(scaled, units[:height]) > 0
            votes[np.arange(len(X)), np.where(says_second, second, first)] += 1
        return votes

    def _scores(self, X: Floats) -> Floats:
        return self.staged_scores(X, None)


class Growth(NamedTuple):
    """The rows that a tower grew on, and each one's place in `classes_`."""

    X: Floats
    codes: Ints
