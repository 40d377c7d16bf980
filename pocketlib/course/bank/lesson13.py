"""Self-checks for lesson 13: comparing classifiers."""

from statistics import multimode

from numpy.random import Generator

from pocketlib.course.bank.common import cases, count, few, words
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def _baseline(labels: list[str], folds: list[int], bug: str = "") -> float:
    pairs, mistakes, rates = list(zip(labels, folds, strict=True)), 0, []
    for fold in set(folds):
        held_out = [label for label, f in pairs if f == fold]
        training = [label for label, f in pairs if f != fold]
        seen = {"all rows": labels, "held out": held_out}.get(bug, training)
        guess = max(sorted(set(seen)), key=seen.count)
        wrong = len(held_out) - held_out.count(guess)
        mistakes += wrong
        rates.append(wrong / len(held_out))
    error = mistakes / len(labels)
    slips = {"mean of rates": sum(rates) / len(rates), "accuracy": 1 - error, "count": mistakes}
    return slips.get(bug, error)


def _draw(rng: Generator, size: int) -> Case:
    while True:  # until no guess is a tie, as the exercise promises
        k = few(rng, size, least=2)
        folds = rng.permutation([*range(k), *rng.integers(k, size=count(rng, 2 * size))]).tolist()
        labels = words(rng, len(folds))
        pairs = list(zip(labels, folds, strict=True))
        if all(len(multimode(c for c, f in pairs if f != fold)) == 1 for fold in range(k)):
            return {"labels": labels, "folds": folds}


_BASELINE_BUGS = {
    "all rows": (
        "the held-out rows help to choose the guess",
        "Even a baseline is a model. Which rows may it learn from?",
    ),
    "held out": (
        "the guess comes from the held-out fold",
        "The rows that judge a guess must not be the rows that chose it.",
    ),
    "mean of rates": (
        "the folds' error rates are averaged",
        "The folds differ in size here. Should a row in a small fold count for more?",
    ),
    "accuracy": ("accuracy in place of error", "Count the rows that are wrong."),
    "count": ("a count in place of a fraction", "An error rate lies between 0 and 1."),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "error-bar": Value(
        3.0,
        why="√(0.1 × 0.9 / 100) = 0.03. A lead of one point is a single row.",
        hint="Put the error, as a fraction, and the number of rows into the lesson's formula.",
        slips=[
            Slip("a fraction, not percentage points", 0.03, "Multiply by 100."),
            Slip("no square root", 0.09, "That is the variance."),
            Slip("the rows are not counted", 30.0, "That is the spread of a single row's outcome."),
            Slip("the repeats are counted as new rows", 0.95, "How many different rows are there?"),
        ],
        unit="%",
    ),
    "baseline-error": Code(
        _baseline,
        cases(
            {"labels": list, "folds": lambda digits: list(map(int, digits))},
            ("aa", "01"),
            ("aaab", "0001"),
            ("aaabb", "00011"),
            ("aaaaaab", "0011222"),
            ("abbaaab", "0001112"),
            ("aaaabbcbbbc", "00001112222"),
        ),
        hint="For each fold: choose a guess from the other folds, then count its mistakes here.",
        bugs=bugs_of(_baseline, _BASELINE_BUGS),
        generator=_draw,
    ),
    "best-of-many": Choice(
        "b",
        {
            "a": "Each score alone is held out, but you chose the winner by those scores. The "
            "lowest of 200 noisy numbers is partly lucky.",
            "b": "Choosing is a kind of training, so it needs rows of its own to be judged on.",
            "c": "Training error is more optimistic still: a full tree scores 0 on noise.",
            "d": "New folds reuse the same rows, and so share most of the winner's luck.",
        },
    ),
    "pocket-or-not": Choice(
        "d",
        {
            "a": "The budget only helps the pocket to find a better line, and no line is good.",
            "b": "Logistic regression draws a line too, so it fails in the same way.",
            "c": "The pocket standardises already, and a rescaled line is still a line.",
            "d": "The error is high even on the training rows, while k-NN shows that there is a "
            "pattern. A line is the wrong shape, so change the features or the model.",
        },
    ),
}
