"""Stills of logistic regression, drawn by the same code as its animation."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.arrays import Data
from pocketlib._support.columns import Columns
from pocketlib._support.features import as_matrix, require_finite
from pocketlib._support.labels import as_signs
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe
from pocketlib.viz.scenes.logistic import view_of
from pocketlib.viz.scenes.logistic_views import CurveView
from pocketlib.viz.scenes.scene import step_number


def logistic_curve(weights: Data, X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """Draw the probability σ(b + w1·x) over one feature, between the rows of the two classes."""
    x, w = as_matrix(X), np.asarray(weights, dtype=float)
    require_finite(X, x)
    if x.shape[1] != 1 or w.shape != (2,) or not np.isfinite(w).all():
        raise ValueError("A logistic curve needs one feature, and the finite weights [b, w1].")
    (classes, signs), ax = as_signs(y, len(x)), axes_or_new(ax)
    [feature] = Columns.of(X).feature_names(1)
    CurveView(ax, x[:, 0], (signs > 0).astype(int), classes, feature, w[None]).show(0)
    style.legend(ax, style.labelled(ax)[::-1], loc="center left", bbox_to_anchor=(0, 0.68))
    return describe(ax, f"The logistic curve with weights {w.round(3).tolist()}, and the rows.")


def climb(model: Any, view: str = "weights", at: int = -1, ax: Axes | None = None) -> Axes:
    """Draw a `LogisticClassifier` at a step. The `view` is "weights", "data" or "likelihood"."""
    ax = axes_or_new(ax)
    drawn = view_of(model, view, ax)
    at = step_number(model.n_iter_, at)
    drawn.show(at)
    ax.title.set_color(style.INK)  # the caller's own title may replace the grey note
    return describe(ax, f"Logistic regression after {at:,} steps, shown by its {view}.")
