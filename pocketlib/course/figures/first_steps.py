"""Pictures of one linear classifier, and of one update to it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Wedge

from pocketlib._support.arrays import Data, Floats, Ints
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.replay import ReplayedHistory
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe, panels_or_new
from pocketlib.viz.marks import BACKING, centre_on_origin, draw_arrow, draw_tag
from pocketlib.viz.plots.plane import data, draw_rings, line
from pocketlib.viz.scenes.scene import step_number
from pocketlib.viz.scenes.walk_views import LANDSCAPE

ORIGIN = np.zeros(2)


def line_mistakes(weights: Data, X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """Draw the data and the line of [b, w1, w2], with its mistakes ringed and counted."""
    ax = data(X, y, axes_or_new(ax, (8.6, 3.9)))
    examples = Examples.read(X, y)
    heights = examples.features[:, 1]
    if padding := 0.15 * np.ptp(heights):  # a long, low cloud need not sit in a square
        ax.set_ylim(heights.min() - padding, heights.max() + padding)
    style.legend(ax, **style.BESIDE)  # where it hides no point and cannot jump about
    return _draw_verdict(ax, examples, examples.read_weights("weights", weights))


def score_levels(weights: Data, scores: Sequence[float], ax: Axes | None = None) -> Axes:
    """Draw the boundary of [b, w1, w2], the lines with these `scores`, and the arrow (w1, w2)."""
    w = np.asarray(weights, dtype=float)
    if w.shape != (3,) or not np.isfinite(w).all() or not w[1:].any():
        raise ValueError(f"Give finite weights [b, w1, w2], with w1 or w2 not 0, not {weights!r}.")
    b, normal, levels = w[0], w[1:], np.union1d([0], scores)
    feet = np.outer(levels - b, normal) / (normal @ normal)  # each line's point nearest the origin
    start = feet[levels == 0][0]
    reach = 1.3 * np.abs([*feet, start + normal]).max()
    ax = style.label(axes_or_new(ax), "x1", "x2")
    centre_on_origin(ax, reach)
    line(w, ax, normal=False, lw=2.5)
    aside = 0.45 * reach * np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    for score, (x1, x2) in zip(levels, feet + aside, strict=True):
        line([b - score, *normal], ax, False, False, color=style.GREY, lw=0.7, zorder=2)
        ax.text(
            x1, x2, f"s = {style.number(score)}", ha="center", va="center", bbox=BACKING, zorder=4
        )
    draw_arrow(ax, start, start + normal, style.BLUE, "(w1, w2)")
    return describe(ax, "Lines of equal score run parallel to it, at right angles to the weights.")


def two_spaces(weights: Data, X: Data, y: Data, ax: Any = None) -> Any:
    """Draw [w1, w2] as a line among a few rows, and as a point among the rows' lines."""
    left, right = axes = panels_or_new(ax, 2, size=(8.6, 4.3))
    data(X, y, left)
    examples = Examples.read(X, y, bias=False)
    w = examples.read_weights("weights", weights)
    reach = 1.3 * max(np.abs(examples.features).max(), np.abs(w).max()) or 1.0
    centre_on_origin(left, reach)
    _draw_verdict(left, examples, w)
    style.label(left, title=f"data space: {left.get_title()}")
    centre_on_origin(right, reach)
    _draw_wedges(right, examples, reach)
    for row, point in enumerate(examples.features):
        draw_tag(left, point, f"row {row}")
        _draw_row_line(right, row, point, examples.y[row], reach)
    right.plot(*w[1:], "*", color=style.INK, ms=15, mec="white", zorder=5)
    draw_tag(right, w[1:], "w")
    style.label(right, "w1", "w2", "weight space: the mistakes in each wedge")
    describe(right, "In weight space each row is a line, and the classifier is a point.")
    return axes


