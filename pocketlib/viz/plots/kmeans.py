"""Stills of a clustering."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe, panels_or_new
from pocketlib.viz.scenes.kmeans import ClusterView, amount, history_of, step_title
from pocketlib.viz.scenes.scene import step_number


def clusters(model: Any, at: int = -1, ax: Axes | None = None) -> Axes:
    """Draw a fitted clustering after step `at`: the rows, and the centre that each belongs to."""
    history = history_of(model)
    at, ax = step_number(len(history.actions) - 1, at), axes_or_new(ax)
    ClusterView(ax, model).show(at)
    k, sse = len(history.centres[at]), amount(history.sse[at])
    return describe(ax, f"{len(history.X):,} rows in {k} clusters, with an SSE of {sse}.")


def cluster_steps(model: Any, steps: Sequence[int], ax: Any = None) -> list[Axes]:
    """Draw several steps of one clustering side by side. `ax` may hold axes for each."""
    history = history_of(model)
    steps = [step_number(len(history.actions) - 1, at) for at in steps]
    return _side_by_side([(model, at, step_title(history, at)) for at in steps], ax)


def clusterings(models: Mapping[str, Any], ax: Any = None) -> list[Axes]:
    """Draw a dict of fitted `models` side by side, each under its name and its SSE."""
    stills = [
        (model, -1, f"{name}: SSE {amount(history_of(model).sse[-1])}")
        for name, model in models.items()
    ]
    return _side_by_side(stills, ax)


def restarts(model: Any, ax: Axes | None = None) -> Axes:
    """Draw the SSE that each start of a fitted `KMeans` ended with, and the lowest so far."""
    if not hasattr(model, "start_inertias_"):
        raise ValueError("This needs a fitted pl.KMeans. Call fit first.")
    ax, sse = axes_or_new(ax), model.start_inertias_
    starts = np.arange(1, len(sse) + 1)
    lowest = np.minimum.accumulate(sse)
    ax.step(starts, lowest, where="post", **style.POCKET, label="lowest so far (the pocket)")
    ax.plot(starts, sse, "o", color=style.INK, ms=4, label="this start")
    ax.set_ylim(0, 1.3 * sse.max() or 1)
    style.whole_ticks(ax.xaxis)
    style.label(ax, "start", "final SSE")
    style.legend(ax, style.labelled(ax)[::-1], loc="upper right", ncols=2)
    return describe(ax, f"The final SSE of {len(sse)} starts. The lowest is {amount(sse.min())}.")


def _side_by_side(stills: list[tuple[Any, int, str]], given: Any) -> list[Axes]:
    if not stills:
        raise ValueError("There is nothing to draw. Give at least one step or model.")
    axes = panels_or_new(given, len(stills), columns=3).tolist()
    for ax, (model, at, title) in zip(axes, stills, strict=True):
        clusters(model, at, ax)
        style.label(ax, title=f"{title}\n{ax.get_title()}".strip())
    return axes
