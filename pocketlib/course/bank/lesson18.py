"""Self-checks for lesson 18: many classes, many words."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import STARTS_AT_ONES, cases, count, few, labelled, with_ones
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def joint_perceptron(X: Floats, y: Ints, n_classes: int, passes: int, bug: str = "") -> Floats:
    """Return the table of weights after so many cyclic passes, with one `bug` if named."""
    W = np.full((n_classes, X.shape[1]), float(bug == "ones"))
    for _ in range(1 if bug == "one pass" else passes):
        for x, right in zip(X, y, strict=True):
            scores = W @ x
            others = [c for c in range(n_classes) if c != right]
            rival = max(others[::-1] if bug == "last rival" else others, key=scores.__getitem__)
            lead = scores[right] - scores[rival]
            mistake = {"tie": lead < 0, "argmax": scores.argmax() != right, "always": True}
            if mistake.get(bug, lead <= 0):
                ahead = [c for c in others if scores[c] >= scores[right]]
                lowered = {"all": others, "ahead": ahead, "none": []}
                W[right] += x
                W[lowered.get(bug, [rival])] -= x
    return W


def _draw(rng: Generator, size: int) -> Case:
    X, n_classes = labelled(rng, size, ones=True)["X"], few(rng, size, least=2) + count(rng, 2, 0)
    y = rng.integers(n_classes, size=len(X))
    if rng.random() < 0.5:  # classes that some table gets all right
        y = (X @ rng.normal(size=(X.shape[1], n_classes))).argmax(axis=1)
    return {"X": X, "y": y, "n_classes": n_classes, "passes": count(rng, 2 + size // 2)}


JOINT_BUGS = {
    "tie": ("< for <= at a mistake", "At the start every class scores 0. Is that a mistake?"),
    "argmax": (
        "a tie that argmax happens to get right is left alone",
        "When the right class ties for the top, which class is its rival, and what is its lead?",
    ),
    "last rival": (
        "the last of the tied rivals is lowered",
        "Which one does the exercise ask for?",
    ),
    "all": ("every wrong class is lowered", "How many vectors does one update change?"),
    "ahead": (
        "every class that is level or ahead is lowered",
        "Several classes can beat the right one. How many of them are its rival?",
    ),
    "none": ("the rival is not lowered", "An update has two halves. Where is the second?"),
    "always": ("updating on every visit", "What should happen when the right class leads?"),
    "one pass": ("only one pass is made", "Where does your function use `passes`?"),
    "ones": STARTS_AT_ONES,
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "one-joint-update": Value(
        [2, -2, 6],
        why="The row's squared length is 6, so its class gains 6 and its rival loses 6.",
        hint="Work out the three scores first. Which wrong class has the highest?",
        slips=[
            Slip("the scores before the update", [2, 4, 0], "Now change two vectors, and rescore."),
            Slip("both wrong classes are lowered", [-4, -2, 6], "Only the rival is lowered."),
            Slip("the rival is not lowered", [2, 4, 6], "An update changes two vectors."),
            Slip(
                "the wrong rival", [-4, 4, 6], "The rival is the wrong class that scores highest."
            ),
            Slip("the biases are not updated", [2, -1, 5], "The constant 1 is part of the row."),
        ],
    ),
    "joint-perceptron": Code(
        joint_perceptron,
        cases(
            {"X": with_ones, "y": np.array, "n_classes": int, "passes": int},
            ([2], [1], 2, 1),
            ([2], [0], 3, 1),
            ([1, 1], [1, 1], 3, 1),
            ([-3, 0, 3], [0, 1, 2], 3, 2),
            ([0, -2, 1, 3, 2], [0, 2, 1, 3, 1], 4, 3),
        ),
        hint="Trace that input by hand. At each visit, write down the scores, the rival and the "
        "lead. Then print the same three in your loop.",
        bugs=bugs_of(joint_perceptron, JOINT_BUGS),
        generator=_draw,
    ),
    "a-larger-vocabulary": Choice(
        "b",
        {
            "a": "That is the cost with dense rows. A sparse row never mentions its zeros.",
            "b": "A visit touches only the groups in its snippet, but every class keeps a weight "
            "for every column.",
            "c": "The rows are sparse, but the table of weights is not: it has 18 weights for "
            "every column, even if most stay at 0.",
            "d": "It is the other way round. Which of the two, a row or the table, stores zeros?",
        },
    ),
    "precision-and-recall": Value(
        [0.06, 0.375, 0.75],
        decimals=3,
        why="Flagging nothing would have the lower error, 0.04, and a recall of 0.",
        hint="Make a table of two rows and two columns: spam or not, flagged or not.",
        slips=[
            Slip(
                "precision and recall are exchanged",
                [0.06, 0.75, 0.375],
                "Precision is a share of the flagged messages, and recall a share of the spam.",
            ),
            Slip("the accuracy for the error", [0.94, 0.375, 0.75], "Count those that are wrong."),
            Slip("only false alarms are errors", [0.05, 0.375, 0.75], "Missed spam is wrong too."),
            Slip("only misses are errors", [0.01, 0.375, 0.75], "False alarms are wrong too."),
        ],
    ),
}
