"""The map of the course: one concept for each lesson, and how each leads to the next."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Patch

from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe, figure_of
from pocketlib.viz.marks import BACKING

# Each lesson's concept, with its column and its row on the map.
CONCEPTS = {
    1: ("a linear\nclassifier", 0, 0),
    2: ("PLA", 1, 0),
    3: ("a margin", 2, 0),
    4: ("inseparable\ndata", 1, 1),
    5: ("the pocket", 2, 1),
    6: ("the fewest\nmistakes", 3, 1),
    7: ("spam and\ndigits", 3, 0),
    8: ("logistic\nregression", 3, 2),
    9: ("nearest\nneighbours", 2, 2),
    10: ("decision\ntrees", 1, 2),
    11: ("naive Bayes", 0, 2),
    12: ("k-means", 3, 3),
    13: ("a fair\ncomparison", 0.5, 3),
    14: ("your own\ndata", 1.5, 3),
    15: ("error on\nnew rows", 0.5, 4),
    16: ("room to\nspare", 1.5, 4),
    17: ("kernels", 2.5, 4),
    18: ("many\nclasses", 1.5, 5),
    19: ("hidden\nlayers", 2.5, 5),
}
RIVALS = 0  # stands for the frame round the classifiers of lessons 8 to 11
LINKS = (
    (1, "is trained\nby", 2),
    (2, "stops if\nthere is", 3),
    (2, "never stops on", 4),
    (4, "call for", 5),
    (5, "aims at", 6),
    (5, "is tried on", 7),
    (6, "is a goal\nsmoothed by", 8),
    (4, "may suit", 9),
    (4, "may suit", 10),
    (11, "is sometimes", 1),
    (9, "share the idea\nof distance with", 12),
    (RIVALS, "meet the pocket in", 13),
    (13, "guides you\non", 14),
    (13, "measures", 15),
    (15, "can fall\nwith", 16),
    (16, "also\nhelps", 17),
    (16, "also helps with", 18),
    (17, "have a rival in", 19),
)
PARTS = (
    ("Part I: the perceptron and the pocket", range(1, 8), style.BLUE, "-"),
    ("Part II: the other classics", range(8, 13), style.ORANGE, "--"),
    ("Part III: choosing", range(13, 15), style.GREEN, ":"),
    ("Part IV: what the perceptron became", range(15, 20), style.PURPLE, "-."),
)


def course_map(ax: Axes | None = None) -> Axes:
    """Draw the concepts of the course, with their lesson numbers, joined by labelled arrows."""
    ax = axes_or_new(ax, (8.6, 8.4))
    ax.set(xlim=(-0.38, 3.38), ylim=(5.3, -0.3))
    ax.set_axis_off()
    places = {lesson: (x, y) for lesson, (_, x, y) in CONCEPTS.items()} | {RIVALS: (0.5, 2.2)}
    boxes = {RIVALS: _box(ax, (1.5, 2), 3.68, 0.62, fc="none", ec=style.GREY, lw=0.7)}
    for part, lessons, colour, dashes in PARTS:
        look = {"fc": (colour, 0.13), "ec": colour, "ls": dashes, "lw": 1.5, "label": part}
        for lesson in lessons:
            boxes[lesson] = _box(ax, places[lesson], 0.54, 0.48, **look)
            _name(ax, lesson)
    for start, words, end in LINKS:
        ends = {"patchA": boxes[start], "patchB": boxes[end]}
        _link(ax, places[start], places[end], words, ends)
    style.legend_below(figure_of(ax), style.labelled(ax))
    return describe(ax, "A map of the course. " + " ".join(_sentence(*link) for link in LINKS))


def _box(ax: Axes, centre: tuple[float, float], width: float, height: float, **look: Any) -> Patch:
    corner = (centre[0] - width / 2, centre[1] - height / 2)
    shape = "round,pad=0,rounding_size=0.04"
    return ax.add_patch(FancyBboxPatch(corner, width, height, shape, **look))


def _name(ax: Axes, lesson: int) -> None:
    name, x, y = CONCEPTS[lesson]
    ax.text(x, y - 0.15, f"lesson {lesson}", ha="center", va="center", size=9, color=style.INK)
    ax.text(x, y + 0.07, name, ha="center", va="center", size=10, weight="bold", linespacing=1.1)


def _link(
    ax: Axes, start: tuple[float, float], end: tuple[float, float], words: str, boxes: dict
) -> None:
    arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=13, **boxes)
    ax.add_patch(arrow).set(color=style.GREY, lw=1.2)
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    level = start[1] == end[1]  # a level arrow is too short to carry its words, so they go above
    lift, anchor = (0.05, "bottom") if level else (0.03, "center")
    ax.text(x, y - lift, words, ha="center", va=anchor, size=9, style="italic", bbox=BACKING)


def _sentence(start: int, words: str, end: int) -> str:
    names = {lesson: f"{name} ({lesson})" for lesson, (name, _, _) in CONCEPTS.items()}
    names[RIVALS] = "the classifiers of lessons 8 to 11"
    sentence = f"{names[start]} {words} {names[end]}.".replace("\n", " ")
    return sentence[0].upper() + sentence[1:]
