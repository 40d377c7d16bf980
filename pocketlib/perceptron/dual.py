"""The perceptron in dual form, and its kernels. This is the code that `KernelPerceptron` runs.

From zero, w is a sum of training rows, so an update on row i changes the score of each row j by
y[i]·K(x_i, x_j), where the kernel K is a dot product. The dual walk keeps the scores, and no w.
`gram_row(gram, i)` is K(x_i, x_j) for every j, and `add(a, c, b)` adds c·b to a in place.
"""

from math import factorial
from typing import NamedTuple

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.compiling import compiled, compiled_in_any_order, inlined
from pocketlib.perceptron.scoring import add

SERIES = tuple(1 / factorial(k) for k in reversed(range(18)))  # of e^t


@compiled
def dual_walk(gram: "Gram", y: Floats, scores: Floats, visits: Ints, margin: float) -> Data:
    """Visit the listed rows, and keep every row's score up to date. Say which visits updated."""
    updated = np.zeros(len(visits), np.bool_)
    for visit, i in enumerate(visits):
        if y[i] * scores[i] <= margin:
            add(scores, y[i], gram_row(gram, i))  # the update: scores += y·K[i]
            updated[visit] = True
    return updated


@compiled
def joint_dual_walk(gram: "Gram", y: Ints, scores: Floats, visits: Ints, margin: float) -> Ints:
    """Walk with a line of scores for each class. Return the class each visit lowered, or -1."""
    lowered = np.full(len(visits), -1)
    for visit, i in enumerate(visits):
        rival = highest_but(scores[:, i], y[i])
        if scores[y[i], i] - scores[rival, i] <= margin:
            row = gram_row(gram, i)
            add(scores[y[i]], +1.0, row)
            add(scores[rival], -1.0, row)
            lowered[visit] = rival
    return lowered


@compiled
def polynomial(x: Floats, Q: Floats, gamma: float, degree: int) -> Floats:
    """Return K(x, q) for each column q of Q: as if both were lifted to products of features."""
    return (1 + gamma * dot_products(x, Q)) ** degree


@compiled
def rbf(x: Floats, Q: Floats, gamma: float) -> Floats:
    """Return K(x, q) for each column q of Q: 1 where q is x, and less the further away it is."""
    return exp(-gamma * squared_distances(x, Q))


# What the listings call. It is here because numba would not notice an edit in another file.


class Kernel(NamedTuple):
    """A kernel and its settings. The linear one is the polynomial of gamma 1 and degree 1."""

    is_rbf: bool
    gamma: float
    degree: int


class Gram(NamedTuple):
    """Some rows of the Gram matrix: `held[places[i]]` is row i, unless its place is -1."""

    kernel: Kernel
    columns: Floats  # the training rows, transposed, so that loops run along them
    held: Floats
    places: Ints
    used: Ints  # one number: how many places are taken


@compiled
def gram_row(gram: Gram, i: int) -> Floats:
    """Return row i of the Gram matrix. It is computed on demand, and held while there is room."""
    if gram.places[i] >= 0:
        return gram.held[gram.places[i]]
    place = gram.used[0]
    fill(gram.kernel, gram.columns.T[i : i + 1].copy(), gram.columns, gram.held[place : place + 1])
    if place + 1 < len(gram.held):  # the last place is lent, never taken
        gram.places[i], gram.used[0] = place, place + 1
    return gram.held[place]


@compiled
def fill(kernel: Kernel, X: Floats, Q: Floats, table: Floats) -> None:
    """Set `table[i, j]` to the kernel of row i of X and column j of Q."""
    for i in range(len(X)):
        if kernel.is_rbf:
            row = rbf(X[i], Q, kernel.gamma)
        else:
            row = polynomial(X[i], Q, kernel.gamma, kernel.degree)
        for j in range(len(row)):
            table[i, j] = row[j]


@compiled
def dot_products(x: Floats, Q: Floats) -> Floats:
    """Return x·q for each column q of Q."""
    totals = np.zeros(Q.shape[1])
    for feature in range(len(x)):
        add(totals, x[feature], Q[feature])
    return totals


@compiled_in_any_order
def squared_distances(x: Floats, Q: Floats) -> Floats:
    """Return ‖x - q‖² for each column q of Q."""
    totals = np.zeros(Q.shape[1])
    for feature in range(len(x)):
        for j in range(len(totals)):
            totals[j] += (x[feature] - Q[feature, j]) ** 2
    return totals


@compiled_in_any_order
def exp(powers: Floats) -> Floats:
    """Return e to each power, to 12 digits. Unlike numba's own, it works on several at once."""
    result = np.empty(len(powers))
    for j in range(len(powers)):
        t, series = powers[j] / 1024, 0.0  # e^power is (e^t)^1024, and e^t has a short series
        for term in SERIES:
            series = series * t + term
        result[j] = series
    for j in range(len(powers)):  # a loop of its own, as the processor overlaps short ones better
        result[j] = 0.0 if powers[j] < -700 else result[j] ** 1024
    return result


@inlined
def highest_but(scores: Floats, own: int) -> int:
    """Return the first class, other than `own`, with the highest score."""
    rival = 1 if own == 0 else 0
    for c in range(len(scores)):
        if c != own and scores[c] > scores[rival]:
            rival = c
    return rival
