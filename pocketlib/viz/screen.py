"""Widgets that are live while a notebook runs, and plain pictures when it is only read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from pocketlib.viz.exhibit import Exhibit, Frame, Timeline
from pocketlib.viz.figure import Bundle, bundle
from pocketlib.viz.saving import MARK, WIDGET_VIEW

HOW_TO_WAKE = "This is a saved copy. To make it live, choose Run ▸ Run All Cells in Jupyter."


def _text_of(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Saveable:
    """Goes before a widget's class, so that its `stand_in` shows wherever there is no kernel."""

    model_id: str
    _ipython_display_ = None  # ipywidgets 7 would use this, and not `_repr_mimebundle_`

    def stand_in(self) -> Bundle:
        """Return the data, with "text/html" among it, and the metadata of the saved output."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        data, metadata = self.stand_in()
        if isinstance(self, anywidget.AnyWidget):  # it adds what Colab needs
            metadata = metadata | anywidget.AnyWidget._repr_mimebundle_(self)[1]  # type: ignore[index]
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        page = f'{data["text/html"]}\n<p class="pocketlib-saved"><em>{HOW_TO_WAKE}</em></p>'
        return data | {"text/html": page, WIDGET_VIEW: view}, metadata | {MARK: {"live": True}}


class _Viewer(Saveable, anywidget.AnyWidget):
    _esm = _text_of("player.js", "screen.js")
    _css = _text_of("player.css")
    frames: Any = traitlets.List().tag(sync=True)
    panel: Any = traitlets.Dict().tag(sync=True)


class FilmScreen(_Viewer):
    """Plays finished frames in the browser, so it needs no kernel once it is on the page."""

    film = traitlets.Bool(True).tag(sync=True)

    def __init__(self, frames: Sequence[Frame], timeline: Timeline, saved: Bundle) -> None:
        self._saved = saved
        super().__init__(
            frames=[frame._asdict() for frame in frames], panel={"timeline": timeline._asdict()}
        )

    def stand_in(self) -> Bundle:
        return self._saved


class Screen(_Viewer):
    """Shows an `exhibit`, and passes on to it whatever the reader does."""

    answers = traitlets.Int().tag(sync=True)  # the page sends its next action when this changes

    def __init__(self, exhibit: Exhibit) -> None:
        self.exhibit = exhibit
        super().__init__(**self._appearance())
        self.on_msg(lambda _, action, __: self.act(action["name"], action["value"]))

    def act(self, name: str, value: Any = None) -> None:
        """Do what a reader would, as in `act("step", 3)`, and show the result."""
        with self.hold_sync():
            self.answers += 1
            try:
                self.exhibit.act(name, value)
                for trait, content in self._appearance().items():
                    setattr(self, trait, content)
            except Exception as error:
                # JupyterLab hides a callback's traceback in its log, where no learner looks.
                failure = f"The picture is from before this change. {type(error).__name__}: {error}"
                self.frames = [self.frames[0] | {"sentence": failure}]
                self.panel = self._panel()

    def stand_in(self) -> Bundle:
        frame = Frame(**self.frames[0])
        return bundle(frame.png, frame.alt, frame.width)

    def _appearance(self) -> dict[str, Any]:
        return {"frames": [self.exhibit.frame()._asdict()], "panel": self._panel()}

    def _panel(self) -> dict[str, Any]:
        timeline = self.exhibit.timeline()
        return {
            "controls": [vars(control) for control in self.exhibit.controls()],
            "timeline": timeline and timeline._asdict(),
            "clickable": self.exhibit.clickable,
        }
