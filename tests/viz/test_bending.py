"""The scenes of the kernel perceptron and the tower."""

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

import pocketlib as pl
from pocketlib.viz.scenes.catalogue import scene_of

each = pytest.mark.parametrize("kind", [pl.KernelPerceptron, pl.TowerClassifier])


@each
@pytest.mark.parametrize(("features", "classes"), [(1, 2), (2, 3), (4, 2)])
def test_the_rings_are_the_mistakes_that_the_caption_counts(kind, features, classes):
    rng = np.random.default_rng(features)
    X, y = rng.normal(size=(30, features)), np.arange(30) % classes
    scene = scene_of(kind(random_state=0).fit(X, y))
    for step in (scene.last_step, 0, scene.last_step // 2):
        scene.show(step)
        assert scene.caption(step).endswith(f" {len(scene._rows.rings.get_xdata())} wrong")


@each
def test_they_can_be_played_once_fitted(kind):
    with pytest.raises(NotFittedError):
        pl.animate(kind())
    model = kind(random_state=0).fit(*pl.datasets.xor())
    assert len(pl.animate(model, max_frames=2).frames) == 2
    assert "0" in pl.explore(model).exhibit.sentence


def test_a_network_diagram_shows_every_weight():
    ax = pl.plot.network([[1, 2, 3], [-4, 5, 6]], [7, 8, -9])
    words = " ".join(text.get_text() for text in ax.texts).split()
    assert {"1", "2", "3", "−4", "5", "6", "7", "8", "−9"} <= set(words)
    with pytest.raises(ValueError, match="one weight for each hidden unit"):
        pl.plot.network([[1, 2, 3]], [7, 8, 9])


def test_a_tower_diagram_has_two_arrows_for_each_unit():
    assert sum(hasattr(text, "arrow_patch") for text in pl.plot.tower(4).texts) == 8
