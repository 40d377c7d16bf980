"""Self-checks for lesson 12, k-means."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats
from pocketlib.course.bank.common import LIBRARY, cases, count, few, floats, numbers, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def kmeans_step(X: Floats, centres: Floats, bug: str = "") -> Floats:
    """Assign the rows and move the centres, or do so with the named `bug`."""
    gaps = X[:, None] - centres
    table = {"manhattan": np.abs(gaps), "farthest": -(gaps**2)}.get(bug, gaps**2).sum(axis=2)
    labels = table.argmin(axis=1)
    if bug == "tie":
        labels = len(centres) - 1 - table[:, ::-1].argmin(axis=1)
    moved = []
    for c, centre in enumerate(centres):
        rows = X[labels == c]
        if len(rows):
            slips = {"sum": rows.sum(axis=0), "axis": np.full_like(centre, rows.mean())}
            moved.append(slips.get(bug, rows.mean(axis=0)))
        elif bug == "divides":
            raise ZeroDivisionError
        elif bug != "dropped":
            moved.append(centre * {"nan": np.nan, "origin": 0}.get(bug, 1))
    if bug == "to the end" and not np.array_equal(moved, centres):
        return kmeans_step(X, np.array(moved), bug)
    return np.array(moved)


def _draw(rng: Generator, size: int) -> Case:
    k = count(rng, pick(rng, 4, size))
    points = numbers(rng, k + count(rng, 2 * size + 1), few(rng, size)).astype(float)
    return {"X": points[k:], "centres": points[:k]}


_CLOUD = np.random.default_rng(12).normal(size=(15, 3)).round(2)
_NO_ROWS = "One centre gets no rows here. What does the exercise say should become of it?"
_FAULTS = {
    "nan": ("an empty cluster becomes NaN", f"The mean of nothing is 0/0. {_NO_ROWS}"),
    "divides": ("an empty cluster divides by zero", _NO_ROWS),
    "origin": ("an empty cluster jumps to the origin", _NO_ROWS),
    "dropped": ("an empty cluster is dropped", f"There must still be k centres. {_NO_ROWS}"),
    "tie": ("a tie goes to the later centre", "One row is halfway. Which comparison decides it?"),
    "manhattan": (
        "Manhattan distance in place of Euclidean",
        "Work out the first row's two distances by hand. What is squared, and when?",
    ),
    "farthest": ("rows join the farthest centre", "Is a large distance good or bad?"),
    "sum": ("a centre moves to the sum of its rows", "A centre should lie among its rows."),
    "axis": (
        "the mean mixes the features",
        "Each feature needs a mean of its own. Over which axis do you average?",
    ),
    "to the end": (
        "looping until the centres stop",
        "That is the whole of k-means. The exercise asks for one assignment and one move.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "kmeans-trace": Value(
        26,
        why="The clusters end as {0, 2, 4} and {9, 15}, round the centres 2 and 12.",
        hint="After each move, find the point halfway between the centres and assign again.",
        slips=[
            Slip("stopping after one move", 101, "Assign again: does any row change cluster?"),
            Slip("stopping before the second move", 74.75, "A row changed cluster, so go on."),
            Slip(
                "stopping after two moves", 188 / 3, "Which centre is the number 4 nearer to now?"
            ),
            Slip("the distances are not squared", 10, "Square each distance, then add."),
            Slip("a mean in place of a sum", 5.2, "The SSE is not divided by the number of rows."),
        ],
    ),
    "kmeans-step": Code(
        kmeans_step,
        cases(
            {"X": floats, "centres": floats},
            ([[1], [3]], [[0]]),
            ([[0], [2], [9]], [[1], [5]]),
            ([[0], [2], [4]], [[1], [3]]),
            ([[0], [2], [4], [9], [15]], [[0], [2]]),
            ([[0, 4], [2, 8]], [[1, 1]]),
            ([[0, 0], [5, 0], [2, 4]], [[3, 0], [2, 2]]),
            ([[0], [1], [10], [11]], [[0], [5], [11]]),
            ([[1, 2], [3, 5], [2, 2]], [[9, -9], [2, 3], [-8, 7]]),
            (_CLOUD, _CLOUD[:4]),
        ),
        hint="Print each row's cluster first. If those are right, look at the means.",
        bugs=bugs_of(kmeans_step, _FAULTS),
        generator=_draw,
        forbidden=LIBRARY,
    ),
    "plus-plus-draw": Value(
        16 / 33,
        why="The squared distances are 0, 1, 16, 16 and 0, so the chance is 16 in 33.",
        hint="For each row, find the distance to the nearer centre, and square it.",
        slips=[
            Slip("the distances are not squared", 4 / 9, "The chances follow D², not D."),
            Slip("every free row has an equal chance", 1 / 3, "Far rows should be likelier."),
            Slip("only the centre 0 is used", 16 / 153, "Each row uses its nearest centre."),
            Slip("only the centre 10 is used", 36 / 233, "Each row uses its nearest centre."),
        ],
        decimals=2,
    ),
    "kmeans-stuck": Choice(
        "d",
        {
            "a": "Six is the right number, and one of the six is being wasted. Why is it there?",
            "b": "It has stopped because neither step changes anything. More steps would not.",
            "c": "Bisecting never undoes a split, so an early cut through a cloud stays.",
            "d": "The start was at fault. Better starts, with the best in a pocket, address that.",
        },
    ),
}
