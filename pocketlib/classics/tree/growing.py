"""Grow a decision tree: ask the question that unmixes the classes most, and repeat on each answer.

A column of categories asks "which value?", and has a branch for each. A column of numbers asks
"is it above the threshold?", and has two. A question's gain is the impurity before it, less the
impurity after it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.compiling import compiled, inlined
from pocketlib.classics.tree.nodes import Node, TreeQuestion
from pocketlib.classics.tree.sorted_rows import SortedRows

TIE = 1e-12  # scores this close differ only by rounding, and the first of them wins


def grow(rows: SortedRows, options: TreeOptions, depth: int = 0) -> Node:
    """Return a leaf, or the best question and a tree for each of its answers."""
    if rows.is_pure or depth >= options.max_depth or rows.size < options.min_samples_split:
        return Node(rows.counts)  # a leaf, which predicts its commonest class
    question = best_question(rows, options)
    if question is None:
        return Node(rows.counts)
    branches = {}
    for answer, part in rows.split(question):
        branches[answer] = grow(part, options, depth + 1)
    return Node(rows.counts, question, branches)


def best_question(rows: SortedRows, options: TreeOptions) -> TreeQuestion | None:
    """Let each column offer its best question, and return the winner, if it gains enough."""
    gains, information, thresholds = score_columns(rows, options)
    scores = gain_ratios(gains, information) if options.ratio else gains
    column = first_highest(scores)
    if gains[column] * rows.share < options.min_impurity_decrease - TIE:
        return None
    return rows.question(column, thresholds[column])


@inlined
def impurity(counts: Ints, gini: bool = False) -> float:
    """Return the entropy in bits, or the Gini impurity, of a node with these class counts."""
    n, total = sum(counts), 0.0
    for count in counts:
        if count > 0:
            p = count / n
            total += p * (1 - p) if gini else -p * np.log2(p)
    return total


@inlined
def impurity_after(branches: Ints, gini: bool) -> float:
    """Return the mean impurity of branches with these class counts, weighted by their sizes."""
    n, total = 0, 0.0
    for counts in branches:
        n += sum(counts)
        total += sum(counts) * impurity(counts, gini)
    return total / n


@compiled
def best_threshold(values: Floats, labels: Ints, counts: Ints, gini: bool, least: int) -> float:
    """Try each cut of a sorted column with `least` rows on both sides, and return the best."""
    sides = np.stack((0 * counts, counts))  # the class counts below the cut, and above it
    best, lowest = np.inf, np.inf
    for i in range(len(values) - least):
        sides[0, labels[i]] += 1  # one row crosses the cut, so only two counts change
        sides[1, labels[i]] -= 1
        if i + 1 >= least and values[i] < values[i + 1]:
            after = impurity_after(sides, gini)
            if after < lowest - TIE:
                best, lowest = midpoint(values[i], values[i + 1]), after
    return best


def gain_ratios(gains: Floats, information: Floats) -> Floats:
    """Return C4.5's scores: gain over split information, for gains of at least the average."""
    possible = gains[gains > -np.inf]
    average = possible.sum() / max(len(possible), 1)
    return np.where(gains >= average - TIE, gains / information, -np.inf)


class TreeOptions(NamedTuple):
    """How questions are scored, and when growth stops. `TreeClassifier` describes the limits."""

    gini: bool  # Gini impurity in place of entropy
    ratio: bool  # gain ratio in place of gain
    max_depth: float  # infinite if there is no limit
    min_samples_split: int
    min_samples_leaf: int
    min_impurity_decrease: float


def score_columns(rows: SortedRows, options: TreeOptions) -> tuple[Floats, Floats, Floats]:
    """Return the gain, the split information and the threshold of each column's best question.

    A column that cannot divide the rows gains minus infinity. Categories have no threshold: NaN.
    """
    columns, labels, is_category, _ = rows.table
    return _score(columns, labels, is_category, rows.order, options.gini, options.min_samples_leaf)


# Compiled callers of `impurity` stay in its file, so that numba notices when it is edited.
@compiled
def _score(
    columns: Floats, labels: Ints, is_category: Data, order: Ints, gini: bool, least: int
) -> tuple[Floats, Floats, Floats]:
    d, counts = len(columns), np.bincount(labels[order[0]])
    gains, information, thresholds = np.full(d, -np.inf), np.full(d, 1.0), np.full(d, np.nan)
    before = impurity(counts, gini)
    for j in range(d):
        if columns[j, order[j, 0]] == columns[j, order[j, -1]]:  # the lowest is also the highest
            continue
        answers, classes = columns[j][order[j]], labels[order[j]]
        if not is_category[j]:
            thresholds[j] = best_threshold(answers, classes, counts, gini, least)
            answers = 1.0 * (answers > thresholds[j])
        branches = _count_branches(answers, classes, len(counts))
        sizes = branches.sum(axis=1)
        if len(sizes) > 1 and sizes.min() >= least:
            gains[j] = before - impurity_after(branches, gini)
            information[j] = impurity(sizes, False)
    return gains, information, thresholds


@compiled
def _count_branches(answers: Floats, labels: Ints, n_classes: int) -> Ints:
    """Return the class counts of each branch, given rows in the order of their answers."""
    branches = np.zeros((1 + (answers[:-1] != answers[1:]).sum(), n_classes), np.int64)
    branch = 0
    for i in range(len(answers)):
        branch += i > 0 and answers[i - 1] != answers[i]
        branches[branch, labels[i]] += 1
    return branches


@inlined
def midpoint(low: float, high: float) -> float:
    """Return the middle of two values, or the lower if they are so close that it rounds up."""
    middle = (low + high) / 2
    return middle if middle < high else low


def first_highest(scores: Floats) -> int:
    """Return the position of the highest score: the first of them, in a tie."""
    return int((scores >= scores.max() - TIE).argmax())
