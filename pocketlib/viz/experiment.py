"""The data and settings behind the explorer, apart from its widgets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pocketlib import datasets
from pocketlib._support.arrays import Data
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.orders import ORDERS
from pocketlib.perceptron.run import KEEPERS, Run
from pocketlib.perceptron.training import greedy, pla, pocket

AS_LISTED = "as listed"
LEAST_BUDGET = 200  # enough updates to see that a run is not going to settle


def _penguins() -> tuple[Data, Data]:
    X, y = datasets.penguins(["Adelie", "Chinstrap"], ["bill_length_mm", "bill_depth_mm"])
    return ((X - X.mean()) / X.std()).add_suffix(", standardised"), y


SETS: dict[str, Callable[[], tuple[Data, Data]]] = {
    "wide margin": lambda: datasets.separable(40, margin=0.2, seed=0),
    "narrow margin": lambda: datasets.separable(60, margin=0.02, seed=0),
    "overlapping blobs": lambda: datasets.blobs(80, spread=0.8, seed=0),
    "five points": datasets.five_points,
    "XOR": lambda: datasets.xor(60, seed=0),
    "rings": lambda: datasets.rings(80, seed=0),
    "penguins": _penguins,
}


@dataclass(frozen=True)
class Choices:
    """All that a reader has chosen. Their own edits are made after the noise, and outlast it."""

    order: str
    keeper: str
    seed: int
    data: str = "yours"
    noise: float = 0
    flipped: frozenset[int] = frozenset()
    added: tuple[tuple[tuple[float, ...], int], ...] = ()  # the features and sign of each


class Experiment:
    """Trains as a first run did, on data that can be swapped, flipped and added to."""

    def __init__(self, first: Run) -> None:
        self._first = first
        order, keep, seed = first.settings.order, first.settings.keep, first.settings.seed
        order = order if isinstance(order, str) else AS_LISTED
        seed = int(seed) if isinstance(seed, int | np.integer) and seed < 2**53 else 0
        self.first_choices = Choices(order, keep, seed)
        self.menus: dict[str, dict[str, Any]] = {
            "data": _menu("yours", *SETS),
            "noise": {f"{percent}%": percent / 100 for percent in (0, 2, 5, 10, 20, 30)},
            "order": _menu(*ORDERS, order),
            "keeper": _menu("last", *KEEPERS, keep),
        }

    def train(self, choices: Choices) -> Run:
        """Return the run that these choices make."""
        if choices == self.first_choices:  # which, without a seed, could not be made again
            return self._first
        own, first, keep = choices.data == "yours", self._first.settings, choices.keeper
        examples = self._first.examples if own else Examples.read(*SETS[choices.data]())
        X, y = _edited(examples, choices)
        # PLA's default budget is far more than a slider can step through.
        budget = min(first.budget, max(LEAST_BUDGET, 2 * self._first.updates))
        shared: dict[str, Any] = {"bias": examples.bias, "seed": choices.seed}
        if keep == "greedy":
            return greedy(X, y, first.budget, first.patience, **shared)
        shared |= {
            "order": first.order if choices.order == AS_LISTED else choices.order,
            "max_updates": budget,
            "rate": first.rate,
            "margin": first.margin,
            "initial": self._first.history.weights_at(0) if own else None,
        }
        if keep == "last":
            return pla(X, y, **shared)
        return pocket(X, y, keep=keep, patience=first.patience, **shared)


def _menu(*choices: str) -> dict[str, str]:
    return {choice.replace("_", " "): choice for choice in choices}


def _edited(examples: Examples, choices: Choices) -> tuple[Data, Data]:
    features = np.vstack([examples.features, *(place for place, _ in choices.added)])
    noisy = datasets.flip_labels(examples.y, choices.noise, choices.seed)
    signs = np.append(noisy, [sign for _, sign in choices.added])
    signs[list(choices.flipped)] *= -1
    return pd.DataFrame(features, columns=examples.feature_names), examples.classes.take(signs > 0)
