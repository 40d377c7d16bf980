"""A decision of naive Bayes as a scene: the evidence of one feature after another adds up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from pocketlib._support.arrays import Data, Floats
from pocketlib._support.frames import as_table, is_table
from pocketlib._support.option_checks import whole_number
from pocketlib.classics.bayes.counts import BernoulliNaiveBayes
from pocketlib.viz import style
from pocketlib.viz.scenes.scene import Scene


class EvidenceView:
    """A bar for the prior and for each feature, each starting where the one above it ends.

    Past two classes, it weighs the winner against the runner-up.
    """

    def __init__(self, ax: Axes, model: Any, row: Data, most: int) -> None:
        row = _as_one_row(as_table(row))
        [terms], [joint] = model.contributions(row), model.predict_joint_log_proba(row)
        if len(joint) < 2 or not np.isfinite(np.sort(joint)[-2]):
            raise ValueError("Evidence needs two classes that are both possible. Smooth the model.")
        first, second = np.sort(np.argsort(joint)[-2:])
        self.classes = str(model.classes_[first]), str(model.classes_[second])
        names, amounts = _largest(_feature_names(model, row), terms[second] - terms[first], most)
        self.names = ["prior", *names]
        self.amounts = np.r_[
            model.class_log_prior_[second] - model.class_log_prior_[first], amounts
        ]
        self.totals = np.cumsum(self.amounts)
        self._draw(ax)

    def show(self, step: int) -> None:
        for place, bar in enumerate(self._bars):
            bar.set_visible(place <= step)
        self._ends.set_data(self.totals[: step + 1], np.arange(step + 1))

    def _draw(self, ax: Axes) -> None:
        places, starts = np.arange(len(self.names)), self.totals - self.amounts
        colours = [style.CLASS_COLOURS[int(amount > 0)] for amount in self.amounts]
        ax.use_sticky_edges = False
        self._bars = ax.barh(places, self.amounts, 0.7, starts, color=colours)
        [self._ends] = ax.plot([], [], "o", color=style.INK, ms=5)
        ax.axvline(0, color=style.GREY, lw=1)
        style.name_rows(ax, self.names)
        ax.set_xlim(ax.get_xlim())
        ax.grid(axis="y", color=style.PALE)
        ax.set_axisbelow(True)
        style.label(ax, "← {}      running total of the log-odds      {} →".format(*self.classes))


class EvidenceScene(Scene):
    """How a fitted naive Bayes model decides one row. Pass it to `animate` or `explore`.

    The `most` weightiest features get a step each, and the rest share one.
    """

    def __init__(self, model: Any, row: Data, most: int = 12) -> None:
        [ax] = self.set_stage(1, size=(6.6, 4.6))
        view = self._view = EvidenceView(ax, model, row, most)
        self.views, self.last_step = [view], len(view.names) - 1
        self.alt = f"The evidence of {', '.join(view.names)} adds up to {view.totals[-1]:.2f}."

    def caption(self, step: int) -> str:
        view = self._view
        amount = f"{view.amounts[step]:+.2f}".replace("-", "−")
        chance = f"{view.classes[1]} {expit(view.totals[step]):.1%}"
        return f"{view.names[step]}: {amount}.  So far: {chance}"


def _as_one_row(row: Data) -> Data:
    if hasattr(row, "to_frame"):
        row = row.to_frame().T
    elif not is_table(row):
        row = np.atleast_2d(row.toarray() if hasattr(row, "toarray") else row)
    if len(row) != 1:
        raise ValueError(f"Evidence explains one row, but there are {len(row)}. Pick one.")
    return row


def _feature_names(model: Any, row: Data) -> list[str]:
    names = model.columns_.feature_names(model.n_features_in_)
    if not isinstance(model, BernoulliNaiveBayes):
        return names
    values = np.asarray(model.columns_.encode(row), dtype=float)[0]
    present = values > (model.binarize or 0)
    return [name if here else f"no {name}" for name, here in zip(names, present, strict=True)]


def _largest(names: Sequence[str], amounts: Floats, most: int) -> tuple[list[str], Floats]:
    """Keep the weightiest features, in the order of the columns, and add the others together."""
    ranked, most = np.argsort(-np.abs(amounts), kind="stable"), whole_number("most", most, least=1)
    kept, rest = np.sort(ranked[:most]), ranked[most:]
    if len(rest) <= 1:
        return list(names), amounts
    others = f"{len(rest)} others"
    return [*(names[j] for j in kept), others], np.append(amounts[kept], amounts[rest].sum())
