"""Work a figure's controls as a reader would, and keep what it shows in each layout."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import singledispatch
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from pocketlib.viz.animation import Animation, choose_steps
from pocketlib.viz.exhibit import Control, Timeline
from pocketlib.viz.explorer import Player
from pocketlib.viz.figure import Picture, page_width
from pocketlib.viz.scenes.scene import Camera
from pocketlib.viz.sliders import Sliders
from tools.recording.grid import coarse_grid
from tools.recording.layouts import WIDE, Changes, Layout, arranged, enlarge_small_text
from tools.recording.tape import Shot, Tape, write_still

MOST_STEPS = 120  # of the run that an explorer opens with
SHARED_STEPS = 240  # of all its other runs together
LEAST_STEPS = 3
ROW, FLIP, UNDO = "row", "flip", "undo"  # the explorer's controls for flipping a label


class Studio:
    """Where one figure is recorded: a tape and a still for each layout."""

    def __init__(self, folder: Path, layouts: Sequence[Layout]) -> None:
        folder.mkdir(parents=True)
        self._folder, self.tapes = folder, {one: Tape(folder, one.name) for one in layouts}
        self._sizes: dict[str, tuple[int, int]] = {}
        self._alt = ""

    def keep_still(self, layout: Layout, shot: Shot) -> None:
        """Save the picture that stands for the figure in this layout."""
        write_still(shot.image, self._folder / f"{layout.name}.webp")
        height = round(shot.width * shot.image.height / shot.image.width)
        self._sizes[layout.name], self._alt = (shot.width, height), shot.alt

    def close(self, kind: str, **about: Any) -> dict[str, Any]:
        """Finish the files, and return what a page needs to embed them."""
        for tape in self.tapes.values() if kind != "still" else ():
            tape.close(film=kind == "animation")
        return {"kind": kind, "alt": self._alt, "sizes": self._sizes, **about}


@singledispatch
def film(subject: Any, studio: Studio, asked: Any) -> dict[str, Any]:
    """Record something that a cell shows. `asked` is the cell's "record" metadata, or None."""
    raise TypeError(f"There is no way yet to record a {type(subject).__name__}.")


@film.register
def _still(picture: Picture, studio: Studio, asked: Any) -> dict[str, Any]:
    for layout in studio.tapes:
        studio.keep_still(layout, _shoot(picture, layout, live=False))
    return studio.close("still")


@film.register
def _animation(animation: Animation, studio: Studio, asked: Any) -> dict[str, Any]:
    scene = animation.scene
    for layout, tape in studio.tapes.items():
        with arranged(scene.figure, layout):
            camera, width = Camera(scene, layout.sharpness), page_width(scene.figure)
            tape.begin({}, [], timeline=animation.timeline._asdict())
            for step in animation.steps:
                shot = Shot(
                    _shoot_step(camera, step, layout), width, animation.alt, scene.sentence(step)
                )
                tape.add(shot)
            studio.keep_still(layout, shot)
    return studio.close("animation")


@film.register
def _sliders(sliders: Sliders, studio: Studio, asked: Any) -> dict[str, Any]:
    controls = {control.name: control for control in sliders.controls()}
    opening = {name: control.value for name, control in controls.items()}
    positions = {name: sliders.positions(name) for name in controls}
    wanted = {name: _values(controls, name, values) for name, values in (asked or {}).items()}
    grid = coarse_grid(positions, opening, wanted)
    first = tuple(stops.index(opening[name]) for name, stops in grid.items())
    for places in dict.fromkeys([first, *product(*(range(len(stops)) for stops in grid.values()))]):
        setting = dict(zip(grid, places, strict=True))
        for name, place in setting.items():
            sliders.act(name, grid[name][place])
        shown = [vars(_with_stops(controls[name], grid[name], setting[name])) for name in grid]
        picture = sliders.picture()
        for layout, tape in studio.tapes.items():
            shot = _shoot(picture, layout)
            tape.begin(setting, shown, timeline=None)
            tape.add(shot)
            if places == first:
                studio.keep_still(layout, shot)
    thinned = [controls[name].label for name in grid if len(grid[name]) < len(positions[name])]
    return studio.close(
        "sliders", needs_kernel=[f"more values of {_listed(thinned)}"] * bool(thinned)
    )


