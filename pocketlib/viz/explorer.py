"""Step through a history, change what made it, and watch it change."""

from dataclasses import replace
from typing import Any

import numpy as np

from pocketlib.perceptron.joint import JointExamples
from pocketlib.perceptron.replay import ReplayedHistory
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.exhibit import Control, Exhibit, Frame, Timeline
from pocketlib.viz.experiment import Experiment
from pocketlib.viz.figure import SHARPNESS, compact, page_width
from pocketlib.viz.scenes.catalogue import history_of, scene_of
from pocketlib.viz.scenes.scene import Camera, step_number
from pocketlib.viz.scenes.walk_views import DataView
from pocketlib.viz.screen import Screen

CLICKS = {"flips a label": 0, "adds a −1 point": -1, "adds a +1 point": +1}
REACH_PIXELS = 14 * SHARPNESS
THREE_VIEWS: dict[str, Any] = {"views": ("data", "weights", "errors")}
MENU_LABELS = {"noise": "labels flipped"}


class Player(Exhibit):
    """Any scene, one step at a time."""

    def __init__(self, subject: Any, at: int, alt: str | None, options: dict[str, Any]) -> None:
        self.camera = Camera(scene_of(subject, **options))
        self.step = step_number(self.camera.scene.last_step, at)
        self._alt, self._described = alt, (self.camera, self.step)

    @property
    def sentence(self) -> str:
        """What happens at this step, in numbers."""
        return self.camera.scene.sentence(self.step)

    @property
    def alt(self) -> str:
        """What the picture shows at this step."""
        if self._alt and (self.camera, self.step) == self._described:
            return self._alt
        scene = self.camera.scene
        return f"{scene.alt} Now showing {' '.join(scene.caption(self.step).split())}."

    def act(self, name: str, value: Any = None) -> None:
        if name != "step":
            raise ValueError(f"There is no control called {name!r}.")
        self.step = min(max(value, 0), self.camera.scene.last_step)

    def timeline(self) -> Timeline:
        scene = self.camera.scene
        pace, keys = 700 if scene.last_step <= 30 else 200, sorted(map(int, scene.key_steps))
        return Timeline(int(scene.last_step), self.step, pace, keys, scene.key_step_name)

    def frame(self) -> Frame:
        png = compact(self.camera.shoot(self.step))
        return Frame(png, page_width(self.camera.scene.figure), self.alt, self.sentence)


