"""Where a line b + w·x = 0 lies in a window, with no slope formula to break when it is vertical."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from pocketlib._support.arrays import Data, Floats

NOTHING = np.empty((0, 2))


def window(ax: Axes) -> Floats:
    """Return the corners of what the axes show, in order round the edge."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def cell_centres(ax: Axes, cells: int) -> Floats:
    """Cut the window into cells × cells, and return their centres."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    shares = (np.arange(cells) + 0.5) / cells
    return np.dstack(np.meshgrid(left + (right - left) * shares, bottom + (top - bottom) * shares))


def fill(ax: Axes, cells: Data, **look: Any) -> AxesImage:
    """Fill the window with an image, whose values are laid out as `cell_centres` are."""
    extent = (*ax.get_xlim(), *ax.get_ylim())
    return ax.imshow(cells, extent=extent, origin="lower", aspect=ax.get_aspect(), **look)


def frame(ax: Axes, points: Floats, padding: float = 0.1) -> None:
    """Fix the limits round the points, with equal units if the two features are comparable."""
    low, high = points.min(axis=0), points.max(axis=0)
    span = np.where(high > low, high - low, np.maximum(np.abs(high), 1.0))
    centre, comparable = (low + high) / 2, span.max() <= 4 * span.min()
    if comparable:
        span = np.maximum(span, span.max() * np.array([1.0, 0.85]))
        ax.set_aspect("equal")
    reach = span * (0.5 + padding)
    ax.set_xlim(centre[0] - reach[0], centre[0] + reach[0])
    ax.set_ylim(centre[1] - reach[1], centre[1] + reach[1])


def cut(corners: Floats, w: Floats) -> tuple[Floats, Floats]:
    """Return the ends of the line inside the window, and the polygon on its positive side."""
    scores = w[0] + corners @ w[1:]
    ends, positive = [], []
    for here, there in zip(range(4), (1, 2, 3, 0), strict=True):
        if scores[here] > 0:
            positive.append(corners[here])
        if (scores[here] > 0) != (scores[there] > 0):
            share = scores[here] / (scores[here] - scores[there])
            ends.append(corners[here] + share * (corners[there] - corners[here]))
            positive.append(ends[-1])
    return np.reshape(ends, (-1, 2)), np.reshape(positive, (-1, 2))


def normal_arrow(ax: Axes, ends: Floats, w: Floats) -> Floats:
    """Return one stroke that draws an arrow from the middle of a line to its positive side.

    The arrow is at right angles to the line on the page. With equal units, that is along w.
    """
    if len(ends) == 0:
        return NOTHING
    corners = window(ax)
    span = corners[2] - corners[0]
    unit = np.full(2, span.max()) if ax.get_aspect() == 1 else span / ax.bbox.size * ax.bbox.width
    along = w[1:] / np.abs(w[1:]).max() * unit
    along /= np.hypot(*along)
    across = np.array([-along[1], along[0]])
    stroke = np.array([[0, 0], [1, 0], [0.75, 0.14], [1, 0], [0.75, -0.14]]) @ [along, across]
    return ends.mean(axis=0) + 0.13 * unit * stroke
