"""Look for a proof for `separability`, and check it on the caller's own numbers.

`hull.nearest_average` is the whole idea. This file guards it against rounding, which would
otherwise decide the answer when features are far from zero or of very unequal sizes.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy.linalg import norm

from pocketlib._support.arrays import Floats
from pocketlib.best_line.hull import nearest_in_batches, polished
from pocketlib.best_line.whitening import centre_and_spread
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.scoring import ROUNDING


class Certificate(NamedTuple):
    """What one search found. `margin` is that of the unit vector `u`, or 0 if it fails."""

    shares: Floats
    u: Floats
    margin: float


class SignedRows:
    """The rows y·x, measured from a middle row so that an offset costs no digits."""

    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        self.centre, self.spread = centre_and_spread(examples.X)
        self.Z = examples.y[:, None] * (examples.X - self.centre)
        self.size = self.spread + np.abs(self.centre)
        self._slack = 4 * (len(self.centre) + 2) * ROUNDING

    def in_units(self, units: Floats) -> Certificate:
        """Search with each column divided by its unit. Any separator found may be narrow."""
        scaled = self.Z / units
        shares, v = nearest_in_batches(scaled)
        found = self._certificate(shares, v / units)
        if found.margin > 0 or self.cancel(shares):
            return found
        return found._replace(shares=polished(scaled, shares))

    def widened(self, margin: float, ratio: float) -> Certificate:
        """Search for the shortest weights in the caller's units, given a rough `margin`.

        With v the weights of the centred rows, the caller's bias is `to_bias @ v`. The change
        of variables below makes that bias and the other weights count equally in a length.
        It also shrinks any column that is over `ratio` times the margin: such a column needs
        so small a weight that its exact cost hardly matters.
        """
        to_bias = np.append(1.0, -self.centre[1:])
        floor = np.append(0.0, np.full(len(to_bias) - 1, margin))
        # A column is no use at a scale below its own rounding, either.
        least = self.spread / ratio + ROUNDING / 2 * np.abs(self.centre)
        units = np.hypot(floor, least)
        slope = to_bias * margin / units
        mirror, axis = _mirror_onto_an_axis(slope)
        squeeze = np.where(np.arange(len(units)) == axis, np.hypot(1, norm(slope)), 1)
        shares, v = nearest_in_batches(_reflect(self.Z / units, mirror) / squeeze)
        return self._certificate(shares, _reflect(v / squeeze, mirror) / units)

    def margin_of(self, u: Floats) -> float:
        """Return the smallest y·(u·x), or 0 if rounding could account for any row's sign."""
        v = np.append(_exact_sum(u[0], u, self.centre), u[1:])
        scores = self.Z @ v
        doubt = ROUNDING * (len(v) * np.abs(self.Z) @ np.abs(v) + np.abs(self.centre) @ np.abs(u))
        if (scores > doubt).all() and len(self.examples.mistakes(u)) == 0:
            return float(scores.min())
        return 0.0

    def cancel(self, shares: Floats) -> bool:
        """Say whether these shares average the signed rows to 0, up to the rounding of X."""
        average, doubt = self._average(shares)
        # Far from zero, what passes for rounding could be all the variation that there is.
        doubt += np.minimum(self._slack * np.abs(self.centre), 0.01 * self.spread)
        return bool((np.abs(average) <= doubt).all())

    def ceiling(self, shares: Floats) -> float:
        """Return the length of this average of the signed rows. No margin can be wider."""
        average, doubt = self._average(shares)
        constant = np.append(1.0, self.centre[1:])
        # The centre would magnify the rounding in entry 0, so take its best value within doubt.
        best = -(self.centre @ average) / (constant @ constant)
        first, average[0] = np.clip(best, average[0] - doubt[0], average[0] + doubt[0]), 0
        doubt[0] = 0
        return float(norm((np.abs(average + first * constant) - doubt).clip(min=0)))

    def _average(self, shares: Floats) -> tuple[Floats, Floats]:
        """Return a weighted average of the rows, and how much of each entry may be rounding."""
        Z, shares = self.Z[shares > 0], shares[shares > 0]
        return shares @ Z, self._slack * (shares @ np.abs(Z) + self.spread)

    def _certificate(self, shares: Floats, v: Floats) -> Certificate:
        length = norm(np.append(v[0] - self.centre @ v, v[1:]))
        u = v / (length or 1)
        u[0] = _exact_sum(u[0], u, -self.centre) * self.examples.bias
        options = [u / (norm(u) or 1)]
        if abs(u[0]) <= 1e-12 * np.abs(self.centre) @ np.abs(u) and u[1:].any():
            options.append(np.append(0, u[1:] / norm(u[1:])))  # a bias that may be all rounding
        found = (Certificate(shares, u, self.margin_of(u)) for u in options)
        return max(found, key=lambda certificate: certificate.margin)


def _exact_sum(first: float, a: Floats, b: Floats) -> float:
    """Return first + a·b, rounding only once."""
    return float(
        sum((Fraction(p) * Fraction(q) for p, q in zip(a, b, strict=True)), Fraction(first))
    )


def _mirror_onto_an_axis(vector: Floats) -> tuple[Floats, int]:
    """Return the unit normal of the mirror that reflects a vector onto its nearest axis."""
    axis = int(np.abs(vector).argmax())
    normal = vector / norm(vector)
    normal[axis] += np.sign(normal[axis])
    return normal / norm(normal), axis


def _reflect(rows: Floats, mirror: Floats) -> Floats:
    return rows - 2 * np.multiply.outer(rows @ mirror, mirror)
