"""Sliders for any picture."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pocketlib.viz.exhibit import Control, Exhibit, Frame
from pocketlib.viz.figure import Picture, alt_text, figure_of, page_width, still
from pocketlib.viz.screen import Screen


class Sliders(Exhibit):
    """A picture that is drawn again from the value of each control."""

    def __init__(self, draw: Callable[..., Any], alt: str | None, ranges: dict[str, Any]) -> None:
        self._draw, self._alt, self._ranges = draw, alt, ranges
        self._first = [_control(name, values) for name, values in ranges.items()]
        self._values: dict[str, Any] = {control.name: control.value for control in self._first}

    def controls(self) -> list[Control]:
        return [replace(control, value=self._values[control.name]) for control in self._first]

    def act(self, name: str, value: Any = None) -> None:
        self._values[name] = value

    def positions(self, name: str) -> list[Any]:
        """Return every value that a control can send."""
        values = self._ranges[name]
        if isinstance(values, list):
            return list(range(len(values)))
        low, high, step, _ = values
        count = int((high - low) / step + 1e-9) + 1
        return [round(low + k * step, 12) for k in range(count)]

    def frame(self) -> Frame:
        picture = self.picture()
        return Frame(still(picture.figure), page_width(picture.figure), picture.alt, "")

    def picture(self) -> Picture:
        """Draw the figure for the present values."""
        arguments = {name: self._argument(name) for name in self._ranges}
        figure = figure_of(self._draw(**arguments))
        setting = ", ".join(f"{_label(name)} = {value}" for name, value in arguments.items())
        alt = f"The picture for {setting}. {alt_text(figure)}".strip()
        if self._alt and self.controls() == self._first:  # the author described only this picture
            alt = self._alt
        return Picture(figure, alt)

    def _argument(self, name: str) -> Any:
        values, value = self._ranges[name], self._values[name]
        if isinstance(values, list):
            return values[value]
        whole = all(isinstance(number, int | np.integer) for number in values)
        return int(value) if whole else float(value)


def sliders(draw: Callable[..., Any], alt: str | None = None, **ranges: Any) -> Screen:
    """Call `draw` with the value of each control, and show the axes or figure that it returns.

    In `ranges`, a tuple (lowest, highest, step, first value) makes a slider, and a list a menu.
    `alt` describes the first picture. Once a control has moved, the plots describe themselves.
    """
    return Screen(Sliders(draw, alt, ranges))


def _control(name: str, values: Any) -> Control:
    if isinstance(values, list) and values:
        return Control("select", name, _label(name), 0, [str(one) for one in values])
    if not (isinstance(values, tuple) and len(values) == 4):
        raise ValueError(f"{name} must be (lowest, highest, step, first value), or a list.")
    low, high, step, first = map(float, values)
    if not (low <= high and step > 0):
        raise ValueError(f"{name} needs a positive step, and its lowest value before its highest.")
    first = min(max(first, low), high)
    return Control("range", name, _label(name), first, limits=(low, high, step))


def _label(name: str) -> str:
    return name.replace("_", " ")
