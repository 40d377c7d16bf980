"""What a history must provide to be drawn, animated and explored."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain
from typing import Any, Protocol, cast

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from PIL import Image

from pocketlib.viz import style
from pocketlib.viz.figure import PIXELS_PER_INCH, SHARPNESS, WIDEST, Canvas, figure_of, panels


class View(Protocol):
    """A part of a picture that follows the steps. They may come in any order."""

    def show(self, step: int) -> None: ...


class Scene(ABC):
    """A figure whose axes stay as they are, while what is drawn on them moves from step to step."""

    figure: Canvas
    alt: str
    last_step: int
    key_steps: Sequence[int] = ()  # an animation keeps these, and the explorer jumps to them
    key_step_name = "key step"
    views: Sequence[View] = ()

    def set_stage(self, columns: int, **options: Any) -> Any:
        """Make the figure, with room for a caption, and return its axes as an array."""
        size = options.pop("size", (6 if columns == 1 else WIDEST, 4.1 if columns < 3 else 3.5))
        axes = panels(columns, size=size, squeeze=False, **options)[0]
        self.figure = figure_of(axes)  # type: ignore[assignment]
        self._caption = self.figure.suptitle("Step", fontsize=11, **style.as_typed())
        return axes

    def add_key(self) -> None:
        """Put one legend under the panels, of all that has a label."""
        if entries := style.labelled(*self.figure.axes):
            style.legend_below(self.figure, entries)

    def show(self, step: int) -> None:
        """Make the figure show this step."""
        self.move(step)
        self._caption.set_text(self.caption(step))

    def move(self, step: int) -> None:
        """Update what is drawn on the axes. Steps may come in any order."""
        for view in self.views:
            view.show(step)

    @abstractmethod
    def caption(self, step: int) -> str:
        """Return a few words for the top of the frame. Each letter costs time to draw."""

    def sentence(self, step: int) -> str:
        """Spell out in numbers what happens at this step."""
        return self.caption(step)


class Camera:
    """Draws a scene's axes, legend and backdrop once, and after that only what may move."""

    def __init__(self, scene: Scene, sharpness: float = SHARPNESS) -> None:
        self.scene = scene
        self._canvas = cast(Any, scene.figure.canvas)
        scene.figure.set_dpi(PIXELS_PER_INCH * sharpness)
        scene.show(0)
        scene.figure.draw_without_rendering()
        scene.figure.set_layout_engine("none")
        self.moving = [*scene.figure.texts, *chain(*map(_contents, scene.figure.axes))]
        for artist in self.moving:
            artist.set_animated(True)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(scene.figure.bbox)

    def shoot(self, step: int) -> Image.Image:
        """Return the picture of a step."""
        self.scene.show(step)
        return self.expose()

    def expose(self) -> Image.Image:
        """Return the picture of the scene as it stands."""
        self._canvas.restore_region(self._background)
        for artist in self.moving:
            self.scene.figure.draw_artist(artist)
        size = self._canvas.get_width_height()
        return Image.frombytes("RGB", size, self._canvas.buffer_rgba(), "raw", "RGBX")


def _contents(ax: Axes) -> list[Artist]:
    """Return what is drawn in front of the backdrop, from back to front."""
    spines = ax.spines.values() if ax.axison else ()  # which a tint would cover
    drawn = [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts, *spines]
    return sorted((a for a in drawn if a.zorder > style.BACKDROP), key=Artist.get_zorder)


def step_number(last: int, at: int) -> int:
    """Return step `at` of 0 to `last`, counting a negative one from the end."""
    try:
        return range(last + 1)[at]
    except (IndexError, TypeError):
        raise ValueError(f"The steps are numbered 0 to {last}, so there is no {at!r}.") from None
