"""Self-checks for lesson 9, k nearest neighbours."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import LIBRARY, cases, count, few, floats, numbers, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def knn_predict(X: Floats, y: Ints, query: Floats, k: int, bug: str = "") -> int:
    """Return the label that wins the vote, or do so with the named `bug`."""
    gaps = X - query
    measures = {"manhattan": np.abs(gaps), "signed": gaps, "farthest": -(gaps**2)}
    order = np.argsort(measures.get(bug, gaps**2).sum(axis=1))
    first, last = {"skips": (1, k + 1), "extra": (0, k + 1), "one": (0, 1)}.get(bug, (0, k))
    labels = y[order[first:last]].tolist()
    most = max(map(labels.count, labels))
    tied = [label for label in labels if labels.count(label) == most]
    outcomes = {
        "smallest": min(tied),
        "largest": max(tied),
        "any nearest": labels[0] if len(set(tied)) > 1 else tied[0],
        "count": most,
    }
    return outcomes.get(bug, tied[0])


def _scattered(rng: Generator) -> Iterator[tuple[Floats, Ints, Floats, int]]:
    for k in (1, 3, 4, 6, 7):
        X, query = rng.normal(size=(12, 3)).round(2), rng.normal(size=3).round(2)
        yield X, rng.integers(3, size=12), query, k


def _draw(rng: Generator, size: int) -> Case:
    points = numbers(rng, count(rng, 2 * size + 2, least=2), few(rng, size))
    query, X = points[0].astype(float), points[1:].astype(float)
    _, unlike = np.unique(((X - query) ** 2).sum(axis=1), return_index=True)
    X = X[np.sort(unlike)]  # the exercise promises that no two rows are equally far
    kinds = count(rng, 2 + size // 3, least=2)
    classes = rng.choice(pick(rng, 0, 30) + kinds, kinds, replace=False)
    return {"X": X, "y": rng.choice(classes, len(X)), "query": query, "k": count(rng, len(X))}


_FAULTS = {
    "farthest": ("the farthest rows vote", "Which end of your sorted list is the near one?"),
    "signed": (
        "differences are added with their signs",
        "Can your distance be negative? Look at what happens to each difference before the sum.",
    ),
    "manhattan": (
        "Manhattan distance in place of Euclidean",
        "Work out both distances for this input by hand. What is squared, and when?",
    ),
    "skips": ("the nearest row is skipped", "The query is not in X. Where does your slice start?"),
    "extra": ("one neighbour too many", "Count the rows that your slice or loop takes."),
    "one": ("only the nearest row votes", "Where does your function use k?"),
    "smallest": (
        "a tied vote goes to the smallest label",
        "Sorting or counting by label forgets which neighbour was nearer. Keep that order.",
    ),
    "largest": (
        "a tied vote goes to the largest label",
        "The labels' values should play no part. What does the exercise say settles a tie?",
    ),
    "any nearest": (
        "a tie can go to a class that was not tied",
        "The nearest row of all may belong to a class that lost the vote.",
    ),
    "count": ("the number of votes is returned", "You found the most votes. Whose are they?"),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "weighted-vote": Value(
        7 / 19,
        why="One near neighbour outweighs two farther ones: 1 against 1/3 + 1/4.",
        hint="List all five distances, keep the three smallest, and give each 1 / distance votes.",
        slips=[
            Slip("the votes are not weighted", 2 / 3, "A nearer neighbour should count for more."),
            Slip("Euclidean distance", 0.4329, "Add the absolute differences, with no squares."),
            Slip("votes equal to the distance", 7 / 8, "That lets the farthest count the most."),
            Slip("votes in place of a share", 7 / 12, "Divide by the votes of both classes."),
            Slip("the share of class -1", 12 / 19, "The question asks about the other class."),
        ],
        decimals=2,
    ),
    "knn-predict": Code(
        knn_predict,
        cases(
            {"X": floats, "y": np.array, "query": floats, "k": int},
            ([[0], [3]], [5, 7], [1], 1),
            ([[0], [3]], [5, 7], [2], 1),
            ([[0], [3]], [7, 5], [1], 2),
            ([[0], [3]], [7, 5], [2], 2),
            ([[3, 0], [2, 2]], [0, 1], [0, 0], 1),
            ([[1], [2], [3]], [0, 1, 1], [0], 3),
            ([[1], [2], [3], [4]], [0, 1, 1, 0], [0], 3),
            ([[5], [4], [3], [2], [1]], [2, 1, 1, 2, 0], [0], 5),
            ([[x] for x in range(13)], [*range(12), 11], [0], 13),
            *_scattered(np.random.default_rng(9)),
        ),
        hint="Print the distances, then the labels of the k nearest rows, then their counts.",
        bugs=bugs_of(knn_predict, _FAULTS),
        generator=_draw,
        forbidden=LIBRARY,
    ),
    "knn-outlier": Choice(
        "c",
        {
            "a": "k-NN cannot tell that a row is an outlier. With k = 1, who votes next to it?",
            "b": "That is how a fitted line behaves. A row affects only queries that it is near.",
            "c": "Only the vote protects k-NN from a wrong row, and with k = 1 there is no vote.",
            "d": "What happens to 1 / distance as the query comes very close to that row?",
        },
    ),
    "choosing-k": Choice(
        "b",
        {
            "a": "Each training row is its own nearest neighbour, so this picks k = 1 regardless.",
            "b": "The choice is made on held-out rows, and the figure on rows that had no say.",
            "c": "The test rows made the choice, so their error flatters it.",
            "d": "The choice is sound, but the lowest of many errors tends to be a lucky one.",
        },
    ),
}
