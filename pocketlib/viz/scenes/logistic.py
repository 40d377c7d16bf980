"""The climb of a fitted logistic regression, as a scene."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from pocketlib._support.option_checks import one_of
from pocketlib.classics.logistic.estimator import LogisticClassifier
from pocketlib.viz import style
from pocketlib.viz.scenes.logistic_views import HillView, draw_likelihood, draw_rows
from pocketlib.viz.scenes.scene import Scene, View

VIEWS: dict[str, Any] = {"data": draw_rows, "weights": HillView, "likelihood": draw_likelihood}
ENDINGS = {
    "converged": "This is the top of the hill.",
    "max_iter": "The budget of steps is spent.",
    "separable": "Every row is right, so longer weights would always be likelier.",
}


def view_of(model: LogisticClassifier, name: str, ax: Axes) -> View:
    """Draw the background of one of the `VIEWS` of a fitted model."""
    if not (isinstance(model, LogisticClassifier) and hasattr(model, "solver_")):
        raise ValueError("There is no climb to draw. Pass a LogisticClassifier after calling fit.")
    return VIEWS[one_of("Each view", name, VIEWS)](ax, model)


class LogisticScene(Scene):
    """One panel for each of the `views`: "data", "weights" and "likelihood"."""

    key_step_name = "doubling"

    def __init__(
        self, model: LogisticClassifier, views: Sequence[str] = ("data", "likelihood")
    ) -> None:
        names = [views] if isinstance(views, str) else views or [""]
        axes = self.set_stage(len(names))
        self.views = [view_of(model, name, ax) for name, ax in zip(names, axes, strict=True)]
        self.add_key()
        self._climb, self._stop, self.last_step = model.history_, model.stop_, model.n_iter_
        self._unit = "pass" if model.solver == "stochastic" else "step"
        # Most of a climb happens early, so steps 1, 2, 4, 8, ... are always shown.
        self.key_steps = [2**power for power in range(self.last_step.bit_length())]
        first, last = self._climb.log_likelihood[[0, -1]]
        self.alt = (
            f"Logistic regression on {self._climb.n_rows:,} rows. The log-likelihood goes from "
            f"{first:.4g} to {last:.4g} by {self._unit} {self.last_step:,}."
        )

    def caption(self, step: int) -> str:
        value = style.number(self._climb.log_likelihood[step], digits=5)
        return f"{self._unit} {step:,}:  log-likelihood {value}"

    def sentence(self, step: int) -> str:
        if step == self.last_step:
            return f"At {self.caption(step)}. {ENDINGS[self._stop]}"
        change = self._climb.log_likelihood[step + 1] - self._climb.log_likelihood[step]
        way = "raises" if change >= 0 else "lowers"
        return f"At {self.caption(step)}. The next {self._unit} {way} it by {abs(change):.3g}."
