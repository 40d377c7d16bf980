"""Self-checks for lesson 15: why a line works on new rows."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Ints
from pocketlib.course.bank.common import cases, count, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def bias_and_variance(predictions: Ints, y: Ints, bug: str = "") -> tuple[float, float]:
    """Return the two parts of the mean test error, or commit the named `bug`."""
    mean = predictions.mean(axis=0)
    miss = (np.sign(mean) if bug == "vote" else mean) - y
    bias = np.mean(np.abs(miss) if bug == "not squared" else miss**2)
    centre = {"axis": predictions.mean(axis=1, keepdims=True), "label": y}.get(bug, mean)
    scatter = np.mean((predictions - centre) ** 2)
    variance = scatter * len(predictions) / (len(predictions) - 1) if bug == "sample" else scatter
    factor = {"no quarter": 1, "per cent": 25, "summed": len(y) / 4}.get(bug, 1 / 4)
    parts = float(factor * bias), float(factor * variance)
    return parts[::-1] if bug == "swapped" else parts


def _draw(rng: Generator, size: int) -> Case:
    sets, rows = (count(rng, pick(rng, size, 3 * size)) for _ in range(2))
    predictions = np.where(rng.random((sets, rows)) < rng.random(rows), 1, -1)
    return {"predictions": predictions, "y": rng.choice([-1, 1], rows)}


BUGS = {
    "no quarter": (
        "the factor of a quarter is missing",
        "What is the squared difference between a wrong prediction and its label?",
    ),
    "per cent": ("the results are in per cent", "This exercise asks for fractions."),
    "summed": ("a sum over the test rows, not a mean", "Should more test rows mean more error?"),
    "swapped": ("the variance comes before the bias", "Check the order that is asked for."),
    "vote": (
        "the mean prediction is rounded to a label",
        "If three of four lines say +1, their mean is 0.5. Keep it so.",
    ),
    "not squared": ("the bias is not squared", "Do your two parts add up to the error?"),
    "axis": (
        "the variance is taken across the test rows",
        "Hold one test row still. Which axis then runs over the training sets?",
    ),
    "label": (
        "the scatter is measured from the label",
        "That is the whole error. Lines that all give the same wrong answer have no variance.",
    ),
    "sample": (
        "the variance divides by one less than the number of sets",
        "pandas and `statistics.variance` do so. The parts add up only with a plain mean.",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "six-points": Value(
        32,
        why="That is 2 (1 + 5 + 10), half of the 64: six points are two for each weight.",
        hint="Here n is 6 and d is 2, so the sum has three terms.",
        slips=[
            Slip("every labelling was counted", 64, "Can a line make labels that alternate?"),
            Slip("the factor of 2 is missing", 16, "Negating w gives the opposite labelling."),
            Slip("the sum picks from n things, not n - 1", 44, "Try it on the square's 14."),
            Slip("the sum stops one term early", 12, "k runs from 0 to d, with both ends."),
            Slip("the sum has one term too many", 52, "d does not count the constant feature."),
            Slip("the labellings with all points alike are missing", 30, "A line may miss them."),
        ],
    ),
    "rows-to-choose": Value(
        1337,
        why="That is ln(800) / 0.005, rounded up. Twenty candidates need under twice the rows "
        "that one does.",
        hint="Set the union bound's right side to 0.05, and take logarithms.",
        slips=[
            Slip("the bound is for one classifier", 738, "The winner was chosen on these rows."),
            Slip("the factor of 2 in front is missing", 1199, "An error can be out either way."),
            Slip("it was rounded down", 1336, "Is the bound at most 0.05 with so many rows?"),
            Slip("the tolerance was not squared", 67, "Look at the exponent again."),
            Slip("the logarithm is to base 10", 581, "Which logarithm undoes a power of e?"),
        ],
    ),
    "bias-and-variance": Code(
        bias_and_variance,
        cases(
            {"predictions": np.array, "y": np.array},
            ([[1, 1], [-1, 1], [-1, 1]], [1, 1]),
            ([[1, -1, 1], [1, 1, 1], [1, -1, 1], [-1, -1, 1]], [1, -1, -1]),
            ([[1, -1, 1, -1], [1, -1, -1, -1]], [1, 1, -1, -1]),
        ),
        hint="Start from the mean of each column. The two parts must add up to the share wrong.",
        bugs=bugs_of(bias_and_variance, BUGS),
        generator=_draw,
    ),
    "vc-meaning": Choice(
        "c",
        {
            "a": "It is enough that some three points can be shattered. Put three in a row, and "
            "give the middle one its own label.",
            "b": "Lines make 14 of a square's labellings. To shatter it they would need all 16.",
            "c": "Some three points can be shattered, and no four can: lines make at most 14 of "
            "their 16 labellings.",
            "d": "Coin-tossed labels on a square are separable 14 times in 16. The guarantee needs "
            "many more rows than the VC dimension.",
        },
    ),
}
