"""The history of `KMeans` or `BisectingKMeans`, as a scene."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.arrays import Floats
from pocketlib.classics.kmeans.clusterer import Clusterer, ClusterHistory
from pocketlib.viz import geometry, style
from pocketlib.viz.plots.plane import draw_classes
from pocketlib.viz.scenes.cursor import draw_curve
from pocketlib.viz.scenes.projection import Projection
from pocketlib.viz.scenes.scene import Scene

CENTRE: dict[str, Any] = {"ms": 11, "mec": style.INK, "mew": 1.6, "zorder": 4}
STEEPEST = 30  # an SSE that falls by a greater factor is drawn on a logarithmic scale


def history_of(model: Any) -> ClusterHistory:
    """Return the history of a fitted clustering, or say what is needed instead."""
    if not (isinstance(model, Clusterer) and hasattr(model, "labels_")):
        raise ValueError("This needs a fitted pl.KMeans or pl.BisectingKMeans. Call fit first.")
    return model.history_


class ClusterView:
    """The rows in their clusters' colours, each tied to its centre by a thin line."""

    def __init__(self, ax: Axes, model: Any) -> None:
        history = self._history = history_of(model)
        names = model.columns_.feature_names(history.X.shape[1])
        self._projection, self._one_feature = Projection(history.X, names), len(names) == 1
        self._points = self._projection.place(history.X[self._projection.rows])
        most = max(map(len, history.centres))
        [self._ties] = ax.plot([], [], color="#C4C4C4", lw=0.6)
        self._members = draw_classes(ax, self._points, np.zeros(len(self._points)), most)
        [self._moves] = ax.plot([], [], ".-", color=style.INK, lw=1.5, zorder=3)
        self._centres = [ax.plot([], [], **style.class_style(c) | CENTRE)[0] for c in range(most)]
        self._frame(ax)

    def show(self, step: int) -> None:
        centres = self._centres_at(step)
        labels = self._history.labels[step][self._projection.rows]
        self._ties.set_data(*_segments(self._points, centres[labels]))
        moved = self._history.actions[step] == "move"
        self._moves.set_data(*_segments(self._centres_at(step - moved), centres))
        for c, (members, centre) in enumerate(zip(self._members, self._centres, strict=True)):
            members.set_data(*self._points[labels == c].T)
            centre.set_data(*centres[c : c + 1].T)

    def _centres_at(self, step: int) -> Floats:
        # With one feature, the centres float above the rows so that the ties can be seen.
        return self._projection.place(self._history.centres[step]) + [0, self._one_feature]

    def _frame(self, ax: Axes) -> None:
        # A start far outside the data would shrink the data to a dot, so it is left out of view.
        reach = np.ptp(self._points, axis=0) / 2 + [0, self._one_feature]
        low, high = self._points.min(axis=0) - reach, self._points.max(axis=0) + reach
        geometry.frame(ax, np.vstack([self._points, self._centres_at(0).clip(low, high)]))
        style.label(ax, *self._projection.names)
        if self._one_feature:
            ax.set(aspect="auto", ylim=(-0.4, 1.4), yticks=[0, 1], yticklabels=["rows", "centres"])
        style.note(ax, self._projection.note)


class KMeansScene(Scene):
    """The clusters beside the SSE, step by step."""

    key_step_name = "split"

    def __init__(self, model: Any) -> None:
        history = self._history = history_of(model)
        self._converged, self.last_step = model.converged_, len(history.actions) - 1
        self.key_steps = [at for at, action in enumerate(history.actions) if action == "split"]
        if not self.key_steps:
            self.key_steps, self.key_step_name = range(1, self.last_step, 2), "move"
        left, right = self.set_stage(2)
        steep = history.sse.max() > STEEPEST * history.sse.min() > 0
        cursor = draw_curve(right, history.sse, "step", "SSE" + " (logarithmic scale)" * int(steep))
        right.set(**{"yscale": "log"} if steep else {"ylim": (0, None)})
        self.views = [ClusterView(left, model), cursor]
        self.alt = (
            f"{type(model).__name__} groups {len(history.X):,} rows round "
            f"{len(model.cluster_centers_)} centres in {self.last_step} steps. "
            f"The SSE goes from {amount(history.sse[0])} to {amount(history.sse[-1])}."
        )

    def caption(self, step: int) -> str:
        return step_title(self._history, step)

    def sentence(self, step: int) -> str:
        sse = self._history.sse
        text = f"Step {step}: {self._event(step)}. The SSE is {amount(sse[step])}"
        text += f", and was {amount(sse[step - 1])}." if step else "."
        cut_short = step == self.last_step and not self._converged
        return text + " The run was cut short by max_iter." * cut_short

    def _event(self, step: int) -> str:
        history = self._history
        changed = np.count_nonzero(history.labels[step] != history.labels[max(step - 1, 0)])
        k = len(history.centres[step])
        return {
            "start": "all the rows are in one cluster",
            "assign": "each row joins its nearest centre" + f" (changes: {changed:,})" * (step > 0),
            "move": "an empty cluster takes the farthest row, and " * bool(changed)
            + "each centre moves to the mean of its rows",
            "split": f"{changed:,} rows leave their cluster for a new one, making {k}",
            "merge": f"two clusters become one, leaving {k}",
        }[history.actions[step]]


def step_title(history: ClusterHistory, step: int) -> str:
    """Name a step in a few words."""
    return f"step {step}: {history.actions[step]},  SSE {amount(history.sse[step])}"


def amount(sse: float) -> str:
    """Write an SSE to four digits or so."""
    return f"{sse:,.0f}" if 1e3 <= sse < 1e9 else f"{sse:.4g}"


def _segments(starts: Floats, ends: Floats) -> Floats:
    """Return the x and y of many separate segments, with gaps, so that one line draws them all."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2).T
