"""Turn a column of cells into numbers or categories. A cell that is neither becomes NaN."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pocketlib._support.arrays import Ints
from pocketlib.tables.spelling import UNITS, folded, is_gap, is_number, is_word, listed, number

# What a number loses in being read: a unit, marks between thousands, brackets or leading zeros.
DRESSED = {
    decimal: re.compile(rf"[{UNITS}{thousands} '’(\u00a0\u202f]|^0\d+$|-$")
    for decimal, thousands in (".,", ",.")
}


class Form(NamedTuple):
    """What is known of a column before it is read. None is for the cells to show."""

    numeric: bool | None = None
    exact: bool = False  # words stay as typed
    known: Sequence[Any] = ()  # the spellings that other words take
    unit: str | None = None


def convert(cells: pd.Series, decimal: str, form: Form, notes: list[str]) -> tuple[pd.Series, str]:
    """Return numbers or categories, and the unit of the numbers."""
    if holds_numbers(cells):
        return cells.mask(np.isinf(cells)), ""
    # Each different cell is looked at once, however many rows have it. The empty one goes last.
    codes, distinct = pd.factorize(cells.to_numpy())
    typed = [*map(str.strip, distinct), ""]
    codes[codes < 0] = len(distinct)
    counts, name = np.bincount(codes, minlength=len(typed)), str(cells.name)
    if _are_amounts(typed, counts) if form.numeric is None else form.numeric:
        values, unit = _numbers(name, typed, counts, decimal, form.unit, notes)
    else:
        values, unit = _categories(name, typed, counts, form, notes), ""
    return pd.Series(values.take(codes), cells.index, name=name), unit


def are_codes(labels: pd.Series, decimal: str) -> bool:
    """Say whether labels such as "$5" or "01" would no longer be as typed if read as numbers."""
    cells = [] if holds_numbers(labels) else [cell.strip() for cell in labels.dropna().unique()]
    return any(DRESSED[decimal].search(cell) and is_number(cell) for cell in cells)


def holds_numbers(column: pd.Series) -> bool:
    """Say whether a column's type is a kind of number."""
    return column.dtype.kind in "iuf"


def tidied(column: pd.Series) -> pd.Series:
    """Give a finished column the type that it would have in a file without gaps."""
    if not holds_numbers(column):
        return column.cat.remove_unused_categories() if 0 in column.value_counts().array else column
    values = column.to_numpy()
    whole = values.dtype.kind == "f" and (values == values.round()).all()
    return column.astype("int64") if whole and np.abs(values).max() < 2**53 else column


def _are_amounts(typed: list[str], counts: Ints) -> bool:
    """Tell numbers with stray words from levels (2, 4, more) and from codes (1601, PC 17599)."""
    numbers = counts[[is_number(cell) for cell in typed]]
    words = counts[[is_word(cell) for cell in typed]]
    levels = len(numbers) <= 10 and min(numbers.sum() / 2 - len(numbers), words.sum() - 2) >= 0
    habitual = 20 * words.sum() >= numbers.sum() and (levels or len(words) > 5)
    return numbers.sum() >= max(1, words.sum()) and not habitual


def _numbers(
    name: str, typed: list[str], counts: Ints, decimal: str, unit: str | None, notes: list[str]
) -> tuple[Any, str]:
    values = np.array([number(cell, decimal) for cell in typed])
    values[np.isinf(values)] = np.nan
    # 5% beside 0.05, or $5 beside €5, are not on one scale: only the column's own unit is read.
    units = np.array(["".join(filter(UNITS.__contains__, cell)) for cell in typed])
    if unit is None:
        unit = str(pd.Series(counts * np.isfinite(values)).groupby(units).sum().idxmax())
    values[(units != unit) & ((units != "") | (unit == "%"))] = np.nan
    read = [(cell, value) for cell, value in zip(typed, values, strict=True) if value == value]
    if changed := [f"{cell!r} as {v:.15g}" for cell, v in read if DRESSED[decimal].search(cell)]:
        notes.append(
            f"Column {name!r} was read as numbers: {listed(changed, 2)}. If these are names or "
            f"codes, pass text=[{name!r}]."
        )
    return values, unit


def _categories(name: str, typed: list[str], counts: Ints, form: Form, notes: list[str]) -> Any:
    as_known = {str(value): value for value in form.known}
    usual = {folded(value): value for value in form.known}
    spelling: dict[str, Any] = {}
    rows = pd.Series(counts).groupby(np.array(typed, object), sort=False).sum()
    for cell in rows.sort_values(ascending=False, kind="stable").index.tolist():
        if cell in as_known or (form.exact and cell):
            spelling[cell] = as_known.get(cell, cell)
        elif not is_gap(cell):
            spelling[cell] = usual.setdefault(folded(cell), cell)
    if merged := [f"{cell!r} as {word!r}" for cell, word in spelling.items() if cell != str(word)]:
        notes.append(
            f"In column {name!r}, spellings that differ only by case or spaces were merged: "
            f"{listed(merged)}. To keep them apart, pass text=[{name!r}]."
        )
    return pd.Categorical([spelling.get(cell) for cell in typed])
