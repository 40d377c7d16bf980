"""Diagrams of small networks, for lesson 19."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from pocketlib._support.arrays import Data
from pocketlib._support.option_checks import whole_number
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe


def network(hidden: Data, output: Data, ax: Axes | None = None) -> Axes:
    """Draw a network from the weights of its `hidden` units and its `output`, biases first."""
    hidden, output = np.atleast_2d(hidden), np.ravel(output)
    if len(output) != len(hidden) + 1:
        raise ValueError("The output needs a bias, and then one weight for each hidden unit.")
    ax = _blank(ax, (4.3, 3.4))
    heights = np.linspace(0.8, 0.2, hidden.shape[1] - 1)
    below = [_node(ax, f"x{j}", 0.05, up, style.PALE) for j, up in enumerate(heights, 1)]
    layers = [
        (hidden, 0.48, np.linspace(0.8, 0.2, len(hidden)), "h{}"),
        (output[None], 0.9, np.array([0.5]), "output"),
    ]
    for weights, across, ups, name in layers:
        units = []
        for j, (w, up) in enumerate(zip(weights, ups, strict=True), 1):
            units.append(_node(ax, f"{name.format(j)}\nbias {style.number(w[0])}", across, up))
            for source, weight in zip(below, w[1:], strict=True):
                _link(ax, source, units[-1], style.number(weight))
        below = units
    return describe(ax, f"A network of {len(hidden)} hidden units and one output unit.")


def tower(height: int, ax: Axes | None = None) -> Axes:
    """Draw how the units of a tower of this `height` are joined."""
    ups = np.linspace(0.08, 0.95, whole_number("height", height, least=1) + 1)
    ax = _blank(ax, (4.3, 3.2))
    features = _node(ax, "all the\nfeatures", 0.15, ups[:-1].mean(), style.PALE)
    units = [_node(ax, f"unit {j}", 0.7, up) for j, up in enumerate(ups[:-1], 1)]
    prediction = _node(ax, "prediction", 0.7, ups[-1], style.PALE)
    for unit, above in zip(units, [*units[1:], prediction], strict=True):
        _link(ax, features, unit)
        _link(ax, unit, above)
    return describe(ax, f"{height} units, each fed by the features and by the unit below.")


def _blank(ax: Axes | None, size: tuple[float, float]) -> Axes:
    ax = axes_or_new(ax, size)
    ax.set(xlim=(-0.05, 1.05), ylim=(0, 1.02))
    ax.set_axis_off()
    return ax


def _node(ax: Axes, name: str, across: float, up: float, colour: str = "white") -> Text:
    box = {"boxstyle": "round,pad=0.5", "fc": colour, "ec": style.INK}
    return ax.text(across, up, name, ha="center", va="center", size=10, bbox=box)


def _link(ax: Axes, source: Text, target: Text, weight: str = "") -> None:
    start, end = np.array(source.get_position()), np.array(target.get_position())
    ends = {"patchA": source.get_bbox_patch(), "patchB": target.get_bbox_patch()}
    look = {"arrowstyle": "-|>", "color": style.GREY, "lw": 1.4}
    ax.annotate("", tuple(end), tuple(start), arrowprops=ends | look)
    if weight:
        across, up = start + (0.33 if target.get_position()[0] < 0.5 else 0.5) * (end - start)
        ax.text(across, up, weight, ha="center", va="center", size=10, backgroundcolor="white")
