import inspect
import io
import pickle

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

import pocketlib as pl
from pocketlib.viz import style
from pocketlib.viz.figure import compact, figure_of, still

FIVE = pl.datasets.five_points()
pytestmark = pytest.mark.filterwarnings("error")


def drawn_line(weights):
    ax = pl.plot.data(*FIVE)
    before = len(ax.lines)
    line, arrow = pl.plot.line(weights, ax).lines[before:]
    return line.get_xydata(), arrow.get_xydata()


def test_a_line_lies_where_the_score_is_zero_with_its_arrow_along_the_weights():
    ends, arrow = drawn_line([-9, 2, 0.5])
    assert ends @ [2, 0.5] == pytest.approx([9, 9])
    direction = arrow[1] - arrow[0]
    assert direction / np.hypot(*direction) == pytest.approx([2, 0.5] / np.hypot(2, 0.5))


def test_a_vertical_line_and_no_line():
    ax = pl.plot.line([0, 2, 0])
    assert ax.lines[0].get_xydata().tolist() == [[0, y] for y in ax.get_ylim()]
    assert len(drawn_line([0, 0, 0])[0]) == len(drawn_line([1, 0, 0])[0]) == 0


def test_the_grid_has_a_fixed_size_whatever_the_units():
    X, y = pl.datasets.separable(seed=0)
    shapes = [
        pl.plot.regions(pl.pocket(data, y, seed=0), data, y).images[0].get_array().shape
        for data in (X, X * [40_000, 25])
    ]
    assert shapes[0] == shapes[1]


def test_a_step_rings_the_mistakes_and_marks_the_next_row():
    run = pl.pocket(*FIVE, order="cyclic", bias=False)
    *_, rings, halo = pl.plot.step(run, 4).lines
    assert rings.get_xydata().tolist() == [[2, 3], [4, 5], [6, 2]]
    assert halo.get_xydata().tolist() == [[2, 3]]


def test_one_feature_gets_a_shelf_for_each_class_even_if_one_is_empty():
    ax = pl.plot.step(pl.pla([1, 3], [1, 1]))
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["−1", "+1"]
    assert ax.lines[1].get_xydata().tolist() == [[1, 1], [3, 1]]


def test_a_legend_names_once_all_that_has_a_label_and_nothing_else():
    ax = pl.plot.data(*FIVE)
    ax.plot([0, 1], [0, 1], label="mine")
    key = pl.plot.hulls(*FIVE, witness=[5, 3], ax=ax).get_legend()
    assert [text.get_text() for text in key.get_texts()] == ["−1", "+1", "mine", "in both hulls"]


def test_plots_use_the_callers_axes_and_leave_global_state_alone():
    run, settings = pl.pocket(*FIVE, seed=0), pickle.dumps(dict(matplotlib.rcParams))
    ax = Figure().subplots()
    for draw in (pl.plot.step, pl.plot.errors, pl.plot.weight_space):
        assert draw(run, ax=ax) is ax
        draw(run)
    pl.animate(run, max_frames=3)
    assert pyplot.get_fignums() == []
    assert pickle.dumps(dict(matplotlib.rcParams)) == settings


def test_users_words_stay_as_typed():
    X = pd.DataFrame(FIVE[0], columns=["$a_ and $b^", "<b>x</b>"])
    ax = pl.plot.step(pl.pocket(X, ["_yes", "_yes", "$5-$9", "$5-$9", "_yes"], seed=0))
    still(ax.figure)
    assert (ax.get_xlabel(), ax.get_ylabel()) == tuple(X.columns)
    names = ax.get_legend().get_texts()[:2]
    assert [(t.get_text(), t.get_parse_math()) for t in names] == [
        ("$5-$9 (y = −1)", False),
        ("_yes (y = +1)", False),
    ]


def test_no_pale_colour_tints_the_page():
    for pale in np.random.default_rng(0).integers(244, 256, (300, 3), np.uint8):
        image = Image.fromarray(np.array([[[255, 255, 255], pale]], np.uint8))
        assert Image.open(io.BytesIO(compact(image))).convert("RGB").getpixel((0, 0)) == (255,) * 3