@film.register
def _explorer(player: Player, studio: Studio, asked: Any) -> dict[str, Any]:
    controls = {control.name: control for control in player.controls()}
    changes = list(_changes_asked(controls, asked or []))
    opening = {name: controls[name].value for change in changes for name in change}
    opening |= {ROW: None} if ROW in opening else {}
    settings = [opening | change for change in changes if opening | change != opening]
    stops = {name: sorted({one[name] for one in (opening, *settings)} - {None}) for name in opening}
    kept_all = [_film_run(copy(player), studio, opening, stops, MOST_STEPS, with_still=True)]
    for setting in settings:
        steps = min(MOST_STEPS, max(LEAST_STEPS, SHARED_STEPS // len(settings)))
        changed = _changed(player, setting, opening)
        kept_all.append(_film_run(changed, studio, setting, stops, steps))
    skipped = ["every step of a long run"] * (not all(kept_all))
    return studio.close("explorer", needs_kernel=skipped + _left_out(controls, stops))


def _shoot(picture: Picture, layout: Layout, live: bool = True) -> Shot:
    figure: Figure = picture.figure
    with arranged(figure, layout, live):
        canvas = FigureCanvasAgg(figure)
        if layout != WIDE or not live:  # with equal units or a colour bar, one try does not settle
            figure.get_layout_engine().execute(figure)
        canvas.draw()
        size = canvas.get_width_height()
        image = Image.frombytes("RGB", size, canvas.buffer_rgba(), "raw", "RGBX")
        return Shot(image, page_width(figure), picture.alt)


def _shoot_step(camera: Camera, step: int, layout: Layout) -> Image.Image:
    camera.scene.show(step)
    with Changes() as changes:
        enlarge_small_text(camera.moving if layout != WIDE else (), changes)
        return camera.expose()


def _values(controls: dict[str, Control], name: str, asked: Any) -> list[Any]:
    """Turn the values that an author names into those that the control sends."""
    if name not in controls:
        raise ValueError(f'"record" names {name!r}, but the controls are {list(controls)}.')
    control = controls[name]
    if name == ROW and control.spots:
        return list(range(len(control.options))) if asked == "all" else asked
    if control.kind == "select":
        options = list(control.options)
        names = options if asked == "all" else [str(one) for one in asked]
        if not set(names) <= set(options):
            raise ValueError(f'"record" must list values of {name!r} from among {options}.')
        return [options.index(one) for one in names]
    low, high, step = control.limits or (-np.inf, np.inf, 1)
    if asked == "all" and control.kind == "range":
        return np.arange(low, high + step / 2, step).round(12).tolist()
    if asked == "all" or not all(low <= value <= high for value in asked):
        raise ValueError(f'"record" must list values of {name!r} from {low:g} to {high:g}.')
    return asked


def _with_stops(control: Control, stops: list[Any], place: int) -> Control:
    """Return a control that offers only these values, and sends the place of the chosen one."""
    if control.kind == "select":
        return replace(control, value=place, options=[control.options[stop] for stop in stops])
    kind = "range" if control.kind == "range" else "select"
    names = [f"{stop + 0:.12g}".replace("-", "−") for stop in stops]
    return replace(control, kind=kind, value=place, options=names, limits=(0, len(stops) - 1, 1))


def _changes_asked(controls: dict[str, Control], grids: Any) -> Iterator[dict[str, Any]]:
    for grid in [grids] if isinstance(grids, dict) else grids:
        choices = [_values(controls, name, values) for name, values in grid.items()]
        yield from (dict(zip(grid, values, strict=True)) for values in product(*choices))


def _changed(player: Player, setting: dict[str, Any], opening: dict[str, Any]) -> Player:
    player = copy(player)
    for name in sorted(setting, key=lambda name: name == ROW):  # other data would undo a flip
        if setting[name] != opening[name]:
            player.act(name, setting[name])
    if setting.get(ROW) is not None:
        player.act(FLIP)
    now = {control.name: control.value for control in player.controls()}
    if any(now[name] != value for name, value in setting.items() if value is not None):
        raise ValueError(f"The explorer refused {setting}. {player.sentence}")
    return player


def _film_run(
    player: Player,
    studio: Studio,
    setting: dict[str, Any],
    stops: dict[str, list[Any]],
    most_steps: int,
    with_still: bool = False,
) -> bool:
    """Record one run as a take, and say whether all its steps were kept."""
    scene, whole = player.camera.scene, player.timeline()
    timeline = _thinned(whole, most_steps)
    opening_words = player.alt, player.sentence  # they tell of the change that made this run
    places = {name: None if v is None else stops[name].index(v) for name, v in setting.items()}
    for layout, tape in studio.tapes.items():
        with arranged(scene.figure, layout):
            camera, width = Camera(scene, layout.sharpness), page_width(scene.figure)
            tape.begin(
                places, _recorded_controls(player, stops, places), timeline=timeline._asdict()
            )
            for step in timeline.steps:
                player.act("step", step)
                words = opening_words if step == whole.at else (player.alt, player.sentence)
                tape.add(shot := Shot(_shoot_step(camera, step, layout), width, *words))
                if with_still and step == whole.at:
                    studio.keep_still(layout, shot)
    return timeline.last == whole.last


def _thinned(timeline: Timeline, most: int) -> Timeline:
    """Keep the key steps and the opening one."""
    steps = sorted({*choose_steps(timeline.last, timeline.keys, most), timeline.at})
    keys = [place for place, step in enumerate(steps) if step in timeline.keys]
    pace = timeline.milliseconds if len(steps) > 30 else max(timeline.milliseconds, 700)
    return Timeline(len(steps) - 1, steps.index(timeline.at), pace, keys, timeline.key_name, steps)


def _recorded_controls(
    player: Player, stops: dict[str, list[Any]], places: dict[str, Any]
) -> list[dict[str, Any]]:
    kept = []
    for control in player.controls():
        name = control.name
        if name in stops:
            spots = [control.spots[stop] for stop in stops[name]] if control.spots else ()
            kept.append(replace(_with_stops(control, stops[name], places[name] or 0), spots=spots))
        elif name in (FLIP, UNDO) and ROW in stops:
            kept.append(control)
    return [vars(control) for control in kept]


def _left_out(controls: dict[str, Control], stops: dict[str, list[Any]]) -> list[str]:
    settings = [
        control.label
        for name, control in controls.items()
        if not control.below and len(stops.get(name, ())) != (len(control.options) or -1)
    ]
    edits = "several flips at once" if ROW in stops else "clicks that flip labels"
    missing = [f"other choices of {_listed(settings)}"] * bool(settings)
    return missing + [edits, "new points"] * (ROW in controls)


def _listed(names: list[str]) -> str:
    quoted = [f"“{name}”" for name in names]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))
