"""Pictures of why PLA stops, and of why it sometimes cannot."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from scipy.spatial import ConvexHull

from pocketlib._support.arrays import Data, Floats
from pocketlib.best_line.separability import Separability, separability
from pocketlib.course.figures.proof_scene import CEILING, FLOOR, MeasuredRun
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.run import Run
from pocketlib.viz import style
from pocketlib.viz.figure import axes_or_new, describe
from pocketlib.viz.marks import centre_on_origin, draw_arrow, draw_tag
from pocketlib.viz.plots import plane

POINT: dict[str, Any] = {"ls": "", "marker": "*", "ms": 15, "color": style.CRIMSON, "mec": "white"}


def signed_rows(
    X: Data, y: Data, weights: Data = None, ax: Axes | None = None, hull: bool = False
) -> Axes:
    """Draw the rows of one feature as arrows y·(1, x) in weight space.

    `weights` adds their direction u, with its margin and the radius. `hull` shades the
    weighted averages of the signed rows, and stars the one nearest to the origin.
    """
    examples = Examples.read(X, y)
    if examples.features.shape[1] != 1:
        raise ValueError("Signed rows fit on a page only if X has one feature. Pick one.")
    Z, ax = examples.y[:, None] * examples.X, axes_or_new(ax)
    radius = np.linalg.norm(Z, axis=1).max()
    centre_on_origin(style.label(ax, "bias b", "weight w1"), 1.25 * radius)
    for row, (z, label) in enumerate(zip(Z, examples.y, strict=True)):
        colour = style.CLASS_COLOURS[int(label > 0)]
        draw_arrow(ax, np.zeros(2), z, colour)
        draw_tag(ax, z, f"z{row}", colour, towards=np.array([label, 0]))
    if hull:
        _shade_hull(ax, Z, style.GREEN)
        _draw_nearest(ax, separability(X, y))
    describe(ax, f"The {len(Z)} signed rows, as arrows in weight space.")
    if weights is not None:
        _draw_margin(ax, Z, examples.read_weights("weights", weights), radius)
    return ax


def squeeze(run: Run, ax: Axes | None = None, to_bound: bool = False) -> Axes:
    """Draw both of Novikoff's inequalities at each step of a run, with the widest separator u.

    `to_bound` carries the floor and the ceiling on until they cross.
    """
    walk, ax, steps = MeasuredRun(run), axes_or_new(ax), np.arange(run.updates + 1)
    t = np.linspace(0, 1, 200) ** 2 * (1.15 * walk.bound if to_bound else run.updates)
    ax.plot(t, walk.radius * np.sqrt(t), **CEILING, label="R√t")
    ax.plot(steps, np.hypot(walk.along, walk.across), **style.WORKING, label="length of w")
    ax.plot(steps, walk.along, color=style.GREEN, lw=4, alpha=0.4, label="u·w")
    ax.plot(t, walk.margin * t, **FLOOR, label="tγ")
    style.legend(ax)
    style.label(ax, "updates, t", "length in weight space")
    return describe(ax, "The length of w, and its part along u, stay between tγ and R√t.")


def angles(run: Run, ax: Axes | None = None) -> Axes:
    """Draw the angle between the working vector and the widest separator, under its bound."""
    walk, ax, t = MeasuredRun(run), axes_or_new(ax), np.arange(1, run.updates + 1)
    most = np.degrees(np.arccos(np.sqrt(t / walk.bound)))
    angle = np.degrees(np.arctan2(walk.across, walk.along))[1:]
    ax.plot(t, most, **CEILING, label="the most it can be")
    ax.plot(t, angle, **style.WORKING, marker="o" * (len(t) <= 30), ms=4, label="the angle")
    style.legend(ax, loc="upper center", ncols=2)
    ax.set(ylim=(-3, 105), yticks=range(0, 91, 15))
    style.whole_ticks(ax.xaxis)
    style.label(ax, "updates, t", "angle between w and u, degrees")
    return describe(ax, f"The angle between w and u ends at {angle[-1]:.0f}°, under its bound.")


def hulls(X: Data, y: Data, witness: Data = None, ax: Axes | None = None) -> Axes:
    """Draw two features with each class's convex hull shaded, and a star at the `witness`."""
    points, labels = plane.read_points(X), np.ravel(y)
    ax = plane.data(X, y, ax)
    for k, name in enumerate(np.unique(labels)):
        _shade_hull(ax, points[labels == name], style.class_style(k)["color"])
    if witness is not None:
        ax.plot(*plane.read_points([witness]).T, **POINT, label="in both hulls")
    style.legend(ax, **style.BESIDE)
    return describe(ax, "The convex hull of each class is shaded.")


