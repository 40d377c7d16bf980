"""A query and the neighbours that vote on it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from pocketlib._support.arrays import Data, Floats
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe
from pocketlib.viz.plots.plane import class_names, data, read_points, regions


def query_point(query: Data, ax: Axes | None = None) -> Axes:
    """Mark a point whose class is wanted with a star."""
    [point], ax = read_points([query]), axes_or_new(ax)
    ax.plot(*point, "*", ms=16, color=style.INK, mec="white", mew=0.6, zorder=5, label="query")
    return describe(ax, f"A star marks the query {point.tolist()}.")


def neighbours(
    model: Any, X: Data, y: Data, query: Data, ax: Axes | None = None, tint: bool = False
) -> Axes:
    """Join a query to its neighbours, and outline everything as near as the last of them.

    `model` is a `KNNClassifier` fitted to `X` and `y`. `tint` adds its decision regions.
    """
    if not hasattr(model, "kneighbors"):
        raise ValueError(f"This needs a fitted pl.KNNClassifier, not a {type(model).__name__}.")
    asked, points = read_points([query]), read_points(X)
    [distances], [rows] = model.kneighbors(asked)
    if len(points) != model.n_samples_fit_:
        raise ValueError("X must be the rows that the model was fitted to.")
    ax = regions(model, X, y, ax) if tint else data(X, y, ax)
    names = class_names(model.classes_)
    outline = asked + distances[-1] * unit_ball(model.metric)
    ax.add_artist(Polygon(outline, fill=False, ec=style.GREY, ls="--"))
    for row in rows:
        ax.plot(*np.vstack([asked, points[row]]).T, color=style.INK, lw=0.9, zorder=1.5)
    style.legend(query_point(query, ax), **style.BESIDE)
    [shares] = model.predict_proba(asked)
    verdict = f"{names[shares.argmax()]} wins with {shares.max():.0%} of the vote"
    style.label(ax, title=f"{model.metric.title()}, k = {len(rows)}\n{verdict}")
    return describe(ax, f"Lines join it to its {len(rows)} nearest rows, and {verdict}.")


def unit_ball(metric: str) -> Floats:
    """Return points at distance 1 from the origin: a circle, or for Manhattan a diamond."""
    angles = np.linspace(0, 2 * np.pi, 4 if metric == "manhattan" else 180, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])
