"""Pictures of Bayes' rule, and of what a naive Bayes model believes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse

from pocketlib._support.arrays import Data
from pocketlib._support.option_checks import number_between
from pocketlib.course.figures.evidence_scene import EvidenceView
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe
from pocketlib.viz.plots.plane import regions


def inbox(spam_share: float, in_spam: float, in_ham: float, ax: Axes | None = None) -> Axes:
    """Draw 1,000 mails, of which `spam_share` are spam, filled in if they hold a word.

    `in_spam` and `in_ham` are the shares of each kind of mail that hold it.
    """
    ax = axes_or_new(ax, (8.4, 4.1))
    n_spam = round(1000 * number_between("spam_share", spam_share, 0, 1))
    groups = [(1, "spam", 0, n_spam, in_spam), (0, "ham", n_spam, 1000 - n_spam, in_ham)]
    counts = []
    for k, name, first, size, rate in groups:
        counts.append(round(size * number_between(f"in_{name}", rate, 0, 1)))
        with_word, without = np.split(first + np.arange(size), counts[-1:])
        look: Any = style.class_style(k) | {"ms": 8}
        hollow: Any = look | {"mfc": "none", "mec": look["color"], "ms": 4, "mew": 0.6}
        ax.plot(*_seats(with_word), **look, label=f"{name} with the word")
        ax.plot(*_seats(without), **hollow, alpha=0.6, label=f"{name} without")
    title = f"{counts[0]} spam and {counts[1]} ham hold the word"
    ax.set(xticks=[], yticks=[], xlim=(0, 51), ylim=(0, 21))
    style.label(ax, "50 columns", "20 mails in each", title)
    style.legend(ax, loc="upper center", bbox_to_anchor=(0.5, -0.07), ncols=4, frameon=False)
    return describe(ax, f"Of 1,000 mails, {n_spam} are spam; {title}.")


def evidence(model: Any, row: Data, most: int = 12, ax: Axes | None = None) -> Axes:
    """Draw how the prior and the `most` weightiest features of one `row` add up to its log-odds."""
    ax = axes_or_new(ax)
    view = EvidenceView(ax, model, row, most)
    view.show(len(view.names) - 1)
    return describe(ax, f"Bars for {', '.join(view.names)} add up to {view.totals[-1]:.2f}.")


def bell_curves(model: Any, X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """Draw the regions of a `GaussianNaiveBayes`, and one standard deviation of each class."""
    ax = regions(model, model.columns_.match(X), y, ax)
    for k, (mean, variance) in enumerate(zip(model.theta_, model.var_, strict=True)):
        look = {"ec": style.class_style(k)["color"], "ls": ("-", "--")[k % 2], "lw": 2.2}
        ax.add_patch(Ellipse(mean, *(2 * np.sqrt(variance)), fill=False, zorder=3, **look))
    return describe(ax, "Upright ellipses show the bell curves fitted to each class.")


def _seats(mails: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return 1 + mails // 20, 20 - mails % 20
