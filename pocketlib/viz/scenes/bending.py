"""A boundary that bends as it learns: the kernel perceptron's updates, and a tower's growth."""

from abc import abstractmethod
from typing import Any

import numpy as np

from pocketlib._support.arrays import Floats, Ints
from pocketlib._support.estimator_input import require_fitted
from pocketlib.perceptron.joint import sole_winners
from pocketlib.viz import style
from pocketlib.viz.scenes.cursor import CURVE, Cursor, thinned
from pocketlib.viz.scenes.projection import Projection, RegionView
from pocketlib.viz.scenes.scene import Scene


class BendingScene(Scene):
    """The rows with their mistakes ringed, beside the count of mistakes at each step.

    With one or two features the plane is tinted by class. More get a projection, with no tint.
    """

    def __init__(self, model: Any, errors: Ints, counted: str, first: int) -> None:
        self._model, self._errors, self._first = model, errors, first
        self._history, self.last_step = model.history_, len(errors) - 1
        left, right = self.set_stage(2)
        X, codes = self._history.X, self._history.codes
        projection = Projection(X, model.columns_.feature_names(X.shape[1]))
        self._rows = RegionView(left, projection, codes, model.classes_, self.predict)
        steps, counts = thinned(errors)
        right.plot(first + steps, counts, marker="o" * (len(errors) <= 20), **CURVE)
        right.set_ylim(bottom=-0.04 * max(1, errors.max()))
        style.whole_ticks(right.xaxis, right.yaxis)
        style.label(right, counted, "training mistakes")
        self._cursor = Cursor(right)

    @abstractmethod
    def predict(self, X: Floats, step: int) -> Ints:
        """Classify rows as the model would have at this step."""

    def move(self, step: int) -> None:
        self._rows.show(step)
        self._cursor.show(self._first + step)


class KernelScene(BendingScene):
    """Step t shows the working scores after t updates, and marks the row of the last one."""

    key_step_name = "doubling"

    def __init__(self, model: Any) -> None:
        super().__init__(model, model.history_.errors, "updates", first=0)
        look: dict[str, Any] = {"ms": 14, "mfc": "none", "mec": style.INK, "mew": 1.5}
        [self._updated] = self._rows.ax.plot([], [], "s", **look, label="last update")
        self.add_key()
        self.key_steps = [2**power for power in range(self.last_step.bit_length())]
        self.alt = (
            f"A kernel perceptron makes {self.last_step:,} updates, after which its working "
            f"scores get {self._errors[-1]:,} of {self._errors[0]:,} rows wrong."
        )

    def predict(self, X: Floats, step: int) -> Ints:
        return sole_winners(self._history.scores(X, step))

    def move(self, step: int) -> None:
        super().move(step)
        self._updated.set_data(*self._rows.place(self._history.rows[:step][-1:]).T)

    def caption(self, step: int) -> str:
        return f"update {step:,}:  {self._errors[step]:,} wrong"

    def sentence(self, step: int) -> str:
        if step == 0:
            return "Step 0: no update yet, so every score is 0."
        rows = self._history.rows[:step]
        averaged = step == self.last_step and self._model.keep == "averaged"
        return (
            f"Update {step:,} raises the count of row {rows[-1]} to {np.sum(rows == rows[-1]):,}. "
            f"The mistakes go from {self._errors[step - 1]:,} to {self._errors[step]:,}."
        ) + " The model predicts with the average over all the visits." * averaged


class TowerScene(BendingScene):
    """Step 0 shows the first unit alone, and each later step adds one."""

    key_step_name = "unit"

    def __init__(self, model: Any) -> None:
        require_fitted(model)
        super().__init__(model, model.errors_, "units", first=1)
        self.add_key()
        self.key_steps = range(self.last_step + 1)
        self.alt = (
            f"A tower grows to a height of {model.n_units_}, and its training mistakes go from "
            f"{self._errors[0]:,} to {self._errors[-1]:,}."
        )

    def predict(self, X: Floats, step: int) -> Ints:
        return sole_winners(self._model.staged_scores(X, step + 1))

    def caption(self, step: int) -> str:
        return f"{step + 1} unit{'s' * (step > 0)}:  {self._errors[step]:,} wrong"
