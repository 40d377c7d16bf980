"""What the lessons' checks share: random inputs, and faults that turn up in several of them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from pocketlib.exercises.coding import Case

# What "without calling the library" rules out. The data sets and the pictures may be used.
LIBRARY = ("pocketlib.perceptron", "pocketlib.best_line", "pocketlib.classics")
WORDS = ["yes", "no", "maybe", "a", "b", "red", "reed", "Red", "10", "9", "not sure", *"pqrstuv"]

STARTS_AT_ONES = (
    "starting from ones",
    "Other starts work too, and some courses use this one. Which does the exercise ask for?",
)
SIGN_OF_ZERO = (
    "predictions are compared with labels",
    "Some courses give a score of 0 a label, sign(0) = -1 or +1, and leave a lucky guess alone. "
    "That is a sound convention too, but here a score of 0 is a mistake for either class.",
)
# Of a function that starts from zero and makes the number of passes in its third argument.
BUGS_OF_PASSES = {
    "one pass": ("making only one pass", "One of the three arguments is not used."),
    "zero is right": ("< for <= at a mistake", "Every score is 0 at the start. Is that a mistake?"),
    "zero is negative": SIGN_OF_ZERO,
    "zero is positive": SIGN_OF_ZERO,
    "ones": STARTS_AT_ONES,
}


def cases(types: dict[str, Callable[[Any], Any]], *rows: tuple[Any, ...]) -> list[Case]:
    """Make a case of each row of a table, whose heading gives each argument's name and type."""
    return [
        {name: types[name](cell) for name, cell in zip(types, row, strict=True)} for row in rows
    ]


def floats(values: Any) -> np.ndarray:
    """Return an array of floats, even if the values are whole."""
    return np.array(values, float)


def with_ones(features: Any) -> np.ndarray:
    """Return the rows with their constant feature. A flat list is one feature."""
    return np.column_stack([np.ones(len(features)), features])


def is_mistake(y: Any, scores: Any, bug: str = "") -> Any:
    """Say which rows are mistakes, by the course's rule or by one that learners use instead."""
    if bug == "zero is negative":
        return (scores > 0) != (y > 0)
    if bug == "zero is positive":
        return (scores >= 0) != (y > 0)
    return y * scores < 0 if bug == "zero is right" else y * scores <= 0


def pick(rng: Generator, *options: Any) -> Any:
    """Return one of the options, with its type unchanged."""
    return options[rng.integers(len(options))]


def count(rng: Generator, most: int, least: int = 1) -> int:
    """Return a whole number from `least` to `most`."""
    return int(rng.integers(least, max(least, most) + 1))


def few(rng: Generator, size: int, least: int = 1) -> int:
    """Return a number of features or classes: small as a rule, and now and then up to `size`."""
    return count(rng, size if rng.random() < 0.25 else 2 + size // 6, least)


def numbers(rng: Generator, *shape: int) -> np.ndarray:
    """Return whole numbers or fractions, of some type, and often so few that they tie.

    The fractions are in halves, quarters and so on, which floats hold exactly. Sums and products
    then come out the same in any order, so rounding never decides a tie.
    """
    step, reach, dtype = pick(
        rng,
        (1, 1, float),
        (1, 2, np.int64),
        (1, 3, float),
        (1, 9, np.int32),
        (1, 300, float),
        (1 / 2, 4, float),
        (1 / 4, 12, float),
        (1 / 64, 12, float),
        (1 / 1024, 12, float),
        (1 / 256, 999, float),
    )
    return (step * rng.integers(-reach, reach + 1, shape)).astype(dtype)


def labelled(rng: Generator, size: int, ones: bool = False) -> Case:
    """Return rows `X`, after a column of ones if asked, and labels `y` that a line may separate."""
    X = numbers(rng, count(rng, pick(rng, size, size, 3 * size) + 1), few(rng, size))
    scores = X @ rng.normal(size=X.shape[1])
    y = np.where(pick(rng, scores - scores.mean(), rng.normal(size=len(X))) > 0, 1, -1)
    return {"X": np.insert(X, 0, 1, axis=1) if ones else X, "y": y}


def words(rng: Generator, length: int) -> list[str]:
    """Return a list of strings, most of which occur several times."""
    chosen = rng.permutation(WORDS)[: few(rng, length, least=2)]
    return rng.choice(chosen, length).tolist()
