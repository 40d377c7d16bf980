"""A tree as it grows, in nested nodes, and as it is kept, in flat arrays.

In the arrays, children come after their parent. So predicting, pruning, printing and pickling need
no recursion, however deep the tree is.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib._support.compiling import compiled


class TreeQuestion(NamedTuple):
    """What a node asks. The defaults stand for no question at all."""

    column: int = -1
    threshold: float = np.nan  # NaN for a column of categories
    gap: float = 0.0  # between the two training values on either side of the threshold


class Node(NamedTuple):
    """The rows of each class that reach a node and, unless it is a leaf, what it does with them."""

    counts: list[int]
    question: TreeQuestion = TreeQuestion()
    branches: Mapping[int, "Node"] = {}


class Tree(NamedTuple):
    """One entry for each node, level by level. The root is node 0."""

    parent: Ints
    depth: Ints
    answer: Ints  # to the parent's question: a category, or 1 for above the threshold and 0 if not
    counts: Ints  # the training rows of each class that reach the node
    majority: Ints  # the class that the node predicts; in a tie, the one that sorts first
    impurity: Floats
    feature: Ints  # the column that the node asks about; -1 at a leaf
    threshold: Floats  # values up to this go to the first child; NaN for categories
    gap: Floats  # between the two training values on either side of the threshold
    first_child: Ints
    n_children: Ints

    @classmethod
    def of(cls, root: Node, impurity: Callable[[Ints], float]) -> "Tree":
        """Number the nodes below `root`. `impurity` measures the class counts of one."""
        nodes, answers, depths = [root], [-1], [0]
        for number, node in enumerate(nodes):  # the list grows as it is read
            if node.branches:
                nodes += node.branches.values()
                answers += node.branches.keys()
                depths += [depths[number] + 1] * len(node.branches)
        tallies, questions, branches = zip(*nodes, strict=True)
        counts, n_children = np.array(tallies), np.array(list(map(len, branches)))
        feature, threshold, gap = map(np.array, zip(*questions, strict=True))
        return cls(
            parent=np.append(-1, np.repeat(np.arange(len(nodes)), n_children)),
            depth=np.array(depths),
            answer=np.array(answers),
            counts=counts,
            majority=counts.argmax(axis=1),
            impurity=np.array(list(map(impurity, counts))),
            feature=feature,
            threshold=threshold,
            gap=gap,
            first_child=np.where(feature < 0, 0, 1 + np.cumsum(n_children) - n_children),
            n_children=n_children,
        )

    @property
    def is_leaf(self) -> Data:
        return self.feature < 0

    @property
    def n_node_samples(self) -> Ints:
        return self.counts.sum(axis=1)

    @property
    def mistakes(self) -> Ints:
        """The training rows that each node would get wrong as a leaf."""
        return self.n_node_samples - self.counts.max(axis=1)

    @property
    def weighted_impurity(self) -> Floats:
        """Each node's impurity, times its share of the training rows."""
        return self.impurity * self.n_node_samples / self.counts[0].sum()

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def drop(self, values: Data) -> Floats:
        """Return each node's value less those of its children, and 0 at a leaf."""
        below = np.bincount(self.parent[1:], values[1:], len(values))
        return np.where(self.is_leaf, 0.0, values - below)

    def subtree_sums(self, values: Data) -> Floats:
        """Return each node's value plus those of all the nodes below it."""
        return _add_upwards(self.parent, values.astype(float))

    def cut(self, at: Data) -> "Tree":
        """Return a copy in which the nodes marked True are leaves."""
        kept = _survivors(self.parent, at)
        number, leaf = np.cumsum(kept) - 1, (at | self.is_leaf)[kept]
        tree = Tree._make(field[kept] for field in self)
        tree.parent[1:], tree.first_child[:] = number[tree.parent[1:]], number[tree.first_child]
        tree.feature[leaf], tree.first_child[leaf], tree.n_children[leaf] = -1, 0, 0
        return tree

    def apply(self, X: Floats) -> Ints:
        """Return the node where each row stops: a leaf, unless a category has no branch."""
        return _descend(self, X)


@compiled
def _descend(tree: Tree, X: Floats) -> Ints:
    nodes = np.empty(len(X), np.int64)
    for i in range(len(X)):
        node = 0
        while tree.feature[node] >= 0:
            value, first = X[i, tree.feature[node]], tree.first_child[node]
            if np.isnan(tree.threshold[node]):  # a category; siblings are in their answers' order
                siblings = tree.answer[first : first + tree.n_children[node]]
                place = np.searchsorted(siblings, value)
                if place == len(siblings) or siblings[place] != value:
                    break
                node = first + place
            else:
                node = first + (value > tree.threshold[node])
        nodes[i] = node
    return nodes


@compiled
def _add_upwards(parent: Ints, sums: Floats) -> Floats:
    for node in range(len(parent) - 1, 0, -1):
        sums[parent[node]] += sums[node]
    return sums


@compiled
def _survivors(parent: Ints, cut: Data) -> Data:
    kept = cut.copy()
    kept[0] = True
    for node in range(1, len(parent)):
        kept[node] = kept[parent[node]] and not cut[parent[node]]
    return kept
