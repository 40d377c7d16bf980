"""Drawn data sets, each built to show one thing. Equal seeds give equal sets."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Labels, Seed, frozen
from pocketlib._support.features import as_matrix
from pocketlib._support.labels import as_signs
from pocketlib._support.option_checks import generator, number_between, whole_number


@dataclass(frozen=True, eq=False)
class Target:
    """A line that labels points, from which new rows can be drawn again and again.

    Attributes:
        weights: The line, as [b, w1, ..., wd], where w has length 1.
        margin: How far every drawn point stays from the line.
    """

    weights: Floats
    margin: float = 0.0

    def draw(self, n: int = 100, seed: Seed = None) -> tuple[Floats, Ints]:
        """Draw `n` new points uniformly from [-1, 1]^d, with their labels, -1 or +1.

        Two draws share no rows unless they have both the same `n` and the same `seed`.
        """
        n = whole_number("n", n, least=1)
        rng = generator([generator(seed).integers(2**63), n])
        X = self._fill(np.empty((0, len(self.weights) - 1)), n, rng)
        return X, self._labels(X)

    def _fill(self, X: Floats, n: int, rng: np.random.Generator) -> Floats:
        while len(X) < n:
            drawn = rng.uniform(-1, 1, size=(n, X.shape[1]))
            X = np.vstack([X, drawn[np.abs(self._distances(drawn)) >= self.margin]])
        return X[:n]

    def _labels(self, X: Floats) -> Ints:
        return np.where(self._distances(X) > 0, 1, -1)

    def _distances(self, X: Floats) -> Floats:
        return X @ self.weights[1:] + self.weights[0]


def random_target(d: int = 2, seed: Seed = None) -> Target:
    """Pick the line through `d` uniform points of [-1, 1]^d, as Learning From Data's homework does.

    >>> target = random_target(seed=0)
    >>> (X, y), (X_test, y_test) = target.draw(10, seed=1), target.draw(1000, seed=2)
    """
    d, rng = whole_number("d", d, least=1), generator(seed)
    normal = np.linalg.solve(rng.uniform(-1, 1, size=(d, d)), np.ones(d))
    return Target(frozen(rng.choice([-1, 1]) * np.append(-1, normal) / np.linalg.norm(normal)))


def separable_target(margin: float = 0.1, d: int = 2, seed: Seed = None) -> Target:
    """Return the line behind the `separable` or `noisy` sets of this `margin`, `d` and `seed`.

    >>> X, y = separable(100, seed=1)
    >>> X_test, y_test = separable_target(seed=1).draw(1000, seed=2)
    """
    d, margin = whole_number("d", d, least=1), number_between("margin", margin, 1e-12, 0.5)
    rng = generator(seed)
    normal = rng.normal(size=d)
    weights = np.append(-rng.uniform(-0.2, 0.2), normal / np.linalg.norm(normal))
    return Target(frozen(weights), margin)


def separable(
    n: int = 100, margin: float = 0.1, d: int = 2, seed: Seed = None
) -> tuple[Floats, Ints]:
    """Draw `n` points from [-1, 1]^d, labelled by a random line that they all stay clear of.

    Two points face each other at distance `margin` from the line, so no line does better.

    For test rows, use `separable_target(margin, d, seed).draw(n)`. A second call of this function
    will not do: another seed gives another line, and the same seed repeats the training rows.
    """
    n, rng = whole_number("n", n, least=2), generator(seed)
    target = separable_target(margin, d, rng)
    offset, normal = -target.weights[0], target.weights[1:]
    facing = np.outer([offset + target.margin, offset - target.margin], normal)
    X = rng.permutation(target._fill(facing, n, rng))
    return X, target._labels(X)


def flip_labels(y: Data, fraction: float = 0.1, seed: Seed = None) -> Labels:
    """Return a copy of two-class labels with that `fraction`, to the nearest row, swapped."""
    classes, signs = as_signs(y, len(y))
    count = round(number_between("fraction", fraction, 0, 1) * len(signs))
    # A stream of its own, or a learner given the same seed would shuffle the flipped rows first.
    rng = seed if isinstance(seed, np.random.Generator) else generator(seed).spawn(1)[0]
    signs[rng.permutation(len(signs))[:count]] *= -1
    return classes.take(signs > 0)


def noisy(
    n: int = 100, noise: float = 0.1, margin: float = 0.02, d: int = 2, seed: Seed = None
) -> tuple[Floats, Ints]:
    """Draw a `separable` set of this `margin`, then flip the fraction `noise` of its labels.

    For test rows, use `separable_target(margin, d, seed).draw(n)`, and `flip_labels` if you wish.
    """
    noise, rng = number_between("noise", noise, 0, 1), generator(seed)
    X, y = separable(n, margin, d, rng)
    return X, flip_labels(y, noise, rng)


def parity(bits: int = 5) -> tuple[Floats, Ints]:
    """List every pattern of so many ±1 `bits`, labelled +1 when an odd number of them are +1."""
    number_between("bits", bits, 1, 20)
    X = np.array(list(product([-1.0, 1.0], repeat=whole_number("bits", bits))))
    return X, np.where((X > 0).sum(axis=1) % 2, 1, -1)


def xor(n: int | None = None, spread: float = 0.3, seed: Seed = None) -> tuple[Floats, Ints]:
    """Return the four corners of XOR or, given `n`, that many points scattered round them.

    `spread` is the standard deviation of the scatter.

    >>> X, y = xor()
    >>> X.tolist(), y.tolist()
    ([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]], [-1, 1, 1, -1])
    """
    corners, labels = parity(2)
    if n is None:
        return corners, labels
    X, corner = blobs(n, corners, spread, seed)
    return X, labels[corner]


def rings(n: int = 200, spread: float = 0.08, seed: Seed = None) -> tuple[Floats, Ints]:
    """Draw a ring of radius 0.5, labelled +1, inside a ring of radius 1, labelled -1.

    `spread` is the standard deviation of each radius.
    """
    n, rng = whole_number("n", n, least=2), generator(seed)
    y = rng.permutation(np.resize([1, -1], n))
    radius = np.where(y > 0, 0.5, 1.0) + rng.normal(0, number_between("spread", spread, 0, 1e6), n)
    angle = rng.uniform(0, 2 * np.pi, n)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def semicircles(
    n: int = 2000, rad: float = 10, thk: float = 5, sep: float = 5, seed: Seed = None
) -> tuple[Floats, Ints]:
    """Draw points uniformly from an arch, labelled -1, and a bowl below it, labelled +1.

    This is problem 3.1 of Learning From Data (Abu-Mostafa, Magdon-Ismail and Lin).
    The arch is centred on the origin, and the bowl on (rad + thk / 2, -sep). Each row picks its
    half by a fair coin, so the rows are independent and the classes only roughly equal.
    For test rows, call again with another seed.

    Args:
        n: The number of rows.
        rad: The inner radius of each half ring.
        thk: Its thickness.
        sep: The gap between them. Below 0 they hook into each other, and no line parts them.
        seed: Makes the draw repeatable.
    """
    n, rng = whole_number("n", n, least=1), generator(seed)
    rad, thk = number_between("rad", rad, 0, 1e6), number_between("thk", thk, 0, 1e6)
    sep = number_between("sep", sep, -1e6, 1e6)
    y = rng.choice([-1, 1], n)
    # Area grows with the square of the radius, so it is the square that must be uniform.
    radius = np.sqrt(rng.uniform(rad**2, (rad + thk) ** 2, n))
    angle = rng.uniform(0, np.pi, n)
    X = radius[:, None] * np.column_stack([np.cos(angle), -y * np.sin(angle)])
    return X + np.outer(y > 0, [rad + thk / 2, -sep]), y


def blobs(
    n: int = 200, centres: Data = 2, spread: float = 0.4, seed: Seed = None
) -> tuple[Floats, Ints]:
    """Draw round clouds of equal size and standard deviation `spread`, labelled 0, 1, ...

    `centres` is a list of points, or a number of points to space round the unit circle.
    """
    if np.isscalar(centres):
        count = whole_number("centres", centres, least=1)
        angles = np.pi / 4 + np.linspace(0, 2 * np.pi, count, endpoint=False)
        centres = np.column_stack([np.cos(angles), np.sin(angles)])
    centres, rng = as_matrix(centres), generator(seed)
    y = rng.permutation(np.arange(whole_number("n", n, least=len(centres))) % len(centres))
    spread = number_between("spread", spread, 0, 1e6)
    return centres[y] + rng.normal(0, spread, centres[y].shape), y


def five_points() -> tuple[Floats, Ints]:
    """Return the five points that tutorials present as separable. They are not."""
    return np.array([[2.0, 3], [4, 5], [1, 8], [6, 2], [7, 3]]), np.array([1, 1, -1, -1, 1])
