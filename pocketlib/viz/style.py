"""The look of every picture. It is applied to axes one by one, so no global setting changes."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgb
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from pocketlib._support.arrays import Floats

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
ORANGE, BLUE, GREEN, PURPLE = "#E69F00", "#0072B2", "#009E73", "#CC79A7"
SKY, RED, YELLOW = "#56B4E9", "#D55E00", "#F0E442"
INK, GREY, PALE, CRIMSON = "#222222", "#777777", "#E6E6E6", "#B2182B"

CLASS_COLOURS = (ORANGE, BLUE, GREEN, PURPLE, SKY, RED, GREY, "#882255", "#999933", INK)
CLASS_MARKERS = ("v", "o", "s", "D", "^", "P", "X", "<", ">", "p", "*")
SERIES_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, INK, GREY)
WORKING: dict[str, Any] = {"color": INK, "linewidth": 1.5}
POCKET: dict[str, Any] = {"color": GREEN, "linewidth": 3.2}
MISTAKE: dict[str, Any] = {
    "ls": "",
    "marker": "o",
    "ms": 9.5,
    "mfc": "none",
    "mec": CRIMSON,
    "mew": 1,
}
BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}  # a legend's place
BACKDROP = -1  # the zorder of what is slow to draw and never moves, so that a film draws it once

LETTERS_AN_INCH = 15  # of axes that are not yet laid out, and so will grow a little

# Matplotlib's own font has no Chinese, Japanese or Korean; these are the usual ones that do.
_FALLBACKS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")
_UNNAMED = re.compile(r"|_child\d+|_nolegend_")

Entries = Sequence[tuple[Artist, object]]


def dress(ax: Axes) -> Axes:
    """Give axes the course's look."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(color=GREY, labelsize=9)
    ax.set_prop_cycle(color=SERIES_COLOURS)
    return ax


def class_style(k: int) -> dict[str, Any]:
    """Return how `ax.plot` should draw class number `k`: its own marker and its own colour."""
    colour, marker = CLASS_COLOURS[k % len(CLASS_COLOURS)], CLASS_MARKERS[k % len(CLASS_MARKERS)]
    return {"ls": "", "marker": marker, "color": colour, "ms": 6, "mec": "white", "mew": 0.4}


def tints(n_classes: int) -> Floats:
    """Return a pale shade of each class's colour, as a line of red, green and blue."""
    return 0.8 + 0.2 * np.array([to_rgb(class_style(k)["color"]) for k in range(n_classes)])


def as_typed() -> dict[str, Any]:
    """Return the text options that show a user's words as they are, `$` and all."""
    installed = font_manager.get_font_names()
    spare = [name for name in _FALLBACKS if name in installed][:1]
    return {"parse_math": False, "fontfamily": [*rcParams["font.family"], "DejaVu Sans", *spare]}


def wrapped(text: object, width: int = 28) -> str:
    """Break a long name into lines of at most `width` letters."""
    lines = str(text).split("\n")
    return "\n".join(textwrap.fill(line, width) if len(line) > width else line for line in lines)


def number(value: float, sign: str = "", digits: int = 3) -> str:
    """Write a number as a book would: with a true minus sign, and never as −0."""
    return f"{value + 0:{sign}.{digits}g}".replace("-", "−")


def label(ax: Axes, x: object = None, y: object = None, title: object = None) -> Axes:
    """Name the axes `x` and `y`, and give the picture a `title`, in plain text."""
    across, up = (max(28, round(LETTERS_AN_INCH * side / ax.figure.dpi)) for side in ax.bbox.size)
    for write, name, room in ((ax.set_xlabel, x, across), (ax.set_ylabel, y, up)):
        if name is not None and wrapped(name, room) == str(name):
            write(str(name), **as_typed())
        elif name is not None:  # its extra lines will shrink the axes, so it gets less room
            write(wrapped(name, max(20, round(0.8 * min(across, up)))), size=9, **as_typed())
    if title is not None:
        ax.set_title(wrapped(title, max(40, across)), fontsize=11, **as_typed())
    return ax


def note(ax: Axes, text: str) -> None:
    """Put a small grey remark, if there is one, in the place of the title."""
    if text:
        ax.set_title(text, fontsize=9, color=GREY)


def whole_ticks(*axes: Axis) -> None:
    """Give each axis that counts something a few ticks, at round whole numbers."""
    for axis in axes:
        axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def name_rows(ax: Axes, names: Iterable[object]) -> None:
    """Write a name beside each of the heights 0, 1, 2, ..., which then run down the page."""
    lines = [wrapped(name, 40) for name in names]
    ax.set_yticks(range(len(lines)), lines, linespacing=0.9, **as_typed())
    ax.set_ylim(len(lines) - 0.4, -0.6)


def labelled(*axes: Axes) -> Entries:
    """Return the first line or patch with each label, in the order in which they were drawn."""
    first: dict[str, Artist] = {}
    for artist in (child for ax in axes for child in ax.get_children()):
        name = str(artist.get_label() or "")
        # Matplotlib would skip every name that starts with "_", but a user's class may have one.
        if isinstance(artist, Line2D | Patch) and not _UNNAMED.fullmatch(name):
            first.setdefault(name, artist)
    return [(artist, name) for name, artist in first.items()]


def legend(owner: Any, entries: Entries | None = None, **placement: Any) -> Legend:
    """Add a legend in plain text to axes or a figure: by default, of all that has a label."""
    entries = labelled(owner) if entries is None else entries
    options = {"fontsize": 9, "edgecolor": PALE, "framealpha": 0.9, "handletextpad": 0.4}
    # The names are set afterwards, because Matplotlib hides any that starts with "_".
    key = owner.legend(
        [artist for artist, _ in entries], ["-"] * len(entries), **options | placement
    )
    for text, (_, name) in zip(key.get_texts(), entries, strict=True):
        text.set(text=wrapped(name, 40), **as_typed())
    return key


def legend_below(figure: Any, entries: Entries) -> Legend:
    """Put one legend under all of a figure's panels, in as many columns as fit."""
    place = {"loc": "outside lower center", "frameon": False, "columnspacing": 1.2}
    columns = len(entries)
    while True:
        key = legend(figure, entries, ncols=columns, **place)
        if columns == 1 or key.get_window_extent().width <= figure.bbox.width:
            return key
        key.remove()
        columns -= 1
