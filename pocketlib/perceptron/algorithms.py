"""The perceptron learning algorithm (PLA) and the pocket. This is the code that runs.

PLA is a *walk* through weight space: visit a row, and if it is a mistake, add y·x to w. Plain PLA
keeps the walk's last vector. The pocket, Gallant's rules, averaging and voting are *keepers*:
other rules for what to keep of the same walk. None of them changes where it goes.

Each row of X starts with a constant 1, so w[0] is the bias, and each label in y is -1 or +1.
A vector's *streak* is the number of visits in a row that it gets right before its first mistake.
`score(w, x)` is w·x, `add(w, c, x)` adds c·x to w in place, and `@compiled` only adds speed.
Both skip the zeros of a sparse row, and `add` counts a weighted row as often as its weight.
training.py checks the caller's input, calls these functions, and decides when to stop.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.compiling import compiled
from pocketlib.perceptron.scoring import add, find_mistakes, score

# The walk


@compiled
def walk(X: Floats, y: Floats, w: Floats, visits: Ints, margin: float) -> Data:
    """Visit the listed rows, and update w at each mistake. Say which visits were mistakes."""
    wrong = np.zeros(len(visits), np.bool_)
    for visit, i in enumerate(visits):
        if y[i] * score(w, X[i]) <= margin:  # a mistake (plain PLA has margin 0)
            add(w, y[i], X[i])  # the update: w += y·x
            wrong[visit] = True
    return wrong


@compiled
def retrace(X: Floats, y: Floats, w: Floats, rows: Ints, margin: float) -> Floats:
    """Walk w again, in place, through just the rows that made updates. Return every vector."""
    vectors = np.zeros((len(rows) + 1, len(w)))
    for t in range(len(vectors)):
        add(vectors[t], 1.0, w)  # a copy of w
        walk(X, y, w, rows[t : t + 1], margin)
    return vectors


# Keepers of one vector. Each is shown the walk's vectors in turn, paired with their mistakes or
# their streaks. After each it yields the one in its pocket, so the walk can stop at any time.


def pocket(vectors: Iterable[tuple[Floats, int]]) -> Iterator[Floats | None]:
    """Keep the first vector with the fewest training mistakes."""
    best, fewest = None, np.inf
    for w, errors in vectors:
        if errors < fewest:
            best, fewest = w, errors  # the swap
        yield best


def longest_streak(vectors: Iterable[tuple[Floats, int]]) -> Iterator[Floats | None]:
    """Keep the vector that was right on the most visits in a row (Gallant 1990)."""
    best, longest = None, -1
    for w, streak in vectors:
        if streak > longest:
            best, longest = w, streak
        yield best


def ratchet(vectors: Iterable[tuple[Floats, int]], mistakes: Callable) -> Iterator[Floats | None]:
    """Swap for a longer streak, but only if the vector also makes fewer mistakes (Gallant 1990)."""
    best, longest, fewest = None, -1, np.inf
    for w, streak in vectors:
        if streak > longest:
            errors = mistakes(w)  # counted on all the training rows
            if errors < fewest:
                # The swap comes at the visit that breaks the record. Later visits cannot
                # raise the record, because w does not make fewer mistakes than itself.
                best, longest, fewest = w, longest + 1, errors
        yield best


# Keepers of all the vectors (Freund and Schapire 1999)


def count_votes(streaks: Ints, visits: int) -> Ints:
    """Give each vector one vote for each of the `visits` after which it was the working vector."""
    votes = streaks.copy()
    votes[1:] += 1  # the visit that made it
    votes[-1] += visits - votes.sum()  # a perfect vector would have survived all the rest
    return votes


def average(X: Floats, y: Floats, rows: Ints, votes: Ints) -> Floats:
    """Return the mean of the vectors of a walk from zero, each weighted by its votes."""
    # An update is part of every later vector, so it counts with the votes of them all.
    later_votes = votes.sum() - votes[:-1].cumsum()
    shares = np.bincount(rows, later_votes, len(y)) / votes.sum()  # added up for each row
    return (shares * y) @ X


def vote(X: Floats, vectors: Floats, votes: Floats) -> Floats:
    """Let every vector label every row. Return each row's votes for +1, less those for -1."""
    in_favour = (X @ vectors.T > 0) @ votes
    against = votes.sum() - in_favour
    return in_favour - against


# The walk for many classes: Gallant's linear machine. Each y[i] is a class, numbered from 0.


@compiled
def joint_walk(X: Floats, y: Ints, W: Floats, visits: Ints, margin: float) -> Ints:
    """Walk with one vector W[c] for each class c. Say which class each visit lowered, or -1."""
    lowered = np.full(len(visits), -1)
    for visit, i in enumerate(visits):
        right, rival, highest = y[i], -1, -np.inf
        for c in range(len(W)):  # the rival is the wrong class that scores highest
            points = score(W[c], X[i])
            if c != right and points > highest:
                rival, highest = c, points
        if score(W[right], X[i]) - highest <= margin:  # a mistake
            add(W[right], +1.0, X[i])  # raise the right class
            add(W[rival], -1.0, X[i])  # and lower the rival
            lowered[visit] = rival
    return lowered


# Not a keeper, but a different walk, which tutorials often print under the name "pocket"


def greedy(X: Floats, y: Floats, w: Floats, rng: Generator) -> Iterator[tuple[int, Floats]]:
    """Try the update of a random mistake, and let it stand only if it does no harm."""
    wrong = find_mistakes(X, y, w)
    while len(wrong) > 0:
        i = wrong[rng.integers(len(wrong))]
        trial = w + y[i] * X[i]
        trial_wrong = find_mistakes(X, y, trial)
        if len(trial_wrong) <= len(wrong):  # the test that a real pocket does not make
            w, wrong = trial, trial_wrong
        yield i, w
