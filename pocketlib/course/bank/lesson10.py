"""Self-checks for lesson 10: decision trees."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from math import log, log2
from statistics import multimode
from typing import Any

from numpy.random import Generator

from pocketlib.course.bank.common import LIBRARY, cases, count, few, pick, words
from pocketlib.exercises.coding import Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def _entropy(labels: list[str], logarithm: Callable[[float], float] = log2) -> float:
    return sum(n / len(labels) * logarithm(len(labels) / n) for n in Counter(labels).values())


def _gain(values: list[str], labels: list[str], bug: str = "") -> float:
    logarithm: Any = log if bug == "nats" else log2
    pairs = list(zip(values, labels, strict=True))
    branches = [[label for v, label in pairs if v == value] for value in dict.fromkeys(values)]
    shares = {"unweighted": [1 / len(branches)] * len(branches), "summed": [1.0] * len(branches)}
    weights = shares.get(bug, [len(branch) / len(labels) for branch in branches])
    after = sum(w * _entropy(b, logarithm) for w, b in zip(weights, branches, strict=True))
    gain = _entropy(labels, logarithm) - after
    return {"remainder": after, "sign": -gain}.get(bug, gain)


def _branch(rows: list[Any], labels: list[str], j: int, value: str) -> Case:
    """Return the rows that have this value in column `j`, and their labels."""
    here = [i for i, row in enumerate(rows) if row[j] == value]
    return {"rows": [rows[i] for i in here], "labels": [labels[i] for i in here]}


def _grow(rows: list[Any], labels: list[str], bug: str = "", inherited: Any = None) -> Any:
    columns = dict(enumerate(list(column) for column in zip(*rows, strict=True)))
    gains = {j: round(_gain(v, labels), 9) for j, v in columns.items() if len(set(v)) > 1}
    pure = len(set(labels)) == 1 and bug != "splits pure"
    if pure or not gains or (bug == "zero gain" and max(gains.values()) == 0):
        return labels[0] if bug == "first label" else Counter(labels).most_common(1)[0][0]
    scores = inherited or gains
    order = list(gains)[::-1] if bug == "last tie" else list(gains)
    j = (min if bug == "least" else max)(order, key=scores.__getitem__)
    inherited = scores if bug == "root gains" else None
    parts = {value: _branch(rows, labels, j, value) for value in columns[j]}
    return j, {value: _grow(**part, bug=bug, inherited=inherited) for value, part in parts.items()}


def _draw_gain(rng: Generator, size: int) -> Case:
    n = count(rng, 2 * size + 1)
    return {"values": words(rng, n), "labels": words(rng, n)}


def _close_contest(rng: Generator, labels: list[str]) -> list[list[str]]:
    """Return two columns whose gains differ by very little, the worse first, if any are found."""
    columns = rng.choice(["a", "b", "c"], (24, len(labels))).tolist()
    by_gain = {round(_gain(column, labels), 6): column for column in columns}
    closest = min(pairwise(sorted(by_gain)), key=lambda pair: pair[1] - pair[0], default=())
    return [by_gain[gain] for gain in closest]


def _draw_table(rng: Generator, size: int) -> Case:
    n = count(rng, pick(rng, size, size, 2 * size) + 1)
    columns = [words(rng, n) for _ in range(few(rng, size))]
    labels = words(rng, n)
    if n > 10 and rng.random() < 0.5:
        columns = _close_contest(rng, labels) or columns
    if rng.random() < 0.2:  # a tie that no rounding can split
        columns.append(columns[rng.integers(len(columns))])
    rows = list(zip(*columns, strict=True))
    for row in dict.fromkeys(rows):  # the exercise promises that a leaf has one commonest label
        votes = multimode(label for r, label in zip(rows, labels, strict=True) if r == row)
        if len(votes) > 1:
            rows.append(row)
            labels.append(votes[-1])
    return {"rows": [list(row) for row in rows], "labels": labels}


def _is_exact(values: list[str], labels: list[str]) -> bool:
    """Say whether every count is a power of two, so that the gain has no rounding error."""
    tallies = map(Counter, (values, labels, zip(values, labels, strict=True)))
    return all(n.bit_count() == 1 for tally in tallies for n in [len(labels), *tally.values()])


def _best_columns(rows: list[Any], labels: list[str]) -> list[int]:
    """List the columns of highest gain, less those that lose the tie in any arithmetic."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    gains = {j: _gain(values, labels) for j, values in enumerate(columns) if len(set(values)) > 1}
    tied = [j for j in gains if gains[j] > max(gains.values()) - 1e-9]
    exact = [j for j in tied if _is_exact(columns[j], labels)]
    return [j for j in tied if j not in exact[1:] and columns[j] not in columns[:j]]


