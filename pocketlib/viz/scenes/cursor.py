"""Play a curve in constant time: draw it once, and veil the part that is still to come."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from pocketlib._support.arrays import Data, Ints
from pocketlib.viz import style

MOST_COLUMNS = 600
CURVE: dict[str, Any] = style.WORKING | {"zorder": style.BACKDROP}


class Cursor:
    """A vertical line at the current step, with everything to its right faded."""

    def __init__(self, ax: Axes) -> None:
        self._ax, place = ax, ax.get_xaxis_transform()
        self._veil = Rectangle(
            (0, 0.01), 0, 1, transform=place, fc="white", alpha=0.8, lw=0, zorder=2.4
        )
        self._line = Line2D([], [], transform=place, color=style.GREY, lw=1, zorder=2.4)
        ax.add_artist(self._veil)
        ax.add_artist(self._line)

    def show(self, step: float) -> None:
        """Put the cursor at this step."""
        self._veil.set_x(step)
        self._veil.set_width(self._ax.get_xlim()[1] - step)
        self._line.set_data([step, step], [0, 1])


def draw_curve(ax: Axes, values: Data, steps_name: str, values_name: str) -> Cursor:
    """Draw a value for each step, and return the cursor that plays them."""
    ax.plot(*thinned(values), marker="." * (len(values) <= 60), **CURVE)
    ax.set_xlim(-0.3, max(1, len(values) - 1) + 0.3)
    style.whole_ticks(ax.xaxis)
    return Cursor(style.label(ax, steps_name, values_name))


def thinned(values: Data) -> tuple[Ints, Data]:
    """Return the steps and values of a curve, keeping only the highs and lows of a long one."""
    width = 1 + len(values) // MOST_COLUMNS
    columns = np.pad(values, (0, -len(values) % width), mode="edge").reshape(-1, width)
    firsts = np.arange(0, len(values), width)
    extremes = [firsts + columns.argmin(axis=1), firsts + columns.argmax(axis=1)]
    steps = np.unique(np.concatenate([[0, len(values) - 1], *extremes]))
    return steps, values[steps]
