"""The three ways to look at a step of a run: in data space, in weight space and as error curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from pocketlib._support.arrays import Floats, Labels
from pocketlib.perceptron.counting import MistakeCounter
from pocketlib.perceptron.joint import JointExamples
from pocketlib.perceptron.replay import ReplayedHistory
from pocketlib.perceptron.run import Run
from pocketlib.viz import geometry, style
from pocketlib.viz.plots.plane import Boundary, class_names, draw_rings
from pocketlib.viz.scenes.cursor import CURVE, Cursor, thinned
from pocketlib.viz.scenes.projection import Projection, Scatter

TRAIL = 12  # moves drawn in bold in weight space
CELLS = 160  # along each side of the landscape of mistakes
HALO: dict[str, Any] = style.MISTAKE | {"ms": 19, "mfc": (0.94, 0.89, 0.26, 0.4), "mec": style.INK}
LANDSCAPE = LinearSegmentedColormap.from_list("mistakes", ["#FFFFFF", "#B9A7CE"])


class DataView(Scatter):
    """The rows, the working line with its normal, its mistakes, and the pocket's line.

    With `working=False` only the pocket is drawn, and the mistakes are the pocket's own.
    """

    def __init__(self, ax: Axes, run: Run, working: bool = True, pocket: bool = True) -> None:
        require_one_line(run)
        self._run, self._working, examples, history = run, working, run.examples, run.history
        kept = history.vector(history.swaps[-1] if pocket else run.updates)
        projection = Projection(examples.features, examples.feature_names, kept)
        origin = [[0, 0]] if projection.flat and not examples.bias else []
        super().__init__(ax, projection, examples.y, _signed_names(examples.classes), origin)
        if len(kept) == 2:
            style.label(ax, y="label y").set_yticks([-1, 1], ["−1", "+1"])
        self._pocket_line = self._working_line = None
        if projection.flat and pocket:
            alone = not working
            self._pocket_line = Boundary(ax, alone, alone, **style.POCKET, label="pocket")
        if projection.flat and working:
            self._working_line = Boundary(ax, label="working")
        self._rings, self._halo = draw_rings(ax, len(self.rows)), None
        if working:
            coming = "used next" if isinstance(history, ReplayedHistory) else "corrected next"
            [self._halo] = ax.plot([], [], **HALO, label=coming)
        if not projection.flat and kept[1:].any():
            ax.axvline(0, color=style.GREY, ls="--", lw=1, label="kept boundary")

    def show(self, step: int) -> None:
        history = self._run.history
        working, held = history.vector(step), history.vector(history.pocket_steps[step])
        for line, w in ((self._pocket_line, held), (self._working_line, working)):
            if line:
                line.move(np.append(w, 0)[:3])
        wrong = self._run.examples.mistakes(working if self._working else held)
        self._rings.set_data(*self.points[np.isin(self.rows, wrong)].T)
        if self._halo:
            coming = history.rows[step : step + 1]
            self._halo.set_data(*self.place(coming[coming >= 0]).T)

    def pixels(self) -> Floats:
        """Return where in the figure each of the `rows` is drawn."""
        return self.ax.transData.transform(self.points)


class WeightView:
    """The path of two of the weights. If they are the only two, it is drawn over the mistakes."""

    def __init__(self, ax: Axes, run: Run, pocket: bool = True) -> None:
        require_one_line(run)
        self._history, start = run.history, run.history.start
        shown = [0, 1] if len(start.w) == 2 else [1, 2]
        batches = run.history.batches()
        self._path = start.scale * np.concatenate([vectors[:, shown] for _, vectors in batches])
        geometry.frame(ax, np.vstack([self._path, [0, 0]]), padding=0.15)
        style.label(ax, *[("b", "w1", "w2")[j] for j in shown])
        if len(run.weights) == 2:
            _draw_landscape(ax, run, shown)
        elif len(run.weights) > 2:
            style.note(ax, f"2 of the {len(run.weights)} weights")
        ax.plot(0, 0, "+", color=style.GREY)
        whole = self._path[:: 1 + len(self._path) // 2000]
        ax.plot(*whole.T, color=style.GREY, lw=0.6, alpha=0.3, zorder=style.BACKDROP)
        [self._trail] = ax.plot([], [], ".-", color=style.INK, lw=1, ms=4)
        [self._held] = ax.plot([], [], "s", color=style.GREEN, ms=11, visible=pocket)
        [self._here] = ax.plot([], [], "o", color=style.INK, ms=7, mec="white")

    def show(self, step: int) -> None:
        self._trail.set_data(*self._path[max(0, step - TRAIL) : step + 1].T)
        self._here.set_data(*self._path[[step]].T)
        self._held.set_data(*self._path[[self._history.pocket_steps[step]]].T)


def _draw_landscape(ax: Axes, run: Run, shown: list[int]) -> None:
    vectors = np.zeros((CELLS, CELLS, len(run.history.start.w)))
    vectors[..., shown] = geometry.cell_centres(ax, CELLS)
    counts = list(map(MistakeCounter(run.examples).count, vectors))
    geometry.fill(ax, counts, cmap=LANDSCAPE, zorder=style.BACKDROP)
    style.note(ax, "paler: fewer mistakes")


def draw_errors(ax: Axes, run: Run, pocket: bool) -> Cursor:
    """Draw the training mistakes of the working vector and of the pocket, step by step."""
    history = run.history
    if pocket:
        changes = np.append(history.swaps, run.updates)
        held = history.pocket_errors[changes]
        ax.step(changes, held, where="post", **CURVE | style.POCKET, label="pocket")
    steps, counts = thinned(history.errors)
    [curve] = ax.plot(steps, counts, marker="." * (run.updates <= 40), **CURVE, label="working")
    curve.set_linewidth(1.3 if run.updates <= 100 else 0.7)
    # The first few vectors of a long run are so poor that they would flatten the rest.
    settled = history.errors[min(run.updates // 20, 50) :].max()
    highest = max(1, min(history.errors.max(), 1.5 * settled))
    ax.set(xlim=(0, max(1, run.updates)), ylim=(-0.03 * highest, 1.05 * highest))
    style.whole_ticks(ax.xaxis, ax.yaxis)
    return Cursor(style.label(ax, "updates", "training mistakes"))


def require_one_line(run: Run) -> None:
    """Refuse a run that a picture of one line among all its rows cannot show."""
    run.examples.require_dense()
    if isinstance(run.examples, JointExamples):
        raise ValueError(
            "A joint run has a vector for each class, and this picture shows one line. "
            "Use plot.errors, plot.regions, plot.snapshot, animate or explore."
        )


def _signed_names(classes: Labels) -> list[str]:
    """Name the two classes, each with the sign that the sentences and controls call it by."""
    pairs = zip(class_names(classes), ("−1", "+1"), strict=True)
    return [name if name == sign else f"{name} (y = {sign})" for name, sign in pairs]
