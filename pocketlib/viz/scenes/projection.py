"""A flat picture of data that has any number of features."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.abridging import rows_to_draw
from pocketlib._support.arrays import Data, Floats, Ints, Labels
from pocketlib.viz import geometry, style
from pocketlib.viz.plots.plane import Tints, class_names, draw_classes, draw_rings

MOST_IN_KEY = 20  # classes
Predictor = Callable[[Floats, int], Ints]


class Projection:
    """The `rows` that are drawn, their places on the page, and the `names` of the two axes.

    Past two features, the first axis runs straight across the boundary `w`, if there is one.
    """

    def __init__(self, features: Floats, names: list[str], w: Floats | None = None) -> None:
        n, d = features.shape
        self.features, self.rows, self.flat = features, rows_to_draw(n), d <= 2
        self.names, self._origin, self._directions = [*names, ""][:2], np.zeros(d), np.eye(2, d)
        notes = [f"{len(self.rows):,} of {n:,} rows"] if len(self.rows) < n else []
        if not self.flat:
            notes.insert(0, f"projection of {d} features")
            self._choose_axes(features[self.rows], w)
        self.note = ", ".join(notes)

    def place(self, features: Floats) -> Floats:
        """Return where rows of features fall on the page."""
        return (features - self._origin) @ self._directions.T

    def _choose_axes(self, drawn: Floats, w: Floats | None) -> None:
        self._origin = drawn.mean(axis=0)
        centred = drawn - self._origin
        if w is None or not w[1:].any():
            self.names = ["direction of most spread", "direction of next most spread"]
            self._directions = np.array(_most_spread(centred, 2))
            return
        length = np.linalg.norm(w[1:])
        normal = w[1:] / length
        [along] = _most_spread(centred - np.outer(centred @ normal, normal), 1)
        self.names = ["distance from the kept boundary", "direction of most spread along it"]
        self._directions = np.array([normal, along])
        self._origin -= (w[0] / length + self._origin @ normal) * normal


class Scatter:
    """The projected rows of each class, on axes that are framed and labelled for them.

    `y` numbers the `classes` from 0, or is -1 and +1. The frame also takes in the points `also`.
    """

    def __init__(
        self, ax: Axes, projection: Projection, y: Data, classes: list[str], also: Data = ()
    ) -> None:
        self.ax, self.projection, self.rows, self.y = ax, projection, projection.rows, y
        self.points = self.place(self.rows)
        draw_classes(ax, self.points, y[self.rows].clip(0), len(classes), classes[:MOST_IN_KEY])
        geometry.frame(ax, np.vstack([self.points, *also]))
        style.label(ax, projection.names[0], projection.names[1] or "class")
        style.note(ax, projection.note)
        if projection.features.shape[1] == 1:
            ax.set_yticks(range(len(classes)), classes, **style.as_typed())

    def place(self, rows: Ints) -> Floats:
        """Return where these rows are drawn. With one feature, each class gets its own shelf."""
        points = self.projection.place(self.projection.features[rows])
        if self.projection.features.shape[1] == 1:
            points[:, 1] = self.y[rows]
        return points


class RegionView(Scatter):
    """The rows with their mistakes ringed and, unless they are projected, each class's region.

    `predict` gives the number of each row's class at a step, or -1 for a tie.
    """

    def __init__(
        self, ax: Axes, projection: Projection, y: Ints, classes: Labels, predict: Predictor
    ) -> None:
        super().__init__(ax, projection, y, class_names(classes))
        self._predict, self.rings = predict, draw_rings(ax, len(self.rows))
        self._tints = Tints(ax, len(classes)) if projection.flat else None

    def show(self, step: int) -> None:
        X = self.projection.features[self.rows]
        self.rings.set_data(*self.points[self._predict(X, step) != self.y[self.rows]].T)
        if self._tints:
            self._tints.paint(self._predict(self._tints.grid[:, : X.shape[1]], step))


def _most_spread(centred: Floats, count: int) -> list[Floats]:
    directions = np.linalg.svd(centred, full_matrices=len(centred) < count)[2][:count]
    # The solver may return either sign; fixing it makes the picture repeatable.
    return [v * np.sign(v[np.abs(v).argmax()]) for v in directions]
