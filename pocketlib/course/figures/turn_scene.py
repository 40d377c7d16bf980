"""A line that turns full circle about one point, beside its count of mistakes."""

import numpy as np

from pocketlib._support.arrays import Data
from pocketlib._support.option_checks import number_between, whole_number
from pocketlib.best_line.line_search import line_search
from pocketlib.perceptron.examples import Examples
from pocketlib.viz import style
from pocketlib.viz.plots.plane import Boundary, data
from pocketlib.viz.scenes.cursor import Cursor
from pocketlib.viz.scenes.scene import Scene


class TurnScene(Scene):
    """A step for each stretch between two points, then back to the best. `pivot` is not counted."""

    def __init__(self, X: Data, y: Data, pivot: int) -> None:
        left, right = self.set_stage(2)
        data(X, y, left, legend=False).locator_params(nbins=5)
        self._examples = examples = Examples.read(X, y)
        number_between("pivot", pivot, 0, len(examples.y) - 1)
        self._pivot = examples.features[whole_number("pivot", pivot)]
        self._others = (examples.features != self._pivot).any(axis=1)
        across, up = examples.y * (examples.features - self._pivot).T
        edges, counts = line_search(up, across, self._others.astype(np.int64))
        # The normal (t, 1) is at this angle from the vertical. Its opposite does the second half.
        angles, real = np.degrees(np.arctan(edges)) + 90, edges[:-1] < edges[1:]
        angles = np.concatenate([angles[:-1][real], angles[:-1][real] + 180, [360]])
        self.counts = np.append(counts[real], self._others.sum() - counts[real])
        self.last_step, self.key_steps = len(self.counts), [int(self.counts.argmin())]
        middles = (angles[:-1] + angles[1:]) / 2
        self._angles = np.append(middles, middles[self.key_steps])
        self.alt = f"A line turns about row {pivot}. Its fewest mistakes are {self.counts.min()}."

        right.stairs(self.counts, angles, baseline=None, lw=2, color=style.INK)
        right.set(xlim=(0, 360), xticks=range(0, 361, 90), ylim=(0, None))
        style.whole_ticks(right.yaxis)
        style.label(right, "degrees turned", "mistakes")
        left.plot(*self._pivot, "s", ms=14, mfc="none", mec=style.INK, label="pivot")
        [self._rings] = left.plot([], [], **style.MISTAKE | {"ms": 13}, label="mistake")
        self._line, self._cursor = Boundary(left, normal=False), Cursor(right)
        self._line.tint.set_label("side of +1")
        self.add_key()

    def move(self, step: int) -> None:
        angle = np.radians(self._angles[step])
        normal = np.array([-np.cos(angle), np.sin(angle)])
        w = np.append(-normal @ self._pivot, normal)
        wrong = self._examples.mistakes(w)
        self._rings.set_data(*self._examples.features[wrong[self._others[wrong]]].T)
        self._line.move(w)
        self._cursor.show(self._angles[step])

    def caption(self, step: int) -> str:
        if step == self.last_step:
            return f"Back to the best of the turn. Mistakes: {self.counts.min()}."
        return f"Mistakes: {self.counts[step]}. Fewest so far: {self.counts[: step + 1].min()}."
