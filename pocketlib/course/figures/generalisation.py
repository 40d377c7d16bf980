"""Pictures for lesson 15: every labelling of a few points, and a learner on many training sets."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from pocketlib._support.arrays import Data
from pocketlib.best_line.separability import separability
from pocketlib.perceptron.run import Run
from pocketlib.viz import geometry, style
from pocketlib.viz.figure import WIDEST, describe, figure_of, panels_or_new
from pocketlib.viz.plots.plane import Boundary, class_names, draw_classes, read_points
from pocketlib.viz.scenes.scene import Scene

MOST_POINTS = 5


def labellings(X: Data, ax: Any = None) -> Any:
    """Draw each labelling of up to five points, with a separator if it has one. Return the axes."""
    points = read_points(X)
    if len(points) > MOST_POINTS:
        raise ValueError(f"There is room for {MOST_POINTS} points, but X has {len(points)} rows.")
    every = np.array(list(product([-1, 1], repeat=len(points))))
    size = (WIDEST, 1.05 * -(-len(every) // 8) + 0.9)
    axes, made = panels_or_new(ax, len(every), 8, size), 0
    for ax, y in zip(axes, every, strict=True):
        draw_classes(ax, points, y > 0, 2, ["−1", "+1"])
        geometry.frame(ax, points, padding=0.25)
        ax.set(xticks=[], yticks=[])
        if verdict := separability(points, y):
            Boundary(ax, normal=False).move(np.asarray(verdict.weights))
            made += 1
        else:
            ax.set_facecolor(style.PALE)
            ax.set_title("no line", fontsize=10, color=style.CRIMSON)
    style.label(axes[0], y="x2")
    style.label(axes[-1], x="x1")
    style.legend_below(figure_of(axes), style.labelled(*axes))
    describe(axes[0], f"Lines make {made} of the {len(every)} labellings of {len(points)} points.")
    return axes


class RedrawScene(Scene):
    """A step for each of the `runs`: its rows and its line, and its error on the `test` rows."""

    def __init__(self, runs: Sequence[Run], test: tuple[Data, Data]) -> None:
        points = read_points(test[0])
        if len(runs) == 0:
            raise ValueError("Give at least one run to show.")
        self._runs, self.last_step = runs, len(runs) - 1
        self.errors = 100 * np.array(
            [[run.errors / len(run.examples.y), 1 - run.score(*test)] for run in runs]
        )
        training, tested = self.errors.mean(axis=0)
        self.alt = (
            f"The lines learnt from {len(runs)} training sets. Their mean error is "
            f"{training:.1f}% in training and {tested:.1f}% on the test rows."
        )
        left, right = self.set_stage(2)
        names = class_names(runs[0].classes)
        self._marks = draw_classes(left, geometry.NOTHING, np.empty(0), 2, names)
        left.plot(*points.T, ".", color="#CCCCCC", ms=3, zorder=style.BACKDROP, label="test rows")
        geometry.frame(left, points)
        style.label(left, "x1", "x2")
        self._lines = [np.append(0, run.weights)[-3:] for run in runs]
        self._ends = [geometry.cut(geometry.window(left), w)[0] for w in self._lines]
        self._earlier = LineCollection([], color=style.GREEN, lw=1, alpha=0.4, zorder=1)
        left.add_collection(self._earlier, autolim=False)
        self._line = Boundary(left, False, False, **style.POCKET, zorder=1, label="this set's line")

        top = 1.1 * max(1, self.errors.max())
        right.plot([0, top], [0, top], ":", color=style.GREY, label="equal errors")
        right.set(xlim=(-0.04 * top, top), ylim=(-0.04 * top, top))
        style.label(right, "training error, %", "test error, %")
        [self._dots] = right.plot([], [], "o", color=style.GREEN, ms=5, alpha=0.5, mew=0)
        [self._dot] = right.plot([], [], "o", color=style.GREEN, ms=9, mec=style.INK)
        self.add_key()

    def move(self, step: int) -> None:
        examples = self._runs[step].examples
        for mark, label in zip(self._marks, (-1, 1), strict=True):
            mark.set_data(*examples.features[examples.y == label].T)
        self._earlier.set_segments(self._ends[:step])
        self._line.move(self._lines[step])
        self._dots.set_data(*self.errors[:step].T)
        self._dot.set_data(*self.errors[step : step + 1].T)

    def caption(self, step: int) -> str:
        training, tested = self.errors[step]
        return f"set {step}:  training error {training:.0f}%,  test error {tested:.0f}%"