def update_arrows(run: Run, at: int = 0, ax: Any = None) -> Any:
    """Draw the update that follows step `at` as a sum of arrows, before and after."""
    if run.examples.bias or len(run.weights) != 2 or run.updates == 0:
        raise ValueError("Arrows need a run with two features, bias=False and an update to show.")
    if isinstance(run.history, ReplayedHistory):
        raise ValueError("Arrows show PLA's own update. Watch a replay with pl.explore.")
    at = step_number(run.updates - 1, at)
    row, old, new = run.history.rows[at], *map(run.history.weights_at, (at, at + 1))
    x, y = run.examples.features[row], run.examples.y[row]
    names, look = run.examples.feature_names, style.class_style(int(y > 0))
    before, after = axes = panels_or_new(ax, 2, size=(8.6, 4.2))
    for ax, w, moment in ((before, old, "before"), (after, new, "after")):
        centre_on_origin(ax, 1.3 * np.abs([old, new, x]).max() or 1.0)
        line(w, ax, normal=False)
        ax.plot(*x, **look)[0].set_markersize(10)
        draw_arrow(ax, ORIGIN, x, look["color"], "x")
        title = f"{moment}: x has y = {style.number(y, '+')} and scores {style.number(w @ x)}"
        style.label(ax, names[0], names[1], title)
    draw_arrow(before, ORIGIN, old, style.INK, "w")
    draw_arrow(after, ORIGIN, old, style.GREY, "w")
    draw_arrow(after, old, new, style.CRIMSON)
    draw_tag(after, (old + new) / 2, "y x", style.CRIMSON)
    draw_arrow(after, ORIGIN, new, style.INK, "w + y x")
    describe(after, f"Adding y x for row {row} turns the weights, and the line with them.")
    return axes


def _mistakes_on_paper(examples: Examples, w: Floats) -> Ints:
    """Count a score that is 0 but for rounding as 0: these weights are decimals that one typed."""
    rounding = 1e-12 * (np.abs(examples.X) @ np.abs(w))
    return np.flatnonzero(examples.y * (examples.X @ w) <= rounding)


def _draw_verdict(ax: Axes, examples: Examples, w: Floats) -> Axes:
    wrong = _mistakes_on_paper(examples, w)
    draw_rings(line(w, ax), len(examples.y)).set_data(*examples.features[wrong].T)
    count = f"{len(wrong)} mistake{'s' * (len(wrong) != 1)} in {len(examples.y)} rows"
    return describe(style.label(ax, title=count), f"It makes {count}.")


def _draw_wedges(ax: Axes, examples: Examples, reach: float) -> None:
    """Shade and number the wedges between the rows' lines. The count is constant in each."""
    bearings = np.degrees(np.arctan2(examples.features[:, 1], examples.features[:, 0]))
    edges = np.unique(np.round([bearings - 90, bearings + 90], 6) % 360)
    for first, last in zip(edges, [*edges[1:], edges[0] + 360], strict=True):
        middle = np.radians((first + last) / 2)
        w = np.array([0, np.cos(middle), np.sin(middle)])
        count = len(_mistakes_on_paper(examples, w))
        shade = LANDSCAPE(count / len(examples.y))
        ax.add_patch(Wedge((0, 0), 2 * reach, first, last, fc=shade, lw=0, zorder=0))
        x, y = 0.55 * reach * w[1:]
        ax.text(x, y, str(count), size=13, weight="bold", ha="center", va="center")


def _draw_row_line(ax: Axes, row: int, x: Floats, y: float, reach: float) -> None:
    """Draw the weights that give a row the score 0, with an arrow to the side that is right."""
    if not x.any():  # a row at the origin scores 0 under all weights, so it has no line
        return
    colour, towards = style.class_style(int(y > 0))["color"], y * x / np.hypot(*x)
    line(towards, ax, normal=False, shade=False, color=colour)
    place = 0.85 * reach * np.array([-towards[1], towards[0]])
    for end in (place, -place):
        draw_arrow(ax, end, end + 0.14 * reach * towards, colour)
    place = place - 0.08 * reach * towards
    ax.text(place[0], place[1], f"row {row}", size=9, ha="center", va="center", bbox=BACKING)
