"""Novikoff's proof as a scene: the room that its two inequalities leave for the working vector."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pocketlib._support.arrays import Floats
from pocketlib.best_line.separability import separability
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.scenes.scene import Scene

FLOOR: dict[str, Any] = {"color": style.BLUE, "ls": "--"}
CEILING: dict[str, Any] = {"color": style.RED, "ls": "-."}


class MeasuredRun:
    """A run in the proof's terms: at each step, w's part `along` u and its part `across` u.

    u is the widest separator of the data, and the run is scaled as if its rate were 1.
    """

    def __init__(self, run: Run) -> None:
        result: Any = separability(run.examples.features, run.examples.y, run.examples.bias)
        W = run.history.weights / run.settings.rate
        sizes, settings = run.history.start.row_weights, run.settings
        walks = run.has_pocket or settings.keep == "last"
        plain = walks and not settings.margin and (sizes is None or (sizes == 1).all())
        if not (result.separable and plain) or W[0].any() or run.updates == 0:
            raise ValueError(
                "The proof is about plain PLA's updates, from a zero start, on separable data. "
                "Pass a run like that; pl.separability(X, y) tells you about the data."
            )
        self.margin, self.radius, self.bound = result.margin, result.radius, result.bound
        self.along = W @ result.weights
        self.across = np.linalg.norm(W - np.outer(self.along, result.weights), axis=1)


class ProofScene(Scene):
    """The wall at tγ and the circle of radius R√t, played until no vector fits between them."""

    def __init__(self, run: Run) -> None:
        self._walk = walk = MeasuredRun(run)
        self._updates, self.key_steps = run.updates, [run.updates]
        self.last_step = int(min(walk.bound, 1e15)) + 1
        ax: Axes = self.set_stage(1, size=(6.6, 4.6))[0]
        reach = 1.08 * walk.radius * np.sqrt(self.last_step)
        ax.set(xlim=(-0.3 * reach, reach), ylim=(-0.03 * reach, 0.75 * reach), aspect="equal")
        style.label(ax, "part of w along u", "size of the part across u")
        self._wall = ax.axvline(0, **FLOOR, label="wall at tγ")
        [self._circle] = ax.plot([], [], **CEILING, label="circle of radius R√t")
        [self._room] = ax.fill([0], [0], color=style.GREEN, alpha=0.2, lw=0, label="room left")
        [self._path] = ax.plot([], [], **style.WORKING, label="working vector")
        self._path.set(marker="o", markevery=[-1])
        self.add_key()
        self.alt = (
            f"A wall overtakes a growing circle, leaving no room for update {self.last_step:,}. "
            f"The working vector stays between them for its {run.updates:,} updates."
        )

    def move(self, step: int) -> None:
        walk = self._walk
        wall, radius = step * walk.margin, walk.radius * np.sqrt(step)
        self._wall.set_xdata([wall, wall])
        self._circle.set_data(*_arc(radius, np.pi).T)
        opening = np.arccos(min(1, np.sqrt(step / walk.bound)))
        self._room.set_xy(np.vstack([_arc(radius, opening), [wall, 0]]))
        self._path.set_data(walk.along[: step + 1], walk.across[: step + 1])
        self._path.set_alpha(1 if step <= self._updates else 0.25)

    def caption(self, step: int) -> str:
        if step == self.last_step:
            return f"t = {step:,}: no room, so no run gets this far"
        return f"t = {step:,}" + f": this run ended at {self._updates:,}" * (step >= self._updates)


def _arc(radius: float, angle: float) -> Floats:
    turns = np.linspace(0, angle, 80)
    return radius * np.column_stack([np.cos(turns), np.sin(turns)])
