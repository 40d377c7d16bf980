"""A run of PLA, the pocket or the greedy look-alike, as a scene."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from pocketlib._support.arrays import Floats
from pocketlib._support.option_checks import one_of
from pocketlib.perceptron.replay import ReplayedHistory
from pocketlib.perceptron.run import Run
from pocketlib.perceptron.scoring import dot
from pocketlib.viz import style
from pocketlib.viz.scenes.scene import Scene, View
from pocketlib.viz.scenes.walk_views import DataView, WeightView, draw_errors, require_one_line

VIEWS = ("data", "working", "pocket", "weights", "errors")


def holds_pocket(run: Run, wanted: bool | None) -> bool:
    """Say whether to draw a pocket: as the caller wants, or else if the run has one."""
    return run.has_pocket if wanted is None else wanted


class WalkScene(Scene):
    """One panel for each of the `views`.

    "data" has both lines; "working" and "pocket" have one each, to set them side by side.
    """

    key_step_name = "swap"

    def __init__(
        self, run: Run, views: Sequence[str] = ("data", "errors"), pocket: bool | None = None
    ) -> None:
        require_one_line(run)
        names = [views] if isinstance(views, str) else views
        names = [one_of("Each view", name, VIEWS) for name in names or [""]]
        self.run, self.pocket = run, holds_pocket(run, pocket) or "pocket" in names
        self.last_step = run.updates
        self.key_steps = run.history.swaps.tolist() if self.pocket else []
        axes = self.set_stage(len(names))
        if "pocket" in names:  # in the middle, the caption would run into that panel's title
            self._caption.set(x=0.98, horizontalalignment="right")
        self.views = [self._view(name, ax) for name, ax in zip(names, axes, strict=True)]
        self.add_key()
        self.alt = self._summary()

    def caption(self, step: int) -> str:
        history = self.run.history
        text = f"step {step:,}:  {history.errors[step]:,} wrong"
        return text + f",  pocket {history.pocket_errors[step]:,}" * self.pocket

    def sentence(self, step: int) -> str:
        history = self.run.history
        state = f"Step {step:,}: w = {_numbers(history.weights_at(step))} gets "
        state += f"{history.errors[step]:,} wrong"
        if self.pocket and step > 0 and history.pocket_steps[step] == step:
            state += " and goes into the pocket"
        elif self.pocket:
            held = history.pocket_errors[step]
            state += f"; the pocket holds step {history.pocket_steps[step]:,}, with {held:,} wrong"
        if step == self.last_step:
            return f"{state}. The run ends, because {self.run.reason}."
        tell = self._next_replayed if isinstance(history, ReplayedHistory) else self._next_update
        return f"{state}. {tell(step)}"

    def _next_replayed(self, step: int) -> str:
        """Say what the next step did, without assuming that it was a perceptron's update."""
        history, examples = self.run.history, self.run.examples
        change, row = history.vector(step + 1) - history.vector(step), history.rows[step]
        after = _numbers(history.weights_at(step + 1))
        if not change.any():
            return "The next vector is the same."
        if row < 0:
            return f"Next, w changes by {_numbers(examples.public(change))} and becomes {after}."
        x, y = examples.X[row], examples.y[row]
        score, times = dot(history.vector(step), x), change @ x / (x @ x)
        size = "" if _number(abs(times)) == "1" else f"{_number(abs(times))}·"
        return (
            f"Row {row}, x = {_numbers(examples.public(x))}, has y = {_number(y, '+')} and scores "
            f"{_number(score)}, which is {'right' if y * score > 0 else 'a mistake'}. "
            f"Next, w becomes w {'+' if times > 0 else '−'} {size}x = {after}."
        )

    def _next_update(self, step: int) -> str:
        history, start = self.run.history, self.run.history.start
        row = history.rows[step]
        x, y = start.examples.X[row], start.examples.y[row]
        score = dot(history.vector(step), x) * start.scale
        row_weight = 1.0 if start.row_weights is None else float(start.row_weights[row])
        rate = start.rate * start.scale * row_weight
        change = f"{'+' if y > 0 else '−'} {f'{rate:g}·' * (rate != 1)}x"
        close = f", within the margin of {self.run.settings.margin:g}" if y * score > 0 else ""
        return (
            f"Row {row}, x = {_numbers(start.examples.public(x))}, has y = {_number(y, '+')} but "
            f"scores {_number(score)}{close}, so w becomes w {change} = "
            f"{_numbers(history.weights_at(step + 1))}."
        )

    def _view(self, name: str, ax: Axes) -> View:
        if name == "errors":
            return draw_errors(ax, self.run, self.pocket)
        if name == "weights":
            return WeightView(ax, self.run, self.pocket)
        view = DataView(ax, self.run, name != "pocket", self.pocket and name != "working")
        if name != "data":
            walker = "the replayed" if isinstance(self.run.history, ReplayedHistory) else "PLA's"
            title = f"{walker} line" if name == "working" else "the pocket's line"
            style.label(ax, title=f"{title}\n{ax.get_title()}".strip())
        return view

    def _summary(self) -> str:
        history = self.run.history
        text = (
            f"{self.run.algorithm} on {len(self.run.examples.y):,} rows, over {self.last_step:,} "
            f"updates. The working vector ends with {history.errors[-1]:,} wrong."
        )
        return text + f" The pocket ends with {history.pocket_errors[-1]:,}." * self.pocket


def _number(value: float, sign: str = "") -> str:
    return style.number(value, sign, digits=4)


def _numbers(values: Floats, most: int = 5) -> str:
    # What is left of x - x after rounding would only puzzle a reader.
    values = values * (abs(values) > 1e-14 * abs(values).max())
    return f"({', '.join(map(_number, values[:most]))}{', …' * (len(values) > most)})"