class Explorer(Player):
    """A player for a run, with controls and clicks that train it again."""

    def __init__(self, run: Run, at: int, alt: str | None, options: dict[str, Any]) -> None:
        self._options = THREE_VIEWS | options
        super().__init__(run, at, alt, self._options)
        self.run, self._experiment = run, Experiment(run)
        self.choices, self.clickable = self._experiment.first_choices, bool(self._data_views())
        self._news = ""
        # The controls that only prepare an edit. "row" is a place among the rows that are drawn.
        self._draft: dict[str, Any] = {"tool": 0, "row": 0, "x1": 0, "x2": 0}

    @property
    def sentence(self) -> str:
        return f"{self._news} {super().sentence}".strip()

    def controls(self) -> list[Control]:
        settings = []
        for name, menu in self._experiment.menus.items():
            chosen = list(menu.values()).index(getattr(self.choices, name))
            settings.append(Control("select", name, MENU_LABELS.get(name, name), chosen, [*menu]))
        seed = Control("number", "seed", "seed", self.choices.seed, limits=(0, 2**53, 1))
        return [*settings, seed, *(self._editing_controls() if self.clickable else [])]

    def act(self, name: str, value: Any = None) -> None:
        self._news = ""
        if name in self._draft:
            self._draft[name] = value
        elif name in self._experiment.menus:
            self._choose(name, list(self._experiment.menus[name].values())[value])
        elif name == "seed":
            self._retrain(seed=int(value))
        elif name == "click":
            self._click(self.camera.scene.figure.transFigure.transform(value))
        elif name == "flip":
            self._flip(int(self._data_views()[0].rows[self._draft["row"]]))
        elif name in ("add_negative", "add_positive"):
            self._add([self._draft["x1"], self._draft["x2"]], +1 if name == "add_positive" else -1)
        elif name == "undo":
            self._retrain(flipped=frozenset(), added=())
        else:
            super().act(name, value)

    def targets(self) -> dict[int, list[float]]:
        """Return where to click for each row that is drawn."""
        view = self._data_views()[0]
        spots = self.camera.scene.figure.transFigure.inverted().transform(view.pixels())
        return dict(zip(view.rows.tolist(), spots.round(4).tolist(), strict=True))

    def _editing_controls(self) -> list[Control]:
        targets, draft, flat = self.targets(), self._draft, self._data_views()[0].projection.flat
        rows, spots = [self._name_of(row) for row in targets], list(targets.values())
        places = zip(("x1", "x2"), self.run.examples.feature_names, strict=False)
        groups = {
            "clicks": [
                Control("select", "tool", "a click", draft["tool"], [*CLICKS]),
                Control("button", "undo", "undo clicks"),
            ],
            "flip a label": [
                Control("select", "row", "or pick row", draft["row"], rows, spots=spots),
                Control("button", "flip", "flip its label"),
            ],
            "add a point": [
                *(Control("number", name, label, draft[name]) for name, label in places),
                Control("button", "add_negative", "add as −1"),
                Control("button", "add_positive", "add as +1"),
            ]
            * flat,
        }
        return [replace(one, group=name, below=True) for name in groups for one in groups[name]]

    def _name_of(self, row: int) -> str:
        features, sign = self.run.examples.features[row], self.run.examples.y[row]
        place = ", ".join(style.number(value, digits=2) for value in features[:2])
        return f"{row}: ({place}{', …' * (len(features) > 2)}), {style.number(sign, '+')}"

    def _data_views(self) -> list[DataView]:
        return [view for view in self.camera.scene.views if isinstance(view, DataView)]

    def _choose(self, name: str, choice: Any) -> None:
        if name != "data":
            self._retrain(**{name: choice})
            return
        edited = self.choices.flipped or self.choices.added
        news = "This is other data, so your flips and added points are gone." if edited else ""
        self._retrain(news, data=choice, flipped=frozenset(), added=())

    def _click(self, pixel: Any) -> None:
        view = next((v for v in self._data_views() if v.ax.bbox.contains(*pixel)), None)
        sign = list(CLICKS.values())[self._draft["tool"]]
        if view is None:
            self._news = "Click among the points."
        elif sign and view.projection.flat:
            self._add(view.ax.transData.inverted().transform(pixel), sign)
        elif sign:
            self._news = "A place in a projection is not one point, so none can be added."
        elif (distances := np.hypot(*(view.pixels() - pixel).T)).min() <= REACH_PIXELS:
            self._flip(int(view.rows[distances.argmin()]))
        else:
            self._news = "Click on a point to flip it, or choose to add points below."

    def _flip(self, row: int) -> None:
        news = f"Row {row} is now {style.number(-self.run.examples.y[row], '+')}."
        self._retrain(news, flipped=self.choices.flipped ^ {row})

    def _add(self, place: Any, sign: int) -> None:
        rows, width = self.run.examples.features.shape
        added = (*self.choices.added, (tuple(place[:width]), sign))
        self._retrain(f"Row {rows} is new.", added=added)

    def _retrain(self, news: str = "", **changes: Any) -> None:
        choices = replace(self.choices, **changes)
        try:
            run = self._experiment.train(choices)
        except ValueError as refusal:
            self._news = f"That change was not made. {refusal}"
            return
        self.camera = Camera(scene_of(run, **self._options))
        self.run, self.choices, self.step, self._news = run, choices, run.updates, news
        self._draft["row"] = min(self._draft["row"], len(run.examples.y) - 1)


def explore(subject: Any, at: int = -1, alt: str | None = None, **options: Any) -> Screen:
    """Return a live view of a run, or of a fitted estimator that keeps a history.

    It opens at step `at`, the last by default. `alt` describes that first picture, and the
    `options` are those of `animate`.
    """
    subject = history_of(subject)
    if not isinstance(subject, Run) or isinstance(subject.examples, JointExamples):
        return Screen(Player(subject, at, alt, options))
    weighted = subject.history.start.row_weights is not None
    # The controls train again with `pla` or `pocket`, which could not repeat these runs.
    if weighted or isinstance(subject.history, ReplayedHistory):
        return Screen(Player(subject, at, alt, THREE_VIEWS | options))
    return Screen(Explorer(subject, at, alt, options))
