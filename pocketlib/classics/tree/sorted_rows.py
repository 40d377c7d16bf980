"""The training rows that reach a node, listed in the order of each column.

The columns are sorted once, at the root. A split shares the lists out among its branches without
disturbing their order, so no node has to sort again.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.progress import Progress
from pocketlib.classics.tree.nodes import TreeQuestion


class TrainingTable(NamedTuple):
    """What all the nodes of a growing tree share."""

    columns: Floats  # columns[j, i] is the value of row i in column j
    labels: Ints
    is_category: Data
    progress: Progress


class SortedRows:
    """Rows of the table, with `counts` of each class. `order[j]` lists them by column j."""

    def __init__(self, table: TrainingTable, order: Ints, counts: list[int], done: int = 0) -> None:
        self.table, self.order, self.counts, self.size = table, order, counts, sum(counts)
        self.is_pure, self.share = self.size in counts, self.size / len(table.labels)
        self._done = done  # the rows that are in leaves by the time that these have their turn

    @classmethod
    def of(cls, X: Floats, labels: Ints, is_category: Data) -> "SortedRows":
        """Return all the rows of `X`, as the root receives them."""
        progress = Progress("Growing", len(X), "rows in leaves")
        table = TrainingTable(X.T.copy(), labels, is_category, progress)
        return cls(table, table.columns.argsort(), np.bincount(labels).tolist())

    def question(self, column: int, threshold: float) -> TreeQuestion:
        """Return the question that cuts these rows at a threshold, or by their category."""
        if self.table.is_category[column]:
            return TreeQuestion(column)
        values = self.table.columns[column].take(self.order[column])
        above = values.searchsorted(threshold, "right")
        return TreeQuestion(column, threshold, values[above] - values[above - 1])

    def split(self, question: TreeQuestion) -> list[tuple[int, "SortedRows"]]:
        """Return each answer, with the rows that give it. This node's rows are used up."""
        table, j = self.table, question.column
        table.progress.reach(self._done)
        values = table.columns[j].take(self.order)
        answers = values.astype(int) if table.is_category[j] else values > question.threshold
        by_answer = np.take_along_axis(self.order, answers.argsort(kind="stable"), axis=1)
        del self.order  # or a deep tree would hold a copy at every level
        [lasts] = (answers[j, :-1] != answers[j, 1:]).nonzero()  # of each branch but the last
        parts = []
        for start, end in pairwise([0, *(lasts + 1).tolist(), self.size]):
            order = by_answer[:, start:end].copy()
            counts = np.bincount(table.labels[order[0]], minlength=len(self.counts)).tolist()
            part = SortedRows(table, order, counts, self._done + start)
            parts.append((int(answers[j, start]), part))
        return parts