def test_a_still_keeps_a_white_page_and_its_class_colours():
    image = Image.open(io.BytesIO(still(pl.plot.data(*FIVE).figure))).convert("RGB")
    colours = np.array([colour for _, colour in image.getcolors()])
    assert image.getpixel((0, 0)) == (255, 255, 255)
    assert np.abs(colours - [0x00, 0x72, 0xB2]).max(axis=1).min() <= 4


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: pl.plot.data(np.ones((3, 3)), [0, 1, 0]), "needs 2 features"),
        (lambda: pl.plot.line([1, 2, 3, 4]), "finite weights"),
        (lambda: pl.plot.step(pl.pla([1, 3], [0, 1]), 11), "numbered 0 to 10"),
        (lambda: pl.show_source("pla"), "no Python source"),
    ],
)
def test_refusals(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


def test_show_source_sees_through_the_compiler():
    from pocketlib.perceptron.scoring import count_mistakes

    assert "y[i] * score(w, X[i]) <= 0" in repr(pl.show_source(count_mistakes))


@pytest.mark.parametrize("name", sorted(set(dir(pl.plot)) - {"label", "panels", "show"}))
def test_every_plot_takes_the_callers_axes(name):
    plot = getattr(pl.plot, name)
    if inspect.isfunction(plot):
        assert inspect.signature(plot).parameters["ax"].default is None
    else:
        assert name == "style" or name.endswith("Scene")


def test_a_plot_of_several_panels_takes_as_many_axes():
    run, axes = pl.pla(*FIVE, bias=False, max_updates=5), Figure().subplots(1, 2)
    for draw in (
        lambda ax: pl.plot.filmstrip(run, [0, 1], ax=ax),
        lambda ax: pl.plot.update_arrows(run, ax=ax),
        lambda ax: pl.plot.two_spaces([1, 1], *FIVE, ax=ax),
        lambda ax: pl.plot.pixels(np.eye(2, 4), "ab", ax=ax),
    ):
        assert list(draw(axes)) == list(axes)
        with pytest.raises(ValueError, match="2 panels, but ax holds 1"):
            draw(axes[0])


@pytest.mark.parametrize(
    "column",
    [
        pd.Categorical([1, 2], [0, 1, 2]),
        ["first", "second"],
        pd.Categorical(["a", "b"]),
        [False, True],
    ],
)
def test_regions_of_a_category_column_are_the_models_own(column):
    X = pd.DataFrame({"pclass": pd.Series(column).repeat(4), "age": [10, 20, 60, 70] * 2})
    y = [1, 1, 1, 1, 1, 1, 0, 0]
    ax = pl.plot.regions(pl.TreeClassifier().fit(X, y), X, y)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("pclass", "age")
    assert [tick.get_text() for tick in ax.get_xticklabels()] == [str(value) for value in column]
    no, yes = (0.8 + 0.2 * np.array(to_rgb(colour)) for colour in style.CLASS_COLOURS[:2])
    corners = np.asarray(ax.images[0].get_array())[[0, 0, -1, -1], [0, -1, 0, -1]]
    assert corners == pytest.approx(np.array([yes, yes, yes, no]))


def test_rows_and_labels_in_different_orders_are_refused():
    X, y = pd.DataFrame(FIVE[0]), pd.Series(FIVE[1])
    with pytest.raises(ValueError, match="different order"):
        pl.plot.data(X[::-1], y)


@pytest.mark.parametrize("setting", ["font.family", "font.sans-serif"])
def test_the_users_font_is_used(setting):
    with matplotlib.rc_context({setting: ["DejaVu Serif"]}):
        label = pl.plot.data(*FIVE).xaxis.label
        assert label.get_fontname() == "DejaVu Serif"


def test_names_of_seventy_letters_neither_overlap_nor_leave_the_picture():
    names = [
        f"{word} measured at the second visit to the clinic, in standard units"
        for word in ("Height", "Weight")
    ]
    X, y = pd.DataFrame(FIVE[0], columns=names), np.take(names, FIVE[1] > 0)
    run = pl.pocket(X, y, max_updates=5, seed=0)
    for picture in (
        pl.plot.data(X, y),
        pl.plot.snapshot(run, views=("working", "pocket", "errors")),
        pl.plot.filmstrip(run, [0, 1, 2]),
        pl.plot.largest_weights([1, -2], names),
        pl.plot.spread(dict.fromkeys(names, [1, 2]), "error"),
    ):
        figure = figure_of(picture)
        figure.draw_without_rendering()
        texts = {
            text
            for text in figure.findobj(Text)
            if "clinic" in text.get_text() and text.get_visible()
        }
        boxes = [text.get_window_extent() for text in texts]
        assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes) != []
        assert all(
            figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes
        )


def test_bands_show_the_median_between_the_tenth_and_ninetieth_percentiles():
    ax = pl.plot.bands([1, 2], {"a": np.outer(range(11), [1, 2])}, "x", "y")
    assert ax.lines[0].get_xydata().tolist() == [[1, 5], [2, 10]]
    corners = set(map(tuple, ax.collections[0].get_paths()[0].vertices.round(9)))
    assert corners == {(1, 1), (1, 9), (2, 2), (2, 18)}


def test_a_filmstrip_and_a_snapshot_ring_each_steps_mistakes():
    run = pl.pocket(*FIVE, order="cyclic", bias=False, max_updates=5)
    axes = pl.plot.filmstrip(run, [0, 1, 3, 4])
    assert [len(ax.lines[-2].get_xdata()) for ax in axes] == [5, 2, 1, 3]
    assert axes[2].get_title() == "step 3: 1 mistake"
    figure = pl.plot.snapshot(run, 4)
    assert figure.axes[0].lines[-2].get_xydata().tolist() == [[2, 3], [4, 5], [6, 2]]
    assert figure.get_suptitle() == "step 4:  3 wrong,  pocket 1"
    ax = Figure().subplots()
    assert pl.plot.snapshot(run, 4, ax=ax) is ax and len(ax.images) == 1
