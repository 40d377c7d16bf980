"""Pictures for lesson 16: the band round a line, and a run that clears it of rows."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.arrays import Data, Floats
from pocketlib._support.option_checks import number_between
from pocketlib.best_line.separability import separability
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.figure import describe
from pocketlib.viz.plots.plane import Boundary, data, draw_rings
from pocketlib.viz.scenes.cursor import draw_curve
from pocketlib.viz.scenes.scene import Scene


class Band:
    """A line, dashes where its score is ± `margin`, and a ring on each row that falls short."""

    def __init__(self, ax: Axes, examples: Examples, margin: float) -> None:
        self._examples, self._margin = examples, margin
        dashed: dict[str, Any] = {"color": style.GREY, "ls": "--", "lw": 1, "label": "score ± ρ"}
        edges = [Boundary(ax, False, False, **dashed) for _ in range(2)]
        self._lines = [Boundary(ax, normal=False, shade=False), *edges]
        self.rings = draw_rings(ax, len(examples.y))
        self.rings.set_label("calls for an update")

    def short(self, w: Floats) -> Floats:
        """Return the features of the rows that do not clear the margin."""
        return self._examples.features[self._examples.y * (self._examples.X @ w) <= self._margin]

    def move(self, w: Floats) -> None:
        """Show the band of [b, w1, w2]."""
        for boundary, level in zip(self._lines, (0, -self._margin, self._margin), strict=True):
            boundary.move(w - [level, 0, 0])
        self.rings.set_data(*self.short(w).T)


def margin_band(
    X: Data, y: Data, weights: Data, margin: float = 1.0, ax: Axes | None = None
) -> Axes:
    """Draw the line of [b, w1, w2], dashes at the scores ± `margin`, and rings where y·s ≤ it."""
    margin, examples = number_between("margin", margin, 0, 1e100), Examples.read(X, y)
    w, ax = examples.read_weights("weights", weights), data(X, y, ax, legend=False)
    band = Band(ax, examples, margin)
    band.move(w)
    return describe(ax, f"A line and its band. Rows that do not clear it: {len(band.short(w))}.")


class MarginScene(Scene):
    """A run on two features with its band, beside the margin of each of its vectors."""

    def __init__(self, run: Run) -> None:
        examples, self.last_step = run.examples, run.updates
        left, right = self.set_stage(2)
        data(examples.features, examples.y, left, legend=False).locator_params(nbins=5)
        self._band = Band(left, examples, run.settings.margin)
        self._vectors = np.array([np.append(0, w)[-3:] for w in run.history.weights])
        lengths = np.linalg.norm(self._vectors, axis=1)
        least = (self._vectors @ examples.X.T * examples.y).min(axis=1)
        self.margins = least / np.where(lengths > 0, lengths, 1)
        self.alt = f"Over {run.updates} updates the margin goes to {self.margins[-1]:.3g}."

        self.views = [draw_curve(right, self.margins, "updates", "margin of w")]
        right.axhline(0, color=style.PALE, zorder=style.BACKDROP - 1)
        if widest := separability(examples.features, examples.y, examples.bias).margin:
            right.axhline(widest, color=style.GREEN, ls=":", label="widest")
        self.add_key()

    def move(self, step: int) -> None:
        self._band.move(self._vectors[step])
        super().move(step)

    def caption(self, step: int) -> str:
        short = len(self._band.short(self._vectors[step]))
        return f"step {step:,}:  {short} ringed,  margin {style.number(self.margins[step])}"
