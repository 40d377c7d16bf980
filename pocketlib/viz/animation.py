"""Play a history as an animated PNG, which notebooks, browsers and static sites all show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import Blend

from pocketlib._support.option_checks import number_between, whole_number
from pocketlib._support.progress import Progress
from pocketlib.viz.exhibit import Frame, Timeline
from pocketlib.viz.figure import Bundle, bundle, encode, page_width, palette_of
from pocketlib.viz.scenes.catalogue import scene_of
from pocketlib.viz.scenes.scene import Camera, Scene

FINAL_PAUSE_MS = 2000
CLEAR = 255  # the palette entry for a pixel that is the same as in the frame before


@dataclass(frozen=True, repr=False)
class Animation:
    """An animated PNG, and the step that each of its frames shows.

    In a running notebook it has a player, made from its `frames` and `timeline`. Where a PNG
    cannot move, as in print, it shows its last frame.
    """

    png: bytes
    steps: tuple[int, ...]
    alt: str
    width: int
    frames: tuple[Frame, ...]
    timeline: Timeline
    scene: Scene

    def save(self, path: str | Path) -> None:
        """Write the animation to `path`, a .png file."""
        if Path(path).suffix.lower() not in (".png", ".apng"):
            raise ValueError(f"An animation is an animated PNG, so end {str(path)!r} with .png.")
        Path(path).write_bytes(self.png)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Bundle:
        from pocketlib.viz.screen import FilmScreen  # here, so that a script loads no widgets

        saved = bundle(self.frames[-1].png, self.alt, self.width, moving=self.png)
        return FilmScreen(self.frames, self.timeline, saved)._repr_mimebundle_()

    def __repr__(self) -> str:
        return f"<animation of {len(self.steps)} frames>"


def animate(
    subject: Any,
    max_frames: int = 60,
    fps: float | None = None,
    alt: str | None = None,
    **options: Any,
) -> Animation:
    """Animate a run, or a fitted estimator that keeps a history.

    Args:
        max_frames: A longer history is thinned to this many frames, keeping the pocket's swaps.
        fps: Frames a second. By default a short history plays slowly.
        alt: What the animation shows, for readers who cannot see it.
        **options: For a run, `views` lists the panels: "data", "working", "pocket", "weights"
            and "errors". `pocket=True` or `False` shows or hides the pocket.
    """
    max_frames = whole_number("max_frames", max_frames, least=2)
    scene = scene_of(subject, **options)
    steps = choose_steps(scene.last_step, scene.key_steps, max_frames)
    fps = min(max(len(steps) / 12, 1), 5) if fps is None else number_between("fps", fps, 0.1, 50)
    alt, width = alt or f"Animation. {scene.alt}", page_width(scene.figure)
    images = list(_film(Camera(scene), steps))
    frames = tuple(
        Frame(encode(image, compress_level=1), width, alt, scene.sentence(step))
        for step, image in zip(steps, images, strict=True)
    )
    keys = np.flatnonzero(np.isin(steps, scene.key_steps)).tolist()
    timeline = Timeline(len(steps) - 1, 0, round(1000 / fps), keys, scene.key_step_name, steps)
    png = _animated_png(images, timeline.milliseconds)
    return Animation(png, tuple(steps), alt, width, frames, timeline, scene)


def choose_steps(last: int, key_steps: Sequence[int], max_frames: int) -> list[int]:
    """Pick the first and last steps, then the key steps, then others spread evenly.

    >>> choose_steps(1000, [0, 3, 700], 6)
    [0, 3, 333, 667, 700, 1000]
    """
    if last < max_frames:
        return list(range(last + 1))
    keys = sorted(set(key_steps) - {0, last}, reverse=True)  # if any must go, keep the latest
    picks = np.linspace(0, len(keys) - 1, min(len(keys), max_frames - 2)).round().astype(int)
    chosen = {0, last, *(keys[pick] for pick in picks)}
    filling = np.linspace(0, last, max_frames - len(chosen) + 2).round().astype(int)
    return sorted(map(int, chosen | set(filling)))


def _film(camera: Camera, steps: list[int]) -> Iterator[Image.Image]:
    """Shoot each step in one shared palette."""
    # A few steps choose the colours: every frame in full colour would take 300 MB.
    sampled = {steps[round(share * (len(steps) - 1))] for share in (0, 0.1, 0.4, 1)}
    palette = palette_of([camera.shoot(step) for step in sampled])
    with Progress("Animating", len(steps), "frames") as progress:
        for done, step in enumerate(steps, 1):
            yield camera.shoot(step).quantize(palette=palette, dither=Image.Dither.NONE)
            progress.reach(done)


def _animated_png(images: list[Image.Image], milliseconds: int) -> bytes:
    """Join images of one palette, keeping only the pixels of each that differ from the last."""
    if len(images) == 1:
        return encode(images[0])
    colours = bytes(images[0].getpalette() or []).ljust(3 * 256, b"\xff")

    def framed(pixels: Any) -> Image.Image:
        frame = Image.fromarray(pixels)
        frame.putpalette(colours)
        frame.info["transparency"] = CLEAR  # or Pillow takes it for white, and crops white away
        return frame

    whole = [np.asarray(image) for image in images]
    changes = [now | (now == before) * np.uint8(CLEAR) for before, now in pairwise(whole)]
    return encode(
        framed(whole[-1]),
        default_image=True,  # the last frame again, for print; it is no part of the film
        save_all=True,
        append_images=[framed(pixels) for pixels in (whole[0], *changes)],
        duration=[milliseconds] * len(changes) + [FINAL_PAUSE_MS],
        transparency=CLEAR,
        blend=Blend.OP_OVER,
    )
