"""Figures that show themselves in a notebook, with alt text, and that pyplot never hears of."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from pocketlib.viz.style import dress

PIXELS_PER_INCH = 96
WIDEST = 8.6  # inches; the labels of a wider figure are too small in a window of 700 pixels
SHARPNESS = 2  # a picture has this many pixels for each one that it takes up on the page
LEAST_SCALE = 0.64  # any smaller and labels cannot be read, so a narrow page scrolls instead

Bundle = tuple[dict[str, Any], dict[str, Any]]
_descriptions: WeakKeyDictionary[Axes, list[str]] = WeakKeyDictionary()


class Panel(Axes):
    """Axes that show their whole figure when they end a notebook cell."""

    def _ipython_display_(self) -> None:
        show(self)


class Canvas(Figure):
    """A figure that shows itself when it ends a notebook cell. `alt` says what it shows."""

    alt = ""

    def _ipython_display_(self) -> None:
        show(self)


@dataclass(frozen=True)
class Picture:
    """A figure that is ready to be shown, with the words for those who cannot see it."""

    figure: Figure
    alt: str

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Bundle:
        return bundle(still(self.figure), self.alt, page_width(self.figure))


def panels(
    columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **options: Any
) -> Any:
    """Return the axes of a new figure: one, or an array. `options` go to `Figure.subplots`.

    It has so many `columns` and `rows` of axes. `size` is its width and height in inches.
    """
    size = size or (min(WIDEST, 5.4 * columns), (3.9 if columns < 3 else 3.1) * rows)
    figure = Canvas(figsize=size, dpi=PIXELS_PER_INCH, layout="compressed")
    FigureCanvasAgg(figure)
    axes = figure.subplots(rows, columns, subplot_kw={"axes_class": Panel}, **options)
    for ax in figure.axes:
        dress(ax)
    return axes


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """Return the caller's axes, or those of a new figure."""
    return panels(size=size) if ax is None else ax


def panels_or_new(
    ax: Any,
    count: int,
    columns: int | None = None,
    size: tuple[float, float] | None = None,
    **options: Any,
) -> Any:
    """Return a flat array of `count` axes: the caller's, or a new figure's in rows of `columns`."""
    if ax is not None:
        axes = np.ravel(ax)
        if len(axes) != count:
            raise ValueError(f"This plot has {count} panels, but ax holds {len(axes)} axes.")
        return axes
    columns = min(columns or count, count)
    axes = panels(columns, -(-count // columns), size, squeeze=False, **options).ravel()
    for spare in axes[count:]:
        spare.set_axis_off()
    return axes[:count]


def describe(ax: Axes, sentence: str) -> Axes:
    """Add a sentence to the alt text that the picture gets if its author writes none."""
    _descriptions.setdefault(ax, []).append(sentence)
    return ax


def figure_of(picture: Any) -> Figure:
    """Return the figure behind a figure, axes or an array of axes."""
    return picture if isinstance(picture, Figure) else np.ravel(picture)[0].get_figure(root=True)


def alt_text(figure: Figure) -> str:
    """Return the figure's own alt text, or else what its plots said of themselves."""
    sentences = (sentence for ax in figure.axes for sentence in _descriptions.get(ax, []))
    return getattr(figure, "alt", "") or " ".join(dict.fromkeys(sentences))


def show(picture: Any, alt: str | None = None) -> None:
    """Show a `picture`, which is a figure or its axes, in a notebook. `alt` says what it shows."""
    from IPython.display import display

    figure = figure_of(picture)
    display(Picture(figure, alt or alt_text(figure)))


def still(figure: Figure) -> bytes:
    """Return a figure as a small, sharp PNG."""
    drawn = BytesIO()
    figure.savefig(drawn, format="png", dpi=PIXELS_PER_INCH * SHARPNESS)
    return compact(Image.open(drawn).convert("RGB"))


def compact(image: Image.Image) -> bytes:
    """Return an image as a PNG of few colours."""
    return encode(image.quantize(palette=palette_of([image]), dither=Image.Dither.NONE))


def palette_of(images: list[Image.Image]) -> Image.Image:
    """Choose up to 255 colours that suit all these images."""
    counted = [pair for image in images for pair in image.getcolors(2**16) or _sampled(image)]
    colours = np.array(list(dict.fromkeys(c for _, c in sorted(counted, reverse=True))), np.uint8)
    # The commonest colours are kept exactly. The rest only have to smooth the edges.
    palette = Image.fromarray(colours[None]).quantize(190, Image.Quantize.FASTOCTREE)
    entries = np.vstack([colours[:64], np.reshape(palette.getpalette() or [], (-1, 3))[:190]])
    # Pillow matches white as if it were 252, 252, 252, so an entry near that would tint the page.
    rivals_white = (entries.min(axis=1) >= 248) | (np.linalg.norm(entries - 252, axis=1) < 6)
    palette.putpalette([255, 255, 255, *entries[~rivals_white].ravel().tolist()])
    return palette


def _sampled(image: Image.Image) -> list[Any]:
    return image.resize((256, 256), Image.Resampling.NEAREST).getcolors(2**16) or []


def encode(image: Image.Image, **options: Any) -> bytes:
    """Return an image as PNG bytes."""
    file = BytesIO()
    image.save(file, format="PNG", **options)
    return file.getvalue()


def page_width(figure: Figure) -> int:
    """Return how many pixels wide a figure is on the page."""
    return round(figure.get_figwidth() * PIXELS_PER_INCH)


def bundle(png: bytes, alt: str, width: int, moving: bytes | None = None) -> Bundle:
    """Return the data and the metadata of a notebook output that shows a picture.

    JupyterLab and nbconvert take alt text only from HTML, and VS Code takes it from the plain text.
    The PNG is for print and for viewers without HTML. The HTML shows `moving`, if there is one.
    """
    source = "data:image/png;base64," + b64encode(moving or png).decode()
    look = f"max-width: 100%; min-width: {round(LEAST_SCALE * width)}px; height: auto"
    page = f'<img alt="{escape(alt)}" width="{width}" style="{look}" src="{source}">'
    data = {"text/html": page, "image/png": png, "text/plain": alt or "A picture."}
    return data, {"image/png": {"alt": alt, "width": width}}
