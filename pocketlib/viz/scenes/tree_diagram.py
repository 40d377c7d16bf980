"""A tree as boxes and branches, at any step of its growth."""

import textwrap
from itertools import count
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from pocketlib.classics.tree.nodes import Tree
from pocketlib.classics.tree.rules import TreeWords
from pocketlib.viz import style

MOST_LEVELS = 5
LETTER_WIDTH = 0.6  # as a fraction of the font size


def lay_out(tree: Tree, most_tips: int) -> dict[int, float]:
    """Choose the first nodes that fit side by side, and return how far across each one goes."""
    opened, tips, nodes = {}, 1, [0]
    for node in nodes:  # the list grows as it is read
        children = tree.children(node)[: most_tips if node == 0 else None]
        if children and tips + len(children) - 1 <= most_tips and tree.depth[node] < MOST_LEVELS:
            opened[node], tips = children, tips + len(children) - 1
            nodes += children
    across: dict[int, float] = {}
    places = count()

    def place(node: int) -> float:
        below = [place(child) for child in opened.get(node, ())]
        across[node] = (below[0] + below[-1]) / 2 if below else next(places)
        return across[node]

    place(0)
    return dict(sorted(across.items()))


class TreeDiagram:
    """The top of a tree, on axes `inches` wide. A dashed box has more of the tree below it."""

    def __init__(self, ax: Axes, words: TreeWords, across: dict[int, float], inches: float) -> None:
        self._ax, self._words, self._across, tree = ax, words, across, words.tree
        self._tips, self._tints = max(across.values()) + 1, style.tints(len(words.classes))
        self._points_per_tip = 72 * inches / self._tips
        self._split_at = np.cumsum(~tree.is_leaf)  # the step at which a node gets its question
        ax.set(xlim=(-0.5, self._tips - 0.5), ylim=(tree.depth[max(across)] + 0.4, -0.4))
        ax.set_axis_off()
        [self._lines] = ax.plot([], [], color=style.GREY, lw=1)
        self._answers = {node: self._text(node, 0.42, pad=0.1) for node in across if node}
        self._boxes = {node: self._text(node, 0, pad=0.3) for node in across}
        for node, text in self._answers.items():
            self._write(text, node, [words.answer(node)], fc="white", ec="none")
        if len(across) < len(tree.parent):
            note = f"room for {len(across):,} of {len(tree.parent):,} nodes"
            ax.text(1, 1, note, transform=ax.transAxes, ha="right", size=8, color=style.GREY)

    def show(self, step: int) -> None:
        """Draw the tree as it was after this many splits."""
        tree, strokes = self._words.tree, []
        for node, box in self._boxes.items():
            parent = tree.parent[node]
            grown = node == 0 or self._split_at[parent] <= step
            box.set_visible(bool(grown))
            self._fill(box, node, asks=not tree.is_leaf[node] and self._split_at[node] <= step)
            if node:
                self._answers[node].set_visible(bool(grown))
            if node and grown:
                above, x, y = self._across[parent], self._across[node], tree.depth[node]
                strokes += [(above, y - 1), (above, y - 0.62), (x, y - 0.62), (x, y), (np.nan,) * 2]
        self._lines.set_data(*np.reshape(strokes, (-1, 2)).T)

    def _fill(self, box: Text, node: int, asks: bool) -> None:
        words, counts = self._words, self._words.tree.counts[node]
        if asks and words.tree.first_child[node] in self._across:
            lines = [f"{words.question(node)}?", f"{counts.sum():,} rows"]
            self._write(box, node, lines, fc="white", ec=style.INK, ls="-")
        else:
            lines = [words.classes[counts.argmax()], f"{counts.max():,} of {counts.sum():,}"]
            edge = {"ec": style.INK, "ls": "--"} if asks else {"ec": "none"}
            self._write(box, node, lines, fc=self._tints[counts.argmax()], **edge)

    def _text(self, node: int, lift: float, pad: float) -> Text:
        x, y = self._across[node], self._words.tree.depth[node] - lift
        look: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
        box = {"boxstyle": f"round,pad={pad}", "lw": 0.8}
        return self._ax.text(x, y, "", bbox=box, **look, **style.as_typed())

    def _write(self, text: Text, node: int, lines: list[str], **box: Any) -> None:
        """Make words fit between a node's neighbours: first by shrinking, then by wrapping."""
        depth, x = self._words.tree.depth, self._across[node]
        level = [at for other, at in self._across.items() if depth[other] == depth[node]]
        beside = [-1 - x, 2 * self._tips - 1 - x, *(at for at in level if at != x)]
        room = min(abs(x - at) for at in beside) * self._points_per_tip - 8
        size = float(np.clip(room / (LETTER_WIDTH * max(map(len, lines))), 7, 9))
        letters = max(4, round(room / (LETTER_WIDTH * size)))
        wrapped = [textwrap.fill(line, letters, max_lines=3, placeholder="…") for line in lines]
        text.set(text="\n".join(wrapped), size=size)
        text.get_bbox_patch().set(**box)  # type: ignore[union-attr]
