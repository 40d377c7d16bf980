import json

import numpy as np
import pytest

import pocketlib as pl
from pocketlib.viz.experiment import SETS
from pocketlib.viz.saving import WIDGET_VIEW, drop_widgets


@pytest.fixture
def explorer():
    return pl.explore(pl.pocket(*pl.datasets.separable(40, 0.2, seed=0), seed=0)).exhibit


def control(exhibit, name):
    return next(one for one in exhibit.controls() if one.name == name)


def choose(exhibit, **choices):
    for name, option in choices.items():
        exhibit.act(name, control(exhibit, name).options.index(option))


def click(explorer, point):
    scene = explorer.camera.scene
    pixel = scene.views[0].ax.transData.transform(point)
    explorer.act("click", scene.figure.transFigure.inverted().transform(pixel))


def test_stepping_jumping_and_the_sentence():
    run = pl.pocket(*pl.datasets.five_points(), order="cyclic", bias=False, max_updates=20)
    widget = pl.explore(run, at=0)
    [start] = widget.frames
    assert widget.panel["timeline"]["keys"] == [0, 1, 3]
    widget.act("step", 3)
    assert widget.frames[0]["png"] != start["png"]
    assert widget.frames[0]["sentence"] == (
        "Step 3: w = (8, −2) gets 1 wrong and goes into the pocket. "
        "Row 3, x = (6, 2), has y = −1 but scores 44, so w becomes w − x = (2, −4)."
    )
    assert json.loads(json.dumps(widget.panel))["timeline"]["at"] == 3


def test_a_run_with_no_pocket_has_no_swaps_to_jump_to(explorer):
    choose(explorer, keeper="last")
    assert explorer.timeline().keys == []


def test_saving_leaves_the_picture_and_other_peoples_widgets():
    data, metadata = pl.explore(pl.pla([1, 3], [0, 1]), alt="<b>")._repr_mimebundle_()
    theirs = {"data": {WIDGET_VIEW: {}}, "metadata": {}}
    assert WIDGET_VIEW in data
    drop_widgets({"cells": [{}, {"outputs": [{"data": data, "metadata": metadata}, theirs]}]})
    assert WIDGET_VIEW not in data and WIDGET_VIEW in theirs["data"]
    assert data["image/png"].startswith(b"\x89PNG") and data["text/plain"] == "<b>"
    assert 'alt="&lt;b&gt;"' in data["text/html"] and "Run All Cells" in data["text/html"]


def test_one_click_breaks_pla_and_the_pocket_survives(explorer):
    first = explorer.run
    X, y = first.examples.features, first.examples.y
    row = np.flatnonzero(y > 0)[np.hypot(*(X[y > 0] - X[y > 0].mean(axis=0)).T).argmin()]
    explorer.act("step", 1)
    explorer.act("click", explorer.targets()[row])
    assert np.flatnonzero(explorer.run.examples.y != y).tolist() == [row]
    assert (first.stop, explorer.run.stop, explorer.run.errors) == ("converged", "max_updates", 1)
    assert explorer.step == explorer.run.updates
    explorer.act("undo")
    assert explorer.run.weights.tolist() == first.weights.tolist()


def test_undo_brings_back_the_very_run_that_was_opened():
    X, y = pl.datasets.noisy(50, seed=0)
    for run in pl.pocket(X, y), pl.PerceptronClassifier("averaged", max_iter=3).fit(X, y).run_:
        explorer = pl.explore(run).exhibit
        explorer.act("flip")
        assert explorer.run.examples.y[0] != run.examples.y[0]
        explorer.act("undo")
        assert explorer.run.history.rows.tolist() == run.history.rows.tolist()


def test_a_click_adds_a_point_where_it_lands(explorer):
    choose(explorer, tool="adds a +1 point")
    click(explorer, [0.25, -0.5])
    assert explorer.run.examples.features[40] == pytest.approx([0.25, -0.5])
    assert explorer.run.examples.y[40] == 1


def test_edits_outlast_new_noise_and_a_new_seed_and_their_loss_is_told(explorer):
    clean = explorer.run.examples.y
    choose(explorer, noise="10%")
    for action in [("x1", 0.5), ("x2", -1), ("add_negative",), ("row", 7), ("flip",), ("seed", 4)]:
        explorer.act(*action)
    expected = np.append(pl.datasets.flip_labels(clean, 0.1, seed=4), -1)
    expected[7] *= -1
    assert explorer.run.examples.y.tolist() == expected.tolist()
    assert explorer.run.examples.features[40].tolist() == [0.5, -1]
    choose(explorer, data="five points")
    assert "added points are gone" in explorer.sentence and control(explorer, "row").value == 4


