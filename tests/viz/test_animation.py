import base64
import io
import pickle
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

import pocketlib as pl
from pocketlib.viz.animation import choose_steps
from pocketlib.viz.scenes.catalogue import scene_of
from pocketlib.viz.scenes.scene import Camera

# ipywidgets 7 calls a part of traitlets that is deprecated.
pytestmark = pytest.mark.filterwarnings(
    "error", "ignore::DeprecationWarning:ipywidgets", "ignore::DeprecationWarning:traitlets"
)


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


def frames(animation):
    """Play the file, without the image that stands in for it in print."""
    image = Image.open(io.BytesIO(animation.png))
    shown = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]
    return shown[image.info.get("default_image", 0) :]


@pytest.mark.parametrize(
    "make",
    [
        lambda: pl.pocket(*pl.datasets.noisy(seed=0), max_updates=150, seed=0),
        lambda: pl.pla(*pl.datasets.five_points(), bias=False, max_updates=11),
        lambda: pl.LogisticClassifier().fit(*pl.datasets.noisy(seed=0)),
        lambda: pl.TreeClassifier(max_depth=3).fit(*pl.datasets.rings(60, seed=0)),
        lambda: pl.KMeans(3, random_state=0).fit(pl.datasets.rings(60, seed=0)[0]),
    ],
)
def test_each_frame_is_the_picture_of_its_step(make):
    subject = make()
    animation, camera = pl.animate(subject, max_frames=12), Camera(scene_of(subject))
    for step, played, still in zip(
        animation.steps, frames(animation), animation.frames, strict=True
    ):
        assert np.array_equal(played, pixels(still.png))
        assert np.abs(played - np.asarray(camera.shoot(step), np.int16)).max() < 64
        assert still.sentence == camera.scene.sentence(step)
    # A camera draws only what may move, and must get what drawing everything would give.
    shot, whole = np.asarray(camera.shoot(1), np.int16), io.BytesIO()
    for artist in camera.moving:
        artist.set_animated(False)
    camera.scene.figure.savefig(whole, format="png", dpi=camera.scene.figure.dpi)
    assert np.mean(np.abs(shot - pixels(whole.getvalue())) > 24) < 1e-4


def test_where_it_cannot_move_it_shows_its_last_frame():
    animation = pl.animate(pl.pla([1, 3], [0, 1]), max_frames=3)
    # A viewer that knows nothing of APNG reads only the default image, as Pillow does at first.
    assert np.array_equal(pixels(animation.png), frames(animation)[-1])
    assert animation._repr_mimebundle_()[0]["image/png"] == animation.frames[-1].png
    assert pixels(animation.png).shape[1] >= 1.99 * animation.width


def test_animating_a_run_loads_neither_scikit_learn_nor_widgets():
    code = (
        "import sys, pocketlib as pl; pl.animate(pl.pla([1, 3], [0, 1]), 2);"
        "sys.exit(bool({'sklearn', 'ipywidgets'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_scene_is_chosen_by_type_and_not_by_name():
    class Renamed(pl.KMeans):
        pass

    assert scene_of(Renamed(2, random_state=0).fit([[0, 0], [1, 1], [5, 5]])).last_step > 0
    with pytest.raises(ValueError, match="no history to play"):
        scene_of(type("Run", (), {"__module__": "pocketlib.other"})())


def test_a_long_run_is_bounded_and_keeps_every_swap():
    run = pl.pocket(*pl.datasets.noisy(300, seed=0), max_updates=50_000, seed=0)
    animation = pl.animate(run, max_frames=30)
    steps = animation.steps
    swaps = np.flatnonzero(np.diff(run.history.pocket_errors)) + 1
    assert len(steps) <= 30 and {0, *swaps, 50_000} <= set(steps)
    assert [steps[key] for key in animation.timeline.keys] == [0, *swaps]


def test_too_many_swaps_are_thinned_but_the_last_stays():
    steps = choose_steps(1000, range(500), 10)
    assert len(steps) == 10 and steps[-2:] == [499, 1000]


@pytest.mark.parametrize(
    ("d", "bias", "updates"), [(1, True, 5), (1, False, 5), (2, True, 0), (7, True, 5)]
)
def test_any_run_animates(d, bias, updates):
    run = pl.pocket(*pl.datasets.noisy(1200, d=d, seed=0), max_updates=updates, bias=bias, seed=0)
    assert len(frames(pl.animate(run, views=["data", "weights", "errors"]))) == updates + 1


def test_an_animation_has_alt_text_and_saves_as_png(tmp_path):
    animation = pl.animate(pl.pla([1, 3], [0, 1]), max_frames=2, alt="Two points.")
    data, metadata = animation._repr_mimebundle_()
    assert metadata["image/png"]["alt"] == "Two points."
    animation.save(tmp_path / "run.png")
    assert base64.b64encode((tmp_path / "run.png").read_bytes()).decode() in data["text/html"]
    with pytest.raises(ValueError, match="animated PNG"):
        animation.save(tmp_path / "run.gif")


def test_what_has_no_history_is_refused():
    with pytest.raises(ValueError, match="no history to play"):
        pl.animate([1, 2, 3])
    with pytest.raises(ValueError, match=r"runs_\[0\]"):
        pl.animate(pl.PocketClassifier().fit(*pl.datasets.penguins()))
    with pytest.raises(ValueError, match="was not saved"):
        pl.explore(pickle.loads(pickle.dumps(pl.PocketClassifier().fit([[1], [3]], [0, 1]))))
