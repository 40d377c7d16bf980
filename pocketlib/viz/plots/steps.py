"""Stills of a history, drawn by the same code as its animation."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from pocketlib._support.arrays import Data
from pocketlib._support.option_checks import whole_number
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.figure import WIDEST, axes_or_new, describe, figure_of, panels_or_new
from pocketlib.viz.scenes.catalogue import scene_of
from pocketlib.viz.scenes.cursor import thinned
from pocketlib.viz.scenes.scene import Camera, step_number
from pocketlib.viz.scenes.walk import holds_pocket
from pocketlib.viz.scenes.walk_views import DataView, WeightView, draw_errors


def step(
    run: Run, at: int = -1, ax: Axes | None = None, pocket: bool | None = None, legend: bool = True
) -> Axes:
    """Draw the data after `at` updates: the lines, the mistakes and the next row to correct."""
    at, ax = step_number(run.updates, at), axes_or_new(ax)
    DataView(ax, run, pocket=holds_pocket(run, pocket)).show(at)
    if legend:
        style.legend(ax, **style.BESIDE)
    return describe(ax, f"The working line after {at} updates, with its mistakes ringed.")


def errors(
    run: Run,
    ax: Axes | None = None,
    pocket: bool | None = None,
    test: tuple[Data, Data] | None = None,
) -> Axes:
    """Draw the training mistakes at each step, of the working vector and of the pocket.

    With `test=(X, y)` it adds their error on those rows, and every curve is a share of its rows.
    """
    if test is not None:
        return _training_and_test(run, test, holds_pocket(run, pocket), ax)
    ax = axes_or_new(ax)
    draw_errors(ax, run, holds_pocket(run, pocket))
    style.legend(ax, loc="upper right")
    return describe(ax, f"Training mistakes over {run.updates} updates; {run.errors} are kept.")


def _training_and_test(run: Run, test: tuple[Data, Data], pocket: bool, ax: Axes | None) -> Axes:
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError("test must be a pair, the new rows and their labels: test=(X, y).")
    history, ax = run.history, axes_or_new(ax)
    training, tested = history.errors / len(run.examples.y), history.test_errors(*test)
    curves = {"training": (training, style.GREEN, "-"), "test": (tested, style.PURPLE, "--")}
    for name, (shares, colour, dashes) in curves.items():
        faint: dict[str, Any] = {"lw": 0.6, "alpha": 0.35} if pocket else {"lw": 1.3, "ls": dashes}
        ax.plot(*thinned(shares), color=colour, **faint, label=f"working, {name}")
        if pocket:
            changes = np.append(history.swaps, run.updates)
            look: dict[str, Any] = {"color": colour, "ls": dashes, "lw": 2.4, "zorder": 3}
            held = shares[history.pocket_steps[changes]]
            ax.step(changes, held, where="post", **look, label=f"pocket, {name}")
    settled = np.maximum(training, tested)[min(run.updates // 20, 50) :].max()
    highest = np.clip(1.5 * settled, 0.01, 1)
    ax.set(xlim=(0, max(1, run.updates)), ylim=(-0.03 * highest, 1.05 * highest))
    style.whole_ticks(ax.xaxis)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    style.label(ax, "updates", "error")
    style.legend(ax, loc="upper right", ncols=2)
    last = history.pocket_steps[-1] if pocket else -1
    ending = f"{training[last]:.1%} in training and {tested[last]:.1%} on the test rows"
    return describe(ax, f"Error over {run.updates} updates. It ends at {ending}.")


def weight_space(
    run: Run, at: int = -1, ax: Axes | None = None, pocket: bool | None = None
) -> Axes:
    """Draw the path of the working vector, with its last moves before step `at` in bold."""
    at, ax = step_number(run.updates, at), axes_or_new(ax)
    WeightView(ax, run, holds_pocket(run, pocket)).show(at)
    return describe(ax, f"The path of the weights over {at} updates.")


def filmstrip(
    run: Run, steps: list[int], pocket: bool | None = None, columns: int = 3, ax: Any = None
) -> Any:
    """Draw several steps side by side in so many `columns`, and return their axes."""
    steps = [step_number(run.updates, at) for at in steps]
    if not steps:
        raise ValueError("Name at least one step to draw.")
    columns = min(whole_number("columns", columns, least=1), len(steps))
    rows = -(-len(steps) // columns)
    size = (min(WIDEST, 3.6 * columns), min(3.1, 8.2 / columns) * rows + 0.8)
    axes = panels_or_new(ax, len(steps), columns, size)
    for ax, at in zip(axes, steps, strict=True):
        DataView(ax, run, pocket=holds_pocket(run, pocket)).show(at)
        count = run.history.errors[at]
        style.label(ax, title=f"step {at:,}: {count:,} mistake{'s' * int(count != 1)}")
        describe(ax, f"At step {at} the working line gets {count} wrong.")
    style.legend_below(figure_of(axes), style.labelled(*axes))
    return axes


def snapshot(subject: Any, at: int = -1, ax: Axes | None = None, **options: Any) -> Any:
    """Return the figure of one frame of `animate(subject, **options)`.

    Given `ax`, it fills those axes with that frame as an image, and returns them.
    """
    scene = scene_of(subject, **options)
    at = step_number(scene.last_step, at)
    scene.figure.alt = f"{scene.alt} Shown at step {at}."
    if ax is None:
        scene.show(at)
        return scene.figure
    ax.imshow(Camera(scene).shoot(at))
    ax.set_axis_off()
    return describe(ax, scene.figure.alt)
