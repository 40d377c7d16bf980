"""A query that asks more and more neighbours, beside the result of their vote."""

from typing import Any

import numpy as np

from pocketlib._support.arrays import Data
from pocketlib.classics.neighbors.estimator import KNNClassifier
from pocketlib.course.figures.neighbors import query_point, unit_ball
from pocketlib.viz import style
from pocketlib.viz.plots.plane import class_names, data, read_points
from pocketlib.viz.scenes.cursor import Cursor
from pocketlib.viz.scenes.scene import Scene


class VoteScene(Scene):
    """Step 0 asks the nearest row, and each later step asks one more, until all have voted."""

    def __init__(self, X: Data, y: Data, query: Data) -> None:
        left, right = self.set_stage(2)
        data(X, y, left).legend().remove()  # the classes go in the key below
        points, self._query = read_points(X), read_points([query])
        ks = range(1, len(points) + 1)
        models = [KNNClassifier(k).fit(points, y) for k in ks]
        [self._distances], [rows] = models[-1].kneighbors(self._query)
        self._nearest_first, self.last_step = points[rows], len(points) - 1
        self.shares = np.vstack([model.predict_proba(self._query) for model in models])
        self._winners = [model.predict(self._query)[0] for model in models]
        classes = models[0].classes_
        self._names = dict(zip(classes, class_names(classes), strict=True))
        self.alt = f"A circle widens round the query until all {len(points)} rows have voted."

        for c, shares in enumerate(self.shares.T):
            right.plot(ks, shares, **style.class_style(c) | {"ls": "-", "ms": 6, "markevery": 4})
        right.set(xlim=(0, len(points) + 1), ylim=(-0.05, 1.05))
        style.label(right, "k", "share of the vote")
        query_point(query, left)
        ring: dict[str, Any] = {"ms": 11, "mfc": "none", "mec": style.INK, "mew": 0.8}
        [self._circle] = left.plot([], [], color=style.GREY, ls="--")
        [self._voters] = left.plot([], [], "o", **ring, label="neighbour")
        self._cursor = Cursor(right)
        self.add_key()

    def move(self, step: int) -> None:
        outline = self._query + self._distances[step] * unit_ball("euclidean")
        self._circle.set_data(*outline.T)
        self._voters.set_data(*self._nearest_first[: step + 1].T)
        self._cursor.show(step + 1)

    def caption(self, step: int) -> str:
        winner, share = self._names[self._winners[step]], self.shares[step].max()
        return f"k = {step + 1}: {winner} wins with {share:.0%} of the vote"
