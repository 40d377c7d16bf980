"""Truncated Newton: for so many weights that their matrix of curvature would be too costly.

Ten classes of 784 pixels would need 500 MB for it. But its product with a vector takes only two
passes over the rows, and from such products the method of conjugate gradients approaches Newton's
step. It is stopped early, or truncated, so the steps are rougher. The top is the same.
"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.linalg.lapack import dpotrs
from scipy.sparse.linalg import LinearOperator, cg

from pocketlib._support.arrays import Floats
from pocketlib.classics.logistic.algorithms import cholesky, gradient, positive, sigma, softmax
from pocketlib.classics.logistic.hill import Hill

UNSOLVED = 0.1  # the share of the gradient that a step may leave unexplained
MOST_PRODUCTS = 200  # for one step
MOST_FEATURES = 1000  # up to this many, a matrix of feature by feature is affordable
SLOW = 30  # products in a step, counting each class's, past which that matrix pays
BLOCK = 2**20  # numbers that stay in the processor's cache for their second pass

Product = Callable[[Floats], Floats]


def truncated_newton(hill: Hill, w: Floats) -> Iterator[Floats]:
    """Yield the start, and the weights after each approximate Newton step."""
    squares = np.einsum("ij,ij->j", hill.X, hill.X)
    unit = np.sqrt(positive(squares + hill.penalty))
    # Rough steps need only single precision: three times as fast, and safe between -1 and 1.
    rows = np.multiply(hill.X, 1 / unit, out=np.empty(hill.X.shape, np.float32))
    penalty, spread = hill.penalty / unit**2, squares / unit**2
    while True:
        yield w
        times_curvature, doubt = _curvature(rows, hill.scores(w), penalty)
        guess = _rough_inverse(doubt * spread.astype(float), penalty)
        step, work = _solve_roughly(times_curvature, guess, gradient(hill, w) / unit)
        if work > SLOW and spread.ndim == 1 and len(unit) <= MOST_FEATURES:
            spread = rows.T @ rows  # the features are tangled, so guess from how they vary together
        step /= unit
        while hill.is_downhill(w, step):
            step = step / 2
        w = w + step


def _curvature(rows: Floats, scores: Floats, penalty: Floats) -> tuple[Product, float]:
    """Return a function that multiplies a step by the curvature, and the rows' mean doubt."""
    two = scores.ndim == 1
    p = sigma(-np.abs(scores)) if two else softmax(scores)
    doubts = p * (1 - p)
    size = 1 + BLOCK // rows.shape[1]
    factors = (doubts if two else p).T.copy()  # in full precision, or 1 - p would be lost
    blocks = [(rows[i : i + size], factors[i : i + size]) for i in range(0, len(rows), size)]

    def times(step: Floats) -> Floats:
        product, step = penalty * step, step.T.astype(np.float32, order="C")
        for some, p in blocks:
            change = some @ step
            fall = p * change if two else p * (change - np.einsum("ij,ij->i", p, change)[:, None])
            product += fall.T.astype(np.float32) @ some
        return product

    return times, float(doubts.mean())


def _rough_inverse(bends: Floats, penalty: Floats) -> Product:
    """Invert the curvature that equal doubts would give. It undoes the features' units."""
    if bends.ndim == 1:
        diagonal = positive(bends + penalty)
        return lambda slopes: slopes / diagonal
    factor = cholesky(bends + np.diag(penalty + 1e-4 * bends.diagonal()))  # a margin for rounding
    return lambda slopes: dpotrs(factor, slopes.T)[0].T


def _solve_roughly(times: Product, guess: Product, slopes: Floats) -> tuple[Floats, int]:
    """Return a step whose product with the curvature is near `slopes`, and the products taken."""

    def operator(product: Product) -> LinearOperator:
        def on_flat(flat: Floats) -> Floats:
            return product(flat.reshape(slopes.shape)).ravel()

        return LinearOperator((slopes.size, slopes.size), on_flat, dtype=float)

    tries: list[Floats] = []
    options = {"rtol": UNSOLVED, "maxiter": MOST_PRODUCTS, "callback": tries.append}
    step, _ = cg(operator(times), slopes.ravel(), M=operator(guess), **options)
    return np.nan_to_num(step).reshape(slopes.shape), len(tries) * len(np.atleast_2d(slopes))