def lifted(
    run: Run, lift: Callable[[Floats], Data], X: Data, y: Data, ax: Axes | None = None
) -> Axes:
    """Tint the plane of `X` by the predictions of a run that was trained on `lift(X)`."""
    return plane.regions(SimpleNamespace(predict=lambda rows: run.predict(lift(rows))), X, y, ax)


def lifted_space(run: Run, name: str = "new feature", ax: Axes | None = None) -> Axes:
    """Draw a run on three features in depth, with its flat boundary. `name` labels the third."""
    points, y = run.examples.features, run.examples.y
    b, *w = run.examples.read_weights("weights", run.weights)
    if len(w) != 3 or w[2] == 0:
        raise ValueError("This picture needs a run on three features, with a weight on the third.")
    ax = axes_or_new(ax)
    ax.set_axis_off()
    space: Any = ax.inset_axes((0, 0, 1, 1), projection="3d", computed_zorder=False)
    x1, x2 = np.meshgrid(*np.column_stack([points.min(axis=0), points.max(axis=0)])[:2])
    height = -(b + w[0] * x1 + w[1] * x2) / w[2]
    space.plot_surface(x1, x2, height, color=style.GREY, alpha=0.3, ec=style.INK, shade=False)
    for k, label in enumerate((-1, 1)):
        above = label * w[2] > 0
        space.plot(*points[y == label].T, **style.class_style(k), zorder=3 if above else 0)
    # Look from the corner where the plane is nearest to edge on, so that it hides the least.
    corners = np.radians([-30, -60, -120, -150])
    rise = np.abs(w[0] * np.cos(corners) + w[1] * np.sin(corners))
    space.view_init(elev=4, azim=np.degrees(corners[rise.argmin()]))
    space.set_box_aspect((1, 1, 0.9), zoom=1.1)
    space.locator_params(nbins=3)
    space.tick_params(labelsize=9, pad=0)
    space.set_zlabel(name, **style.as_typed())
    style.label(space, *run.examples.feature_names[:2])
    return describe(ax, f"The rows at the height of their {name}, and the run's flat boundary.")


def _shade_hull(ax: Axes, points: Floats, colour: str) -> None:
    if len(points) > 2:  # "QJ" nudges the points, so that a hull with no area is no error
        unit = (points - points.mean(axis=0)) / np.ptp(points, axis=0).clip(min=1e-300)
        points = points[ConvexHull(unit, qhull_options="QJ").vertices]
    ax.fill(*points.T, fc=(colour, 0.15), ec=colour, lw=1.5, zorder=1)


def _draw_nearest(ax: Axes, verdict: Separability) -> None:
    """Star the hull's nearest point p. If that is not the origin, add the wall through it."""
    p: Floats = np.zeros(2)
    if verdict.weights is not None and verdict.margin is not None:
        p = verdict.margin * verdict.weights
        _draw_wall(ax, verdict.weights, verdict.margin, color=style.INK)
    ax.plot(*p, **POINT, zorder=6)
    draw_tag(ax, p, "p", style.CRIMSON, towards=p if p.any() else np.array([1, -1]))


def _draw_wall(ax: Axes, u: Floats, distance: float, **look: Any) -> None:
    plane.Boundary(ax, normal=False, shade=False, ls="--", **look).move(np.append(-distance, u))


def _draw_margin(ax: Axes, Z: Floats, w: Floats, radius: float) -> None:
    if not w.any():
        raise ValueError("Weights of zero have no direction, and so no margin.")
    u = w / np.linalg.norm(w)
    margin = (Z @ u).min()
    ax.axline((0, 0), tuple(u), color=style.GREY, lw=0.8)
    draw_arrow(ax, np.zeros(2), u, style.INK, "u")
    _draw_wall(ax, u, margin, color=style.GREEN, label=f"margin γ = {margin:.3f}")
    ax.add_patch(Circle((0, 0), radius, fill=False, **CEILING, label=f"radius R = {radius:.3f}"))
    describe(ax, f"The unit vector u = ({u[0]:.2f}, {u[1]:.2f}) has a margin of {margin:.3f}.")
    style.legend(ax, **style.BESIDE)
