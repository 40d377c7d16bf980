"""Arrows and name tags, for pictures of vectors."""

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.arrays import Floats
from pocketlib.viz import geometry, style

UP = np.array([0.0, 1.0])
BACKING = {"fc": "white", "ec": "none", "pad": 1}  # keeps words clear of the lines behind them


def centre_on_origin(ax: Axes, reach: float) -> None:
    """Centre the axes on the origin, with equal units so that right angles look right."""
    geometry.frame(ax, np.array([[-reach, -reach], [reach, reach]]), padding=0)
    ax.axhline(0, color=style.PALE, lw=0.8, zorder=0.5)
    ax.axvline(0, color=style.PALE, lw=0.8, zorder=0.5)


def draw_arrow(ax: Axes, start: Floats, end: Floats, colour: str, name: str = "") -> None:
    """Draw an arrow, with its name beyond the tip."""
    look = {"arrowstyle": "-|>", "color": colour, "lw": 1.8, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(end), tuple(start), arrowprops=look, annotation_clip=False)
    if name:
        draw_tag(ax, end, name, colour, towards=end - start)


def draw_tag(
    ax: Axes, point: Floats, name: str, colour: str = style.INK, towards: Floats = UP
) -> None:
    """Write a name a little way from a point, in the direction `towards`."""
    offset = 15 * towards / (np.hypot(*towards) or 1)
    tag = ax.annotate(name, tuple(point), tuple(offset), textcoords="offset points")
    tag.set(color=colour, size=10, ha="center", va="center")
