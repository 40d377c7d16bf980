"""Three ways to look at a step of logistic regression: on the data, on the hill and as a curve."""

from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit, logit

from pocketlib._support.arrays import Floats, Ints, Labels
from pocketlib.classics.logistic.climbing import newton_to_top
from pocketlib.classics.logistic.estimator import LogisticClassifier
from pocketlib.classics.logistic.hill import Hill
from pocketlib.viz import geometry, style
from pocketlib.viz.plots.plane import Boundary, class_names, draw_classes, draw_rings
from pocketlib.viz.scenes.cursor import draw_curve
from pocketlib.viz.scenes.projection import Projection, RegionView, Scatter
from pocketlib.viz.scenes.scene import View
from pocketlib.viz.scenes.walk_views import LANDSCAPE

DASHED: dict[str, Any] = {"color": style.GREY, "ls": "--", "label": "p = 0.1, 0.9"}


def draw_rows(ax: Axes, model: LogisticClassifier) -> View:
    """Draw the rows that the model kept, under the model as it was at each step."""
    climb, classes = model.history_, model.classes_
    X, weights = climb.X, climb.weights
    names = model.columns_.feature_names(X.shape[1])
    projection = Projection(X, names, weights[-1] if len(classes) == 2 else None)
    view: View
    if weights[0].shape == (2,):
        view = CurveView(ax, X[:, 0], climb.codes, classes, names[0], weights)
    elif weights[0].shape == (3,):
        view = LinesView(ax, projection, climb.codes, classes, weights)
    else:
        view = RegionView(ax, projection, climb.codes, classes, partial(_predicted, weights))
    if len(X) < climb.n_rows:
        sample = f"{len(X):,} of {climb.n_rows:,} rows"
        style.note(ax, ", ".join(filter(None, [projection.note, sample])))
    return view


class CurveView:
    """One feature: the rows at heights 0 and 1, and the probability curve that joins them."""

    def __init__(
        self, ax: Axes, x: Floats, codes: Ints, classes: Labels, feature: str, weights: Floats
    ) -> None:
        names = class_names(classes)
        # Steps of the golden ratio spread out equal rows, the same way every time.
        offsets = 0.1 * (0.618 * np.arange(len(x)) % 1)
        heights = np.where(codes, 1.03 + offsets, -0.03 - offsets)
        draw_classes(ax, np.c_[x, heights], codes, 2, names)
        ax.set(xlim=ax.get_xlim(), ylim=(-0.17, 1.17), yticks=[0, 0.5, 1])
        ax.grid(axis="y", color=style.PALE)
        style.label(ax, feature, f"probability of {names[1]}")
        self._x, self._weights = np.linspace(*ax.get_xlim(), 200), weights
        [self._curve] = ax.plot([], [], color=style.INK, lw=2)

    def show(self, step: int) -> None:
        b, w1 = self._weights[step]
        self._curve.set_data(self._x, expit(b + w1 * self._x))


class LinesView(Scatter):
    """Two features and two classes: the mistakes, and the lines of three probabilities."""

    def __init__(
        self, ax: Axes, projection: Projection, codes: Ints, classes: Labels, weights: Floats
    ) -> None:
        super().__init__(ax, projection, codes, class_names(classes))
        self._lines = {0.5: Boundary(ax, label="p = 0.5")}
        for p in (0.1, 0.9):
            self._lines[p] = Boundary(ax, False, False, **DASHED)
        self._weights, self._rings = weights, draw_rings(ax, len(self.rows))

    def show(self, step: int) -> None:
        for p, line in self._lines.items():
            line.move(self._weights[step] - [logit(p), 0, 0])
        wrong = _predicted(self._weights, self.points, step) != self.y[self.rows]
        self._rings.set_data(*self.points[wrong].T)


class HillView:
    """The path of two weights. If they are the only two, it is drawn on the hill's contours."""

    def __init__(self, ax: Axes, model: LogisticClassifier) -> None:
        climb = model.history_
        weights = climb.weights.reshape(len(climb.weights), -1)
        shown = [0, 1] if climb.X.shape[1] == 1 else [1, 2]
        self._path = weights[:, shown]
        free = model.coef_.size + model.fit_intercept * len(model.coef_)
        whole_hill = free == 2 and len(climb.X) == climb.n_rows
        top = _top(climb.hill)[:, shown] if whole_hill else geometry.NOTHING
        geometry.frame(ax, np.vstack([self._path, top]), padding=0.3)
        style.label(ax, *[("b", "w1", "w2")[j] for j in shown])
        if whole_hill:
            _draw_contours(ax, climb.hill, shown)
        elif free > 2:
            style.note(ax, f"2 of the {free} weights")
        ax.plot(*self._path[0], "+", color=style.INK, ms=9)
        [self._trail] = ax.plot([], [], ".-", color=style.INK, lw=0.9, ms=4)
        [self._here] = ax.plot([], [], "o", color=style.CRIMSON, ms=7, mec="white")

    def show(self, step: int) -> None:
        self._trail.set_data(*self._path[: step + 1 : 1 + step // 2000].T)
        self._here.set_data(*self._path[[step]].T)


def draw_likelihood(ax: Axes, model: LogisticClassifier) -> View:
    """Draw the log-likelihood of the training rows, step by step."""
    steps = "passes" if model.solver == "stochastic" else "steps"
    return draw_curve(ax, model.history_.log_likelihood, steps, "log-likelihood")


@np.errstate(all="ignore")
def _top(hill: Hill) -> Floats:
    """Return the highest point as a table of one line, or of none if the hill has no top."""
    *_, top = islice(newton_to_top(hill, hill.zeros(), 1e-6), 100)
    return top[None][: int(hill.height(top) < np.log(0.5))]


def _draw_contours(ax: Axes, hill: Hill, shown: list[int]) -> None:
    sides = [np.linspace(*limits, 36) for limits in (ax.get_xlim(), ax.get_ylim())]
    grid = np.stack(np.meshgrid(*sides), axis=-1)
    vectors = np.zeros((36 * 36, hill.X.shape[1]))
    vectors[:, shown] = grid.reshape(-1, 2)
    heights = np.reshape([hill.height(w) for w in vectors], (36, 36))
    # The root of the depth spaces the contours of a round hill evenly.
    depth = np.sqrt(heights.max() - heights)
    ax.contourf(grid[..., 0], grid[..., 1], depth, 10, cmap=LANDSCAPE, zorder=style.BACKDROP)
    style.note(ax, "paler: higher on the hill")


def _predicted(weights: Floats, X: Floats, step: int) -> Ints:
    w = weights[step]
    scores = w[..., 0] + X @ w[..., 1:].T
    return (scores > 0).astype(int) if w.ndim == 1 else scores.argmax(axis=-1)
