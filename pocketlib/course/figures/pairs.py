"""Two features of a table at once, whether numbers or categories."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pocketlib._support.arrays import Data, Floats
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe

FEW_VALUES, MOST_POINTS = 12, 3000


def pair(X: pd.DataFrame, y: Data, across: Any, up: Any, ax: Axes | None = None) -> Axes:
    """Draw the rows by the columns `across` and `up`, shaken apart where one has few values."""
    ax, rng = axes_or_new(ax), np.random.default_rng(0)
    classes, codes = np.unique(np.asarray(y), return_inverse=True)
    xs, ys = _positions(X[across], ax.xaxis, rng), _positions(X[up], ax.yaxis, rng)
    look: dict[str, Any] = {"ms": 5 if len(X) < 500 else 4, "alpha": 0.75}
    # The classes are drawn in turns, so that the last does not bury the others.
    for rows in np.array_split(rng.permutation(len(X))[:MOST_POINTS], 10):
        for k, name in enumerate(classes):
            own = rows[codes[rows] == k]
            ax.plot(xs[own], ys[own], **style.class_style(k) | look, label=str(name))
    style.legend(ax, **style.BESIDE, ncols=1 + len(classes) // 16)
    title = f"{MOST_POINTS:,} of the {len(X):,} rows" if len(X) > MOST_POINTS else None
    style.label(ax, across, up, title)
    return describe(ax, f"The rows by {across} and {up}, with a marker for each class.")


def _positions(column: pd.Series, axis: Any, rng: np.random.Generator) -> Floats:
    if column.dtype.kind in "iuf" and column.nunique() > FEW_VALUES:
        axis.get_major_formatter().set_useOffset(False)  # dates are years: 2020.5, not 0.5
        return column.to_numpy(float)
    codes, values = pd.factorize(column, sort=True)
    names = [f"{v:g}" if isinstance(v, float) else style.wrapped(v, 24) for v in values]
    crowded = axis.axis_name == "x" and sum(map(len, names)) > 36
    axis.set_ticks(range(len(names)), names, rotation=90 * crowded, **style.as_typed())
    return codes + rng.uniform(-0.3, 0.3, len(codes))
