"""Logistic regression: the gradient of the log-likelihood, and three ways to climb by it.

The model is P(+1 | x) = σ(w·x), where each row x begins with the 1 of the bias and y is ±1. Past
two classes, w has a line of weights for each class, and y a line of 0s and 1s that marks its rows.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from pocketlib._support.arrays import Floats
from pocketlib._support.compiling import compiled
from pocketlib.classics.logistic.hill import Hill


def sigma(s: Floats) -> Floats:
    """Turn scores into probabilities of +1."""
    return 1 / (1 + np.exp(-s))


def gradient(hill: Hill, w: Floats) -> Floats:
    """Return the way uphill: the sum of pull times row, less the slope of the penalty."""
    return pulls(hill.scores(w), hill.y) @ hill.X - hill.penalty * w


def pulls(scores: Floats, y: Floats) -> Floats:
    """Return each row's pull: its label, times the probability given to the wrong label."""
    if y.ndim == 1:
        return y * sigma(-y * scores)
    return y - softmax(scores)  # more than two classes


def softmax(scores: Floats) -> Floats:
    """Turn a line of scores for each class into a line of probabilities for each class."""
    odds = np.exp(scores - scores.max(axis=0))  # the same shares, and no overflow
    return odds / odds.sum(axis=0)


def batch_ascent(hill: Hill, w: Floats, eta: float) -> Iterator[Floats]:
    """Yield the start, and the weights after each step along the gradient."""
    while True:
        yield w
        w = w + eta * gradient(hill, w)


@compiled
def stochastic_pass(X: Floats, y: Floats, w: Floats, etas: Floats, shrink: Floats) -> Floats:
    """Visit the shuffled rows in turn, and step along the gradient of each row alone."""
    for i in range(len(X)):
        pull = y[i] / (1 + np.exp(y[i] * (w @ X[i])))  # y·σ(−y·s)
        w = w + etas[i] * (pull * X[i] - shrink * w)
    return w


@compiled
def softmax_pass(X: Floats, y: Floats, w: Floats, etas: Floats, shrink: Floats) -> Floats:
    """Do the same for more than two classes, where a row pulls on the weights of every class."""
    for i in range(len(X)):
        scores = w @ X[i]
        odds = np.exp(scores - scores.max())
        pull = y[:, i] - odds / odds.sum()
        w = w + etas[i] * (np.outer(pull, X[i]) - shrink * w)
    return w


def newton(hill: Hill, w: Floats) -> Iterator[Floats]:
    """Yield the start, and the weights after each step of Newton's method."""
    while True:
        yield w
        step = solve(curvature(hill, w), gradient(hill, w))
        while hill.is_downhill(w, step):  # far from the top, a whole step can overshoot
            step = step / 2
        w = w + step


def curvature(hill: Hill, w: Floats) -> Floats:
    """Return the matrix that says how fast each slope falls as each weight grows."""
    scores = hill.scores(w)
    if w.ndim == 1:
        doubts = sigma(scores) * sigma(-scores)
        return outer_sum(hill.X, doubts) + np.diag(hill.penalty)  # Σ doubt · x xᵀ
    return softmax_curvature(hill.X, softmax(scores), hill.penalty)  # more than two classes


def outer_sum(X: Floats, amounts: Floats) -> Floats:
    """Return Σ amount · x xᵀ over the rows x."""
    scaled = X.T * np.sqrt(amounts)
    return scaled @ scaled.T


def softmax_curvature(X: Floats, p: Floats, penalty: Floats) -> Floats:
    """Return the curvature for the weights of all the classes, laid end to end.

    Each pair of classes adds the curvature of a contest between the two, with doubts p_a · p_b.
    """
    n_classes, width = len(p), X.shape[1]
    rows = (p[:, None] * X.T).reshape(n_classes * width, -1)  # p_a · x, for every class a
    matrix = -(rows @ rows.T).reshape(n_classes, width, n_classes, width)
    for a in range(n_classes):
        matrix[a, :, a] = np.diag(penalty) - np.delete(matrix[a], a, axis=1).sum(axis=1)
    return matrix.reshape(n_classes * width, -1)


def solve(matrix: Floats, slopes: Floats) -> Floats:
    """Return the step, in the shape of `slopes`, for which matrix @ step = slopes."""
    step, _ = dpotrs(cholesky(matrix), slopes.ravel())
    return np.nan_to_num(step).reshape(slopes.shape)


def cholesky(matrix: Floats) -> Floats:
    """Return the triangular factor of a curvature, even if some columns repeat each other."""
    matrix = matrix.copy()
    np.fill_diagonal(matrix, positive(matrix.diagonal()) * (1 + 1e-11))
    return dpotrf(matrix)[0]


def positive(bends: Floats) -> Floats:
    """Put 1 wherever the hill does not bend at all, so that the bends can be divided by."""
    return np.where(bends > 1e-280, bends, 1)
