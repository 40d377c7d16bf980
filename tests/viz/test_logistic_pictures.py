import pickle

import numpy as np
import pytest

import pocketlib as pl
from pocketlib.viz.scenes.catalogue import scene_of

# ipywidgets 7 itself calls what traitlets and ipykernel have deprecated.
pytestmark = pytest.mark.filterwarnings("error", "default::DeprecationWarning")


def fitted(n, d, k):
    X, y = pl.datasets.blobs(n, np.random.default_rng(0).normal(size=(k, d)), 1.0, seed=0)
    return pl.LogisticClassifier().fit(X, y), X, y


@pytest.mark.parametrize("shape", [(30, 1, 2), (30, 1, 3), (30, 2, 2), (30, 2, 4), (1500, 5, 2)])
def test_a_model_animates_alone(shape):
    model, _, _ = fitted(*shape)
    film = pl.animate(model, max_frames=2, views=("data", "weights"))
    assert film.steps == (0, model.n_iter_)


@pytest.mark.parametrize("shape", [(40, 1, 3), (40, 2, 2), (40, 6, 2), (40, 6, 3)])
def test_the_rings_are_the_models_mistakes(shape):
    model, X, y = fitted(*shape)
    scene = scene_of(model, views="data")
    scene.show(scene.last_step)
    [rings] = [line for line in scene.figure.axes[0].lines if line.get_label() == "mistake"]
    assert len(rings.get_xdata()) == (model.predict(X) != y).sum()


def test_each_line_lies_where_the_model_gives_its_probability():
    model = pl.LogisticClassifier().fit(*pl.datasets.blobs(60, seed=0))  # both lines are in view
    lines = [line for line in pl.plot.climb(model, "data").lines if line.get_linestyle() == "--"]
    ends = np.vstack([line.get_xydata() for line in lines])
    np.testing.assert_allclose(model.predict_proba(ends)[:, 1], [0.1, 0.1, 0.9, 0.9])


def test_the_curve_is_the_models_probability():
    model, X, y = fitted(30, 1, 2)
    x, p = pl.plot.logistic_curve(model.history_.weights[-1], X, y).lines[-1].get_data()
    np.testing.assert_allclose(p, model.predict_proba(x[:, None])[:, 1])


def test_the_explorer_spells_out_each_step():
    player = pl.explore(fitted(30, 3, 3)[0])
    assert "top of the hill" in player.exhibit.sentence
    player.act("step", 0)
    assert f"{30 * np.log(3):.5g}. The next step raises it" in player.exhibit.sentence


def test_an_unfitted_model_and_an_unknown_view_are_refused():
    with pytest.raises(ValueError, match="after calling fit"):
        pl.animate(pl.LogisticClassifier())
    with pytest.raises(ValueError, match="'likelihood'"):
        pl.plot.climb(fitted(30, 1, 2)[0], "errors")


@pytest.mark.parametrize("draw", [pl.animate, pl.explore, pl.plot.climb])
def test_a_pickled_model_says_that_its_history_was_not_saved(draw):
    with pytest.raises(ValueError, match="was not saved"):
        draw(pickle.loads(pickle.dumps(fitted(30, 1, 2)[0])))
