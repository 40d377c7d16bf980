"""Self-checks for lesson 11: naive Bayes."""

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import LIBRARY, cases, count, pick
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def word_probabilities(counts: Ints, alpha: float, bug: str = "") -> Floats:
    """Return the smoothed share of each word in these mails, with one `bug` if named."""
    alpha = {"none": 0, "one": 1}.get(bug, alpha)
    totals = (counts > 0 if bug == "mails" else counts).sum(axis=0)
    if bug == "zeros only":
        smoothed = np.where(totals > 0, totals, alpha)
        return smoothed / smoothed.sum()
    alpha *= len(counts) if bug == "every cell" else 1
    additions = {"top only": 0, "once": 1, "twice": 2}.get(bug, len(totals))
    return (totals + alpha) / (totals.sum() + additions * alpha)


def log_odds(X: Ints, y: Ints, x: Ints, bug: str = "") -> float:
    """Return ln P(spam | x) / P(ham | x) by the Bernoulli model, with one `bug` if named."""
    extra, room = {"none": (0, 0), "once": (1, 1), "each word": (1, len(x))}.get(bug, (1, 2))
    scores = []
    for rows in (X[y == -1], X[y == 1]):
        p = (rows.sum(axis=0) + extra) / (len(X if bug == "all rows" else rows) + room)
        terms = np.where(x == 1, p, 1 if bug == "present only" else 1 - p)
        prior = 1 if bug == "no prior" else len(rows) / len(X)
        scores.append(np.log(prior) + np.log(terms).sum())
    total = float(scores[1] - scores[0])
    return {"reversed": -total, "odds": np.exp(total)}.get(bug, total)


def _draw_counts(rng: Generator, size: int) -> Case:
    counts = rng.poisson(pick(rng, 0.2, 1, 3, 200), (count(rng, size), count(rng, size + 1)))
    alpha = pick(rng, 1, 2, 10, 1.0, 0.5, 2.5, 0.1, 0.001)
    return {"counts": counts.astype(pick(rng, int, int, np.int32)), "alpha": alpha}


def _draw_mails(rng: Generator, size: int) -> Case:
    y = rng.permutation([1, -1, *rng.choice([1, -1], count(rng, size, least=0))])
    chances = rng.random(count(rng, pick(rng, 3, size, 3 * size)))
    mails = (rng.random((len(y) + 1, len(chances))) < chances).astype(pick(rng, int, np.int32))
    return {"X": mails[1:], "y": y, "x": mails[0]}


# No count is 0, so that an unsmoothed answer gives a number however it takes its logarithms.
ONE_WORD = [[1], [1], [0], [1], [0]], [1, 1, 1, -1, -1]
THREE_WORDS = (
    [[1, 0, 1], [1, 1, 0], [0, 0, 0], [1, 1, 0], [0, 1, 0], [0, 1, 1], [0, 0, 0]],
    [1, 1, 1, -1, -1, -1, -1],
)

WORD_BUGS = {
    "none": ("no smoothing", "One word gets probability 0. What would it do to a product?"),
    "top only": ("smoothing the counts but not the total", "Add up your probabilities."),
    "once": ("alpha added to the total only once", "How many counts have grown by alpha?"),
    "twice": ("the total of the Bernoulli model", "A draw from the bag has how many outcomes?"),
    "one": ("1 in place of alpha", "Is your second argument used everywhere that it should be?"),
    "zeros only": ("smoothing only the zeros", "Should a word seen once tie with one never seen?"),
    "every cell": ("alpha added in every mail", "Should smoothing grow with the number of mails?"),
    "mails": ("counting mails, not words", "A word that occurs twice in a mail is two draws."),
}
MAIL_BUGS = {
    "none": ("no smoothing", "What would your function do with a word that no ham contains?"),
    "once": (
        "smoothing only one of the two outcomes",
        "If one imagined mail has the word and one lacks it, how many mails are added?",
    ),
    "each word": (
        "the total of the multinomial model",
        "Here each word has its own two outcomes, however many other words there are.",
    ),
    "present only": ("ignoring the absent words", "Is it news that a mail does not say meeting?"),
    "no prior": ("no prior", "Before you read a word, are the two classes equally likely?"),
    "all rows": ("dividing by all the mails", "P(word | spam) is a share of which mails?"),
    "reversed": ("the log-odds of ham", "Which sign should a mail that looks like spam get?"),
    "odds": ("the odds, not their logarithm", "Even odds should give 0."),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "two-words": Value(
        0.75,
        "The odds are 1/4 before, times 6 for free, times 2 for no meeting: 3 to 1.",
        "For each class, multiply its prior by the chances of free and of no meeting.",
        [
            Slip("ignoring the absent word", 0.6, "A mail without meeting is evidence too."),
            Slip("no prior", 12 / 13, "Only a fifth of the mail is spam to begin with."),
            Slip("not dividing by P(x)", 0.108, "That is P(spam and x). Ham can make x too."),
            Slip("P(x | spam) for P(spam | x)", 0.54, "Bayes' rule turns one into the other."),
            Slip("treating meeting as present", 3 / 14, "The mail lacks that word."),
            Slip("the odds, not the probability", 3, "A probability is at most 1."),
            Slip("the probability of ham", 0.25, "The question is about spam."),
        ],
        decimals=2,
    ),
    "word-probabilities": Code(
        word_probabilities,
        [
            {"counts": np.array([[2, 1, 0]]), "alpha": 1},
            {"counts": np.array([[1, 0, 2], [3, 0, 1]]), "alpha": 1},
            {"counts": np.array([[0, 4, 1, 0], [2, 1, 0, 0], [0, 0, 5, 0]]), "alpha": 0.5},
        ],
        "Total each word over the mails first. Your result should add up to 1.",
        bugs_of(word_probabilities, WORD_BUGS),
        generator=_draw_counts,
        forbidden=LIBRARY,
    ),
    "spam-log-odds": Code(
        log_odds,
        cases(
            {"X": np.array, "y": np.array, "x": np.array},
            (*ONE_WORD, [1]),
            (*ONE_WORD, [0]),
            (*THREE_WORDS, [1, 0, 1]),
            (*THREE_WORDS, [0, 1, 0]),
        ),
        "Print each class's prior and smoothed word probabilities, and check them by hand.",
        bugs_of(log_odds, MAIL_BUGS),
        generator=_draw_mails,
        forbidden=LIBRARY,
    ),
    "naive-assumption": Choice(
        "d",
        {
            "a": "Over all mail they can go together strongly, because both point to spam. The "
            "model expects that.",
            "b": "A word that is independent of the class would be no evidence at all.",
            "c": "Each word has its own probabilities, and so its own weight.",
            "d": "The independence is conditional: it is assumed only within each class.",
        },
    ),
}
