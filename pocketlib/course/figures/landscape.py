"""The count of mistakes, drawn over all lines of the plane and along one line of weight space."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pocketlib._support.arrays import Data, Floats
from pocketlib.best_line.best_so_far import examples_for
from pocketlib.best_line.line_search import line_search
from pocketlib.perceptron.counting import MistakeCounter
from pocketlib.perceptron.examples import Examples
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe, figure_of
from pocketlib.viz.plots.plane import GRID, read_points

MARKS: tuple[dict[str, Any], ...] = (
    {"marker": "*", "ms": 13, "mfc": style.YELLOW, "zorder": 3},
    {"marker": "s", "ms": 10, "mfc": style.GREEN},
    {"marker": "D", "ms": 7, "mfc": style.PURPLE},
)


def landscape(
    X: Data,
    y: Data,
    marks: Mapping[str, Data] | None = None,
    window: tuple[float, float, float, float] | None = None,
    visited: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Shade every line of the plane by its mistakes, placed by its angle and its offset.

    Args:
        marks: Named weight vectors to point out.
        window: The least and greatest angle of the normal in degrees, then those of the offset:
            how far the line is from the origin, along its normal. By default, all that matter.
        visited: Many weight vectors, such as a walk's, to draw as dots.
    """
    reach = np.hypot(*read_points(X).T).max() or 1.0
    examples, window = Examples.read(X, y), window or (-180, 180, -reach, reach)
    left, right, bottom, top = window
    angles, offsets = np.meshgrid(np.linspace(left, right, GRID), np.linspace(bottom, top, GRID))
    lines = np.dstack([-offsets, np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    counts = np.array(list(map(MistakeCounter(examples).count, lines)))
    ax = style.label(axes_or_new(ax), "angle of the normal, in degrees", "offset from the origin")
    image = ax.imshow(
        counts, "Blues_r", aspect="auto", interpolation="nearest", origin="lower", extent=window
    )
    bar = figure_of(ax).colorbar(image, label="mistakes", ticks=MaxNLocator(6, integer=True))
    bar.ax.tick_params(labelsize=9)
    ax.set_autoscale_on(False)
    if visited is not None:
        ax.plot(*_place(visited), "o", color=style.ORANGE, ms=2.2, mew=0)
    for (name, w), mark in zip((marks or {}).items(), cycle(MARKS)):
        ax.plot(*_place(examples.read_weights(name, w)), ls="", mec=style.INK, **mark, label=name)
    if marks:
        style.legend(ax, loc="upper right")
    return describe(ax, f"The mistakes of each line, from {counts.min()} to {counts.max()}.")


def staircase(X: Data, y: Data, w: Data, v: Data, ax: Axes | None = None) -> Axes:
    """Draw the mistakes of w + η·v against η. Both `w` and `v` have a bias, or neither does."""
    examples = examples_for(w, X, y)
    signed = examples.X * examples.y[:, None]
    scores, slopes = signed @ examples.read_weights("w", w), signed @ examples.read_weights("v", v)
    edges, counts = line_search(scores, slopes, np.ones(len(scores), np.int64))
    seen = np.append(edges[np.isfinite(edges)], 0)
    room = 0.12 * np.ptp(seen) or 1.0
    ax = style.label(axes_or_new(ax), "step size η", "mistakes of w + η v")
    ax.stairs(counts, edges.clip(seen.min() - room, seen.max() + room), baseline=None, lw=2)
    ax.plot(0, np.count_nonzero(scores <= 0), "o", color=style.INK, label="the start, η = 0")
    ax.set_ylim(0, counts.max() + 1)
    style.whole_ticks(ax.yaxis)
    style.legend(ax)
    return describe(ax, "The count of mistakes along a line of weight space, as a staircase.")


def _place(vectors: Data) -> tuple[Floats, Floats]:
    """Return the angle and the offset of each vector that has a line."""
    b, w1, w2 = np.atleast_2d(vectors).T
    length = np.hypot(w1, w2)
    return np.degrees(np.arctan2(w2, w1)), -b / np.where(length > 0, length, np.nan)
