"""Points, lines and decision regions in the plane of two features."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from pocketlib._support.arrays import Data, Floats, Ints, Labels
from pocketlib._support.columns import Columns
from pocketlib._support.features import as_matrix, require_finite
from pocketlib._support.frames import as_table, is_table, require_same_order
from pocketlib._support.labels import refuse_missing_labels, require_one_label_per_row
from pocketlib.viz import geometry, style
from pocketlib.viz.figure import axes_or_new, describe

GRID = 240  # cells along each side, whatever the units of the features
MOST_TICKS = 16


def data(X: Data, y: Data = None, ax: Axes | None = None, legend: bool = True) -> Axes:
    """Draw rows of two features as points, with a marker and a colour for each class.

    A DataFrame's column of categories or words gets one place on its axis for each value.
    """
    X = as_table(X)
    require_same_order(X, y)
    levels = _levels(X)
    points = read_points(_numbered(X, levels))
    labels = np.zeros(len(points)) if y is None else np.ravel(y)
    require_one_label_per_row(labels, len(points))
    refuse_missing_labels(labels)
    ax, names = axes_or_new(ax), Columns.of(X).names or ("x1", "x2")
    classes, codes = np.unique(labels, return_inverse=True)
    key = class_names(classes) if legend and y is not None else []
    marks = draw_classes(ax, points, codes, len(classes), key)
    if y is None:
        marks[0].set(marker="o", color=style.GREY)
    geometry.frame(ax, points)
    for column, values in levels.items():
        _name_levels(ax, column, values)
    style.label(ax, *names)
    if key:
        style.legend(ax)
    kinds = "" if y is None else f" in {len(classes)} classes"
    return describe(ax, f"{len(points)} points{kinds}, by {names[0]} and {names[1]}.")


def line(
    weights: Data, ax: Axes | None = None, normal: bool = True, shade: bool = True, **look: Any
) -> Axes:
    """Draw the line of [b, w1, w2] or [w1, w2] across the axes as they are now framed.

    `normal` adds an arrow and `shade` a tint, both on the positive side. `look` goes to `ax.plot`.
    """
    w = np.asarray(weights, dtype=float)
    if w.shape not in ((2,), (3,)) or not np.isfinite(w).all():
        raise ValueError(f"A line needs finite weights [b, w1, w2] or [w1, w2], not {weights!r}.")
    if ax is None:
        ax = style.label(axes_or_new(None), "x1", "x2")
        geometry.frame(ax, np.array([[-1.0, -1], [1, 1]]))
    Boundary(ax, normal, shade, **look).move(np.append(0, w)[-3:])
    return describe(ax, f"The line with weights {np.round(w, 3).tolist()}.")


def regions(model: Any, X: Data, y: Data, ax: Axes | None = None, legend: bool = True) -> Axes:
    """Tint the plane by what a run or a fitted estimator predicts, and draw the data on top."""
    X = as_table(X)
    ax = data(X, y, ax, legend)
    classes = np.unique(np.ravel(y))
    tints = Tints(ax, len(classes))
    grid: Any = tints.grid
    if is_table(X):
        grid = type(X)(grid, columns=X.columns)
    for column, values in _levels(X).items():
        nearest = np.clip(tints.grid[:, column].round(), 0, len(values) - 1)
        grid.isetitem(column, values.take(nearest.astype(int)))
    predicted = np.ravel(model.predict(grid))
    tints.paint(np.select([predicted == name for name in classes], range(len(classes)), -1))
    return describe(ax, "Each region is tinted with the colour of the class predicted there.")


class Tints:
    """The window cut into cells, to be tinted by class. `grid` has their centres."""

    def __init__(self, ax: Axes, n_classes: int) -> None:
        self.grid = geometry.cell_centres(ax, GRID).reshape(-1, 2)
        self._colours = np.vstack([style.tints(n_classes), [1, 1, 1]])
        self._image = geometry.fill(ax, np.ones((1, 1, 3)), interpolation="nearest")

    def paint(self, codes: Ints) -> None:
        """Give each cell the class with this number. A cell of -1 is white."""
        self._image.set_data(self._colours[codes].reshape(GRID, GRID, 3))


class Boundary:
    """A line with its arrow and its tinted positive side, which can be moved."""

    def __init__(self, ax: Axes, normal: bool = True, shade: bool = True, **look: Any) -> None:
        self._ax = ax
        self.tint = Polygon(geometry.NOTHING, color=style.BLUE, alpha=0.08, lw=0, visible=shade)
        self.line = ax.add_line(Line2D([], [], zorder=3, **style.WORKING))
        self.line.set(**look)
        self.arrow = Line2D([], [], color=self.line.get_color(), lw=1.5, visible=normal, zorder=3)
        ax.add_patch(self.tint)
        ax.add_line(self.arrow)

    def move(self, w: Floats) -> None:
        """Show the line of [b, w1, w2]."""
        ends, positive = geometry.cut(geometry.window(self._ax), w)
        self.tint.set_xy(positive)
        self.line.set_data(*ends.T)
        self.arrow.set_data(*geometry.normal_arrow(self._ax, ends, w).T)


def read_points(X: Data) -> Floats:
    """Return `X` as points of the plane, or refuse it."""
    points = as_matrix(X)
    require_finite(X, points)
    if points.shape[1] != 2:
        raise ValueError(f"A flat picture needs 2 features, but X has {points.shape[1]}. Pick two.")
    return points


def draw_classes(
    ax: Axes, points: Floats, codes: Labels, n_classes: int, names: Sequence[str] = ()
) -> list[Line2D]:
    """Draw each class in its own style, with smaller markers for a crowd. `names` label them."""
    size: dict[str, Any] = {"ms": 8 if len(points) <= 20 else 6 if len(points) <= 400 else 4}
    return [
        ax.plot(*points[codes == k].T, **style.class_style(k) | size, label=name)[0]
        for k, name in zip_longest(range(n_classes), names)
    ]


def draw_rings(ax: Axes, n_points: int) -> Line2D:
    """Add rings for mistakes, as yet round no point, in a size that suits `draw_classes`."""
    size: dict[str, Any] = {"ms": 13} if n_points <= 20 else {}
    if n_points > 400:
        size = {"ms": 6.5, "mew": 0.7}
    return ax.plot([], [], **style.MISTAKE | size, label="mistake")[0]


def class_names(classes: Labels) -> list[str]:
    """Return the labels as text, with signs if they are -1 and +1."""
    return ["−1", "+1"] if classes.tolist() == [-1, 1] else [str(name) for name in classes.tolist()]


def _levels(X: Data) -> dict[int, Data]:
    """Return the values that occur in each column that does not hold amounts."""
    kinds = enumerate(X.dtypes) if is_table(X) else ()
    columns = {j: X.iloc[:, j].dropna() for j, kind in kinds if kind.kind in "Ob"}
    return {
        j: column.drop_duplicates().sort_values(key=_sortable).array
        for j, column in columns.items()
        if column.dtype == "category" or column.infer_objects().dtype.kind in "Ob"
    }


def _sortable(column: Data) -> Data:
    return column if column.dtype == "category" else column.astype(str)


def _numbered(X: Data, levels: dict[int, Data]) -> Data:
    numbered = X.copy() if levels else X
    for j, values in levels.items():
        places = {value: place for place, value in enumerate(values)}
        numbered.isetitem(j, X.iloc[:, j].astype(object).map(places))
    return numbered


def _name_levels(ax: Axes, column: int, values: Data) -> None:
    places = range(0, len(values), 1 + len(values) // MOST_TICKS)
    names = [style.wrapped(values[place], 16) for place in places]
    slant: dict[str, Any] = (
        {"rotation": 30, "ha": "right"} if column == 0 and len("".join(names)) > 32 else {}
    )
    (ax.xaxis, ax.yaxis)[column].set_ticks(places, names, **style.as_typed() | slant)
    (ax.set_xlim, ax.set_ylim)[column](-0.5, len(values) - 0.5)
    ax.set_aspect("auto")
