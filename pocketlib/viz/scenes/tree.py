"""The growth of a decision tree, one split at a time, as a scene."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from pocketlib._support.arrays import Floats
from pocketlib.classics.tree.nodes import Tree
from pocketlib.classics.tree.rules import TreeWords
from pocketlib.viz import geometry, style
from pocketlib.viz.figure import WIDEST
from pocketlib.viz.plots.plane import draw_classes
from pocketlib.viz.scenes.cursor import draw_curve
from pocketlib.viz.scenes.projection import MOST_IN_KEY
from pocketlib.viz.scenes.scene import Scene, View
from pocketlib.viz.scenes.tree_diagram import TreeDiagram, lay_out

MOST_TIPS = 6


class TreeScene(Scene):
    """The tree, beside the boxes that it cuts from the plane, or else beside its mistakes.

    A pruned tree shows only the splits that it kept.
    """

    key_step_name = "level"

    def __init__(self, model: Any) -> None:
        self._words = words = TreeWords(model)
        tree = words.tree
        self._splits = np.flatnonzero(~tree.is_leaf)
        self.last_step = len(self._splits)
        self._mistakes = _running(tree.mistakes[0], -tree.drop(tree.mistakes)[self._splits])
        self._leaves = _running(1, tree.n_children[self._splits] - 1)
        left, right = self.set_stage(2, size=(WIDEST, 4.5), width_ratios=(3, 2))
        self.key_steps = np.cumsum(np.bincount(tree.depth[self._splits])).tolist()
        beside: View
        if model.sample_ is None:
            beside = draw_curve(right, self._mistakes, "splits", "training mistakes")
            style.whole_ticks(right.yaxis)
        else:
            beside = BoxView(right, words, *model.sample_)
        self.views = [TreeDiagram(left, words, lay_out(tree, MOST_TIPS), inches=4.7), beside]
        self.add_key()
        self.alt = (
            f"A decision tree grows from one leaf to {self._leaves[-1]:,}, and its training "
            f"mistakes go from {self._mistakes[0]:,} to {self._mistakes[-1]:,}."
        )

    def caption(self, step: int) -> str:
        leaves = f"{self._leaves[step]:,} {'leaves' if step else 'leaf'}"
        return f"step {step:,}:  {leaves},  {self._mistakes[step]:,} wrong"

    def sentence(self, step: int) -> str:
        words, tree = self._words, self._words.tree
        if step == 0:
            return f"Step 0: no question yet, so the answer is always {words.verdict(0)}."
        node = self._splits[step - 1]
        children = tree.children(node)
        answers = "; ".join(f"{words.answer(c)} gives {words.verdict(c)}" for c in children[:4])
        gain = max(0, tree.drop(tree.weighted_impurity)[node] * tree.counts[0].sum())
        rows = tree.counts[node].sum()
        return (
            f"Step {step:,}: {rows:,} rows at depth {tree.depth[node]:,} are split by "
            f"{words.question(node)}, for a gain of {gain / rows:.3f}: "
            f"{answers}{'; …' if len(children) > 4 else '.'}"
        )


class BoxView:
    """Rows of two features, in the boxes that the tree has cut from the plane."""

    def __init__(self, ax: Axes, words: TreeWords, points: Floats, labels: Any) -> None:
        self._tree, n_classes = words.tree, len(words.classes)
        # A tree compares no distances, so the axes need not have equal units.
        draw_classes(ax, points, labels, n_classes, words.classes[:MOST_IN_KEY])
        self._corners = _boxes(words.tree, geometry.window(ax))
        self._tints = style.tints(n_classes)[words.tree.majority]
        self._cells = PolyCollection([], edgecolors=style.GREY, linewidths=0.6)
        ax.add_collection(self._cells, autolim=False)
        n = words.tree.counts[0].sum()
        note = f"{len(points):,} of {n:,} rows" if len(points) < n else None
        style.label(ax, words.features[0], words.features[1], note)

    def show(self, step: int) -> None:
        is_leaf = np.arange(len(self._corners)) <= 2 * step  # each split has added two nodes
        is_leaf[np.flatnonzero(~self._tree.is_leaf)[:step]] = False
        self._cells.set_verts(list(self._corners[is_leaf]))
        self._cells.set_facecolor(self._tints[is_leaf])


def _running(first: int, changes: Any) -> Any:
    return np.cumsum([first, *changes]).astype(int)


def _boxes(tree: Tree, window: Floats) -> Floats:
    """Return the four corners of the part of the window that each node receives."""
    corners = np.tile(window, (len(tree.parent), 1, 1))
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        j, (low, high) = tree.feature[node], tree.children(node)
        corners[low] = corners[high] = corners[node]
        sides = corners[node, :, j]
        cut = np.clip(tree.threshold[node], sides.min(), sides.max())
        corners[low, :, j], corners[high, :, j] = np.minimum(sides, cut), np.maximum(sides, cut)
    return corners
