import numpy as np
import pytest

import pocketlib as pl

TWO_ROWS = [1, 3], [-1, 1]


def corners(patch):
    return set(map(tuple, patch.get_xy().tolist()))


@pytest.mark.parametrize("rate", [1, 0.1])
def test_the_four_curves_keep_the_order_of_the_proof(rate):
    run = pl.pla(*pl.datasets.separable(50, margin=0.02, seed=0), rate=rate)
    steps = np.arange(run.updates + 1)
    curves = [np.interp(steps, *line.get_data()) for line in pl.plot.squeeze(run).lines]
    assert (np.diff(curves, axis=0) <= 1e-3).all()
    np.testing.assert_allclose(curves[1], np.linalg.norm(run.history.weights, axis=1) / rate)


def test_floor_and_ceiling_cross_at_the_bound():
    ceiling, *_, floor = pl.plot.squeeze(pl.pla(*TWO_ROWS), to_bound=True).lines
    t = floor.get_xdata()
    np.testing.assert_array_equal(floor.get_ydata() > ceiling.get_ydata(), t > 50)


def test_the_bound_on_the_angle_falls_and_the_angle_does_not():
    bound, angle = (line.get_ydata() for line in pl.plot.angles(pl.pla(*TWO_ROWS)).lines)
    assert (np.diff(bound) < 0).all() and (angle <= bound).all()
    assert angle[[2, 4, 9]] == pytest.approx([np.degrees(np.arctan(1 / 3)), 45, 0], abs=1e-6)


def test_the_scene_runs_one_step_past_the_bound():
    scene = pl.plot.ProofScene(pl.pla(*TWO_ROWS))
    assert pl.animate(scene, max_frames=3).steps == (0, 10, 51)
    assert "no room" in scene.caption(51) and "no room" not in scene.caption(50)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pl.pla(*pl.datasets.xor(), max_updates=8),
        lambda: pl.pla(*TWO_ROWS, initial=[1, 1]),
        lambda: pl.greedy(*TWO_ROWS, seed=0),
        lambda: pl.PerceptronClassifier(shuffle=False).fit(*TWO_ROWS, [9, 1]).run_,
    ],
)
def test_a_run_outside_the_theorem_is_refused(make):
    with pytest.raises(ValueError, match="zero start, on separable data"):
        pl.plot.squeeze(make())


def test_signed_rows_show_the_margin_of_any_direction():
    key = pl.plot.signed_rows(*TWO_ROWS, weights=[0, 7]).get_legend().get_texts()
    assert [text.get_text() for text in key] == ["margin γ = -1.000", "radius R = 3.162"]
    with pytest.raises(ValueError, match="one feature"):
        pl.plot.signed_rows(*pl.datasets.xor())
    with pytest.raises(ValueError, match="no direction"):
        pl.plot.signed_rows(*TWO_ROWS, weights=[0, 0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("others", [[[9, 9]], [[9, 9]] * 3, [[7, 9], [8, 9], [9, 9]]])
def test_hulls_leave_out_inner_points_and_may_have_no_area(others):
    X = [[0, 0], [4, 0], [1, 1], [0, 4], *others]
    first, second = pl.plot.hulls(X, [0] * 4 + [1] * len(others), witness=[1, 1]).patches
    assert corners(first) == {(0, 0), (4, 0), (0, 4)}
    assert {tuple(others[0]), tuple(others[-1])} <= corners(second)


def test_a_lifted_run_tints_the_middle_of_the_rings_and_not_the_corners():
    def lift(X):
        return (X**2).sum(axis=1)

    X, y = pl.datasets.rings(60, seed=0)
    tints = pl.plot.lifted(pl.pla(lift(X), y), lift, X, y).images[0].get_array()
    assert tints[0, 0].tolist() == tints[-1, -1].tolist() != tints[120, 120].tolist()


def test_in_the_lifted_space_each_class_is_drawn_at_the_height_of_its_new_feature():
    X, y = pl.datasets.rings(60, seed=0)
    lifted = np.column_stack([X, (X**2).sum(axis=1)])
    [space] = pl.plot.lifted_space(pl.pla(lifted, y)).child_axes
    for line, label in zip(space.lines, (-1, 1), strict=True):
        np.testing.assert_array_equal(np.transpose(line.get_data_3d()), lifted[y == label])
    with pytest.raises(ValueError, match="three features"):
        pl.plot.lifted_space(pl.pla(*TWO_ROWS))


@pytest.mark.parametrize(("third", "nearest"), [(-2, [-0.4, 0.2]), (4, [0, 0])])
def test_the_star_is_the_point_of_the_hull_nearest_to_the_origin(third, nearest):
    ax = pl.plot.signed_rows([1, 3, third], [-1, 1, -1], hull=True)
    [star] = [line for line in ax.lines if line.get_marker() == "*"]
    assert star.get_xydata()[0] == pytest.approx(nearest)
