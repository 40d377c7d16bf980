"""The hill that logistic regression climbs: the log-likelihood of the labels, less a penalty."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import log_expit, log_softmax

from pocketlib._support.arrays import Floats, Ints

FLAT = 1e-13  # a smaller relative change of height is rounding


def log_likelihood(scores: Floats, y: Floats) -> float:
    """Add up the logarithms of the probabilities that the rows give to their own labels."""
    if y.ndim == 2:
        return float(np.vdot(y, log_softmax(scores, axis=0)))
    return float(log_expit(y * scores).sum())  # Σ ln σ(y·s), without overflow


@dataclass(eq=False)
class Hill:
    """The rows `X`, their labels `y`, and the `penalty` on each weight: 1 / C, or 0 for the bias.

    A row begins with a 1, or with a 0 if there is no bias.
    """

    X: Floats
    y: Floats
    penalty: Floats
    _latest: tuple[bytes, Floats, float] | None = None

    @classmethod
    def of(cls, X: Floats, codes: Ints, C: float, bias: bool, origin: Floats | float = 0) -> Self:
        """Make the hill of rows whose classes are numbered from 0, measuring them from `origin`."""
        rows = np.empty((len(X), 1 + X.shape[1]))
        rows[:, 0] = bias
        np.subtract(X, origin, out=rows[:, 1:])
        classes = np.arange(codes.max() + 1)
        y = 2.0 * codes - 1 if len(classes) == 2 else 1.0 * (codes == classes[:, None])
        return cls(rows, y, (np.arange(rows.shape[1]) > 0) / C)

    def zeros(self) -> Floats:
        """Return the weights that give every class the same probability."""
        return np.zeros(self.y.shape[:-1] + self.penalty.shape)

    def scores(self, w: Floats) -> Floats:
        """Return w·x for every row."""
        return self._measure(w)[1]

    def log_likelihood(self, w: Floats) -> float:
        """Return the log-likelihood of the labels."""
        return self._measure(w)[2]

    def height(self, w: Floats) -> float:
        """Return the log-likelihood less ‖w‖² / 2C."""
        return self.log_likelihood(w) - float(np.vdot(self.penalty * w, w)) / 2

    def is_downhill(self, w: Floats, step: Floats) -> bool:
        """Say whether a step from `w` ends lower by more than rounding, or overflows."""
        return bool(step.any()) and not self.height(w) * (1 + FLAT) <= self.height(w + step)

    def _measure(self, w: Floats) -> tuple[bytes, Floats, float]:
        # A step asks about the same weights several times, so the latest answer is kept.
        if self._latest is None or self._latest[0] != w.tobytes():
            scores = w @ self.X.T
            self._latest = w.tobytes(), scores, log_likelihood(scores, self.y)
        return self._latest


def typical_row(X: Floats) -> Floats:
    """Return a middling value of each column, which no wild value can sway."""
    sample = np.sort(X[:: 1 + len(X) // 40], axis=0)
    return sample[len(sample) // 2]
