"""A run of the joint update, as a scene: one region for each class."""

import numpy as np

from pocketlib._support.arrays import Floats, Ints
from pocketlib.perceptron.examples import scores_of, with_constant
from pocketlib.perceptron.joint import sole_winners
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.plots.plane import class_names, read_points
from pocketlib.viz.scenes.projection import Projection, RegionView
from pocketlib.viz.scenes.scene import Scene
from pocketlib.viz.scenes.walk import holds_pocket
from pocketlib.viz.scenes.walk_views import HALO, draw_errors


class JointScene(Scene):
    """The regions of the working vectors, on rows of two features, beside the error curve."""

    def __init__(self, run: Run, pocket: bool | None = None) -> None:
        self.run, self.last_step, examples = run, run.updates, run.examples
        self._names = class_names(examples.classes)
        left, right = self.set_stage(2)
        projection = Projection(read_points(examples.features), examples.feature_names)
        self._rows = RegionView(left, projection, examples.y, examples.classes, self._predict)
        [self._halo] = left.plot([], [], **HALO, label="corrected next")
        self.views = [self._rows, draw_errors(right, run, holds_pocket(run, pocket))]
        self.add_key()
        self.alt = (
            f"The joint update on {len(self._names)} classes, over {run.updates:,} updates. "
            f"The working vectors end with {run.history.errors[-1]:,} wrong."
        )

    def move(self, step: int) -> None:
        super().move(step)
        self._halo.set_data(*self._rows.place(self.run.history.rows[step : step + 1]).T)

    def _predict(self, X: Floats, step: int) -> Ints:
        rows = with_constant(X, self.run.examples.bias)
        return sole_winners(scores_of(rows, self.run.history.vector(step)).T)

    def caption(self, step: int) -> str:
        return f"step {step:,}:  {self.run.history.errors[step]:,} wrong"

    def sentence(self, step: int) -> str:
        history, start = self.run.history, self.run.history.start
        state = f"Step {step:,}: {history.errors[step]:,} wrong."
        if step == self.last_step:
            return f"{state} The run ends, because {self.run.reason}."
        W, row = history.vector(step), history.rows[step]
        scores = scores_of(start.examples.X[row : row + 1], W)[:, 0] * start.scale
        right, [rival] = start.y[row], start.rivals(W, np.array([row]))  # type: ignore[attr-defined]
        own, other = (style.number(scores[c], digits=3) for c in (right, rival))
        return (
            f"{state} Row {row} is {self._names[right]}, which scores {own}; its rival, "
            f"{self._names[rival]}, scores {other}. The first is raised and the second lowered."
        )