def _is_tree(case: Case, tree: Any) -> bool:
    """Say whether the rules can give this tree, where rounding may split a tie either way."""
    rows, labels = case["rows"], case["labels"]
    if len(set(labels)) == 1 or not (best := _best_columns(rows, labels)):
        return isinstance(tree, str) and tree in multimode(labels)
    j, branches = tree
    if j not in best or set(branches) != {row[j] for row in rows}:
        return False
    return all(_is_tree(_branch(rows, labels, j, value), sub) for value, sub in branches.items())


_WEIGH = "A branch with more rows should count for more. By how much?"
_BITS = "Which base of logarithm gives a fair coin an entropy of exactly 1?"
_DROP = "That is the entropy that is left. The gain is how much of it has gone."
GAIN_BUGS = {
    "unweighted": ("the branches are averaged without weights", _WEIGH),
    "summed": ("the branches are added without weights", _WEIGH),
    "nats": ("natural logarithms", _BITS),
    "remainder": ("the entropy left, not the gain", _DROP),
    "sign": ("the sign is reversed", "The logarithm of a share is never positive."),
}
GROW_BUGS = {
    "zero gain": ("stopping at zero gain", "What does the first question gain on XOR?"),
    "splits pure": ("splitting a pure node", "When is there nothing left to ask?"),
    "first label": (
        "a mixed leaf takes its first label",
        "Equal rows can disagree. Which answer gets the fewest of them wrong?",
    ),
    "least": ("choosing the smallest gain", "Gain is the impurity that is removed."),
    "last tie": ("ties go to the last column", "When may a later column take over?"),
    "root gains": (
        "gains computed once, on all the rows",
        "Which rows should judge the question at a node below the root?",
    ),
}

EXERCISES: dict[str, Code | Value | Choice] = {
    "gain-by-hand": Value(
        1 - 5 / 8 * _entropy(list("ynnnn")),
        why="The node has 1 bit, and its branches keep 3/8 × 0 + 5/8 × 0.722 = 0.451 bits.",
        hint="Find three entropies: the node's, and one for each branch. Keep three decimals.",
        slips=[
            Slip("the branches are averaged without weights", 0.639, _WEIGH),
            Slip("the branches are added without weights", 0.278, _WEIGH),
            Slip("the entropy left, not the gain", 0.451, _DROP),
            Slip("natural logarithms", 0.380, _BITS),
            Slip("Gini impurity", 0.3, "This exercise asks for entropy, in bits."),
        ],
        decimals=3,
        unit="bits",
    ),
    "information-gain": Code(
        _gain,
        cases(
            {"values": list, "labels": list},
            ("ab", "ny"),
            ("aab", "nyy"),
            ("aaa", "nyy"),
            ("abcab", "nyyyy"),
            ("abbabbb", "pqrrqpq"),
        ),
        hint="Test your entropy alone: 0 for one class, 1 for two equal ones, and never log2(0).",
        bugs=bugs_of(_gain, GAIN_BUGS),
        generator=_draw_gain,
        forbidden=LIBRARY,
    ),
    "grow-a-tree": Code(
        _grow,
        cases(
            {"rows": lambda rows: [list(row) for row in rows.split()], "labels": list},
            ("a b", "yy"),
            ("a b", "ny"),
            ("a a a", "nyy"),
            ("ap aq bq", "nyy"),
            ("ap aq bp bq", "nyyn"),
            ("ap ap ap bp cq", "nyynm"),
            ("apu aqv bpu bpv bpv bqu bqv cqv cqv", "nnynnynyy"),
            ("apu aqu apv aqv bpu bpu bqv bqv", "yynnmmkk"),
            ("apu apv aqu aqv bpu bpv bpv cqu cqv cqu", "ynynnnnyyy"),
            (" ".join(f"{v}p {v}q" for v in "abcdefghijkl"), "ny" * 7 + "yn" * 5),  # a wide node
        ),
        hint="Deal with the two kinds of leaf first. Then give each branch only its own rows.",
        bugs=bugs_of(_grow, GROW_BUGS),
        generator=_draw_table,
        accepts=_is_tree,
        forbidden=LIBRARY,
    ),
    "tree-families": Choice(
        "c",
        {
            "a": "Textbooks list them in that order, but CART's book (1984) is older than C4.5 "
            "(1993), and its authors did not build on ID3.",
            "b": "ID3 did not come from CART either. It grew from work on concept learning.",
            "c": "C4.5 is Quinlan's successor to his own ID3. CART was developed separately, by "
            "statisticians, and arrived at the same greedy recipe.",
            "d": "They differ in more than the score: CART always splits in two and prunes by "
            "cost-complexity, and ID3 does neither.",
        },
    ),
}
