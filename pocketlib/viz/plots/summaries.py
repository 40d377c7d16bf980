"""Results over many seeds, drawn so that the spread shows."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.arrays import Data
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe

DASHES = ("-", "--", "-.", ":")


def bands(
    x: Data, curves: Mapping[str, Data], xlabel: str, ylabel: str, ax: Axes | None = None
) -> Axes:
    """Draw each curve's median over its repeats (rows), shaded from percentile 10 to 90.

    `curves` maps each name to a table with a column for each value of `x`.
    """
    ax = axes_or_new(ax)
    for k, (name, repeats) in enumerate(curves.items()):
        low, median, high = np.percentile(np.atleast_2d(repeats), [10, 50, 90], axis=0)
        colour = style.SERIES_COLOURS[k % len(style.SERIES_COLOURS)]
        ax.fill_between(x, low, high, color=colour, alpha=0.18, lw=0)
        ax.plot(x, median, color=colour, ls=DASHES[k % len(DASHES)], label=name)
    style.legend(style.label(ax, xlabel, ylabel))
    return describe(ax, f"The median of {ylabel} against {xlabel}, for {', '.join(curves)}.")


def spread(results: Mapping[str, Data], xlabel: str, ax: Axes | None = None) -> Axes:
    """Draw a row for each name in `results`: a dot for each repeat, and a bar at the mean."""
    ax = axes_or_new(ax)
    for row, (_, repeats) in enumerate(results.items()):
        values = np.ravel(repeats)
        # Steps of the golden ratio scatter the dots evenly, and the same way every time.
        heights = row + 0.5 * ((0.5 + 0.618 * np.arange(len(values))) % 1 - 0.5)
        ax.plot(values, heights, "o", color=style.BLUE, ms=4, alpha=0.5, mew=0)
        ax.plot([values.mean()] * 2, [row - 0.36, row + 0.36], color=style.INK, lw=2)
    names = [str(name) for name in results.keys()]  # noqa: SIM118 (a DataFrame is welcome too)
    style.name_rows(ax, names)
    ax.grid(axis="x", color=style.PALE)
    ax.set_axisbelow(True)
    style.label(ax, f"{xlabel} (bar: mean)")
    return describe(ax, f"The spread of {xlabel} for {', '.join(names)}.")