def test_each_control_retrains_as_the_library_would(explorer):
    choose(explorer, data="rings", noise="10%", order="shuffled", keeper="ratchet")
    explorer.act("seed", 4)
    X, y = SETS["rings"]()
    y = pl.datasets.flip_labels(y, 0.1, seed=4)
    expected = pl.pocket(X, y, "shuffled", explorer.step, "ratchet", seed=4)
    assert explorer.run.history.to_frame().equals(expected.history.to_frame())


def test_every_set_can_be_chosen_after_a_run_with_a_start_and_a_listed_order():
    explorer = pl.explore(pl.pla([1, 3], [0, 1], order=[1, 0, 0], initial=[1, 1])).exhibit
    for name, load in SETS.items():
        choose(explorer, data=name)
        assert len(explorer.run.examples.y) == len(load()[1])


@pytest.mark.parametrize("order", ["random", "cyclic", list(range(60)) * 5])
@pytest.mark.parametrize("by_class", [False, True])
def test_a_weighted_run_is_played_but_never_trained_again_without_its_weights(order, by_class):
    X, y = pl.datasets.noisy(60, noise=0.2, seed=0)
    model = pl.PocketClassifier(order=order, max_updates=100, random_state=0)
    if by_class:
        model.set_params(class_weight={-1: 1, 1: 9}).fit(X, y)
    else:
        model.fit(X, y, sample_weight=np.where(y > 0, 9, 1))
    player = pl.explore(model).exhibit
    assert player.controls() == [] and not player.clickable
    assert f"with {model.run_.errors} wrong" in player.sentence
    with pytest.raises(ValueError, match="no control called 'undo'"):
        player.act("undo")


def test_a_click_that_leaves_one_class_is_explained_and_taken_back():
    explorer = pl.explore(pl.pla([[0, 0], [1, 1]], ["a", "b"])).exhibit
    click(explorer, [1, 1])
    assert "one class" in explorer.sentence
    choose(explorer, order="random")
    assert explorer.run.settings.order == "random"


def test_many_features_get_a_labelled_projection():
    run = pl.pocket(*pl.datasets.noisy(d=6, seed=0), max_updates=30, seed=0)
    explorer = pl.explore(run).exhibit
    assert explorer.camera.scene.views[0].ax.get_title() == "projection of 6 features"
    choose(explorer, tool="adds a +1 point")
    click(explorer, [0, 0])
    assert "none can be added" in explorer.sentence


def test_the_legend_says_which_label_has_which_sign():
    [key] = pl.plot.snapshot(pl.pla([1, 3], [0, 1])).legends
    assert [text.get_text() for text in key.get_texts()[:2]] == ["0 (y = −1)", "1 (y = +1)"]


def test_the_authors_alt_text_is_used_only_for_the_picture_that_it_describes():
    player = pl.explore(pl.pla([1, 3], [0, 1]), alt="It ends.").exhibit
    sliders = pl.sliders(lambda b: pl.plot.line([b, 1, 1]), "It starts.", b=(0, 3, 1, 1)).exhibit
    assert (player.frame().alt, sliders.frame().alt) == ("It ends.", "It starts.")
    player.act("step", 2)
    sliders.act("b", 2)
    assert "showing step 2:" in player.frame().alt and "It ends" not in player.frame().alt
    assert sliders.frame().alt == "The picture for b = 2. The line with weights [2.0, 1.0, 1.0]."


def test_sliders_redraw_and_report_a_failure():
    widget = pl.sliders(lambda b: pl.plot.line([1 / b, 1, 1]), b=(0, 3, 1, 1))
    [first] = widget.frames
    widget.act("b", 2)
    assert widget.frames[0]["png"] != first["png"]
    widget.act("b", 0)
    assert "ZeroDivisionError" in widget.frames[0]["sentence"]


def test_each_control_passes_values_of_its_own_type():
    calls = []

    def draw(**values):
        calls.append(values)
        return pl.plot.panels()

    widget = pl.sliders(draw, k=(1, 9, 2, 3), rate=(0, 0.3, 0.1, 0), rule=[None, len])
    for action in [("k", 5), ("rate", 0), ("rule", 1)]:
        widget.act(*action)
    assert [type(value) for value in calls[-1].values()][:2] == [int, float]
    assert calls[-1] == {"k": 5, "rate": 0, "rule": len}
    assert widget.exhibit.positions("rate") == [0, 0.1, 0.2, 0.3]
