"""Can any line separate two classes? The answer comes with a proof that a reader can check."""

import numpy as np
from scipy.linalg import norm

from pocketlib._support.arrays import Data, Floats, frozen
from pocketlib.best_line.certificates import Certificate, SignedRows
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.scoring import ROUNDING
from pocketlib.perceptron.separability import Separability

TOLERANCE = 1e-4  # how far below the ceiling a margin may be, and still count as the widest
# How unequal the columns may be in a search: first nearly as they are, then with more caution.
RATIOS = (1e10, 1e7, 1e4)


def separability(X: Data, y: Data, bias: bool = True) -> Separability:
    """Decide whether a line separates two classes, and prove it either way.

    Each certificate is checked on the given numbers before it is returned. Hulls that only
    touch are not separable, and a gap within the rounding of typical values counts as touching.

    Args:
        X: One row of features for each example. A flat list is one feature.
        y: Any two labels. The one that sorts last is +1.
        bias: Whether the line may miss the origin.

    >>> separability([1, 3], ["no", "yes"])
    Separable: a line makes no mistakes.
    Unit weights, bias first: [-0.8944, 0.4472]
    Widest margin 0.4472, radius 3.162: from zero, PLA makes at most 50 updates.
    >>> result = separability([0, 1, 4], ["no", "yes", "no"])
    >>> result.separable, result.witness.round(6).tolist(), result.shares.round(6).tolist()
    (False, [1.0], [0.75, 1.0, 0.25])
    """
    rows = SignedRows(Examples.read(X, y, bias))
    # Dividing by the spread makes the verdict blind to units. Dividing by the size makes
    # rounding equally large in every column, which settles hulls that rounding pulled apart.
    for units in (rows.spread, rows.size):
        found = rows.in_units(units)
        if found.margin > 0:
            return _separable(rows, _widest(rows, found))
        if rows.cancel(found.shares):
            return _inseparable(rows.examples, found.shares)
    raise ValueError(
        "The classes differ only in the last digits of X, so rounding would decide the answer. "
        "Subtract from each column its mean, or round X to the digits that were measured."
    )


def _widest(rows: SignedRows, best: Certificate) -> Certificate:
    """Widen until the shares prove that nothing is wider, or until it stops helping."""
    for ratio in RATIOS:
        gain = np.inf
        while gain > 2:
            found = rows.widened(best.margin, ratio)
            gain = found.margin / best.margin
            if gain > 0 and _is_widest(rows, found, 1e-6):
                return found
            best = found if gain > 1 else best
    return best


def _is_widest(rows: SignedRows, found: Certificate, tolerance: float = TOLERANCE) -> bool:
    return rows.ceiling(found.shares) <= found.margin * (1 + tolerance)


def _separable(rows: SignedRows, found: Certificate) -> Separability:
    examples, radius = rows.examples, _radius(rows.examples)
    ratio = radius / found.margin
    return Separability(
        True,
        radius,
        frozen(found.shares),
        examples.bias,
        weights=examples.public(found.u),
        margin=found.margin,
        bound=ratio * ratio * (1 + 1e-12),  # rounded up, because a run can reach it exactly
        widest=_is_widest(rows, found),
    )


def _inseparable(examples: Examples, shares: Floats) -> Separability:
    positive = examples.y > 0
    if examples.bias:
        shares = shares / np.where(positive, shares[positive].sum(), shares[~positive].sum())
    used = positive & (shares > 0)
    parts = shares[used, None] * examples.features[used]
    witness = parts.sum(axis=0)
    witness[np.abs(witness) <= 8 * ROUNDING * np.abs(parts).sum(axis=0)] = 0  # not 2e-16
    radius = _radius(examples)
    return Separability(False, radius, frozen(shares), examples.bias, witness=frozen(witness))


def _radius(examples: Examples) -> float:
    scaled = examples.X / (np.abs(examples.X).max() or 1)  # or tiny squares would vanish
    return float(norm(examples.X[norm(scaled, axis=1).argmax()]))
