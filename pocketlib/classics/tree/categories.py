"""Number the values of each column of words, so that a tree can treat it as one column."""

from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from pocketlib._support.arrays import Data, Floats
from pocketlib._support.frames import is_table

Categories = dict[int, tuple[Any, ...]]
UNSEEN = -1


def find_categories(X: Data) -> Categories:
    """Return the values of each column that holds text, booleans or pandas categories."""
    if is_table(X):
        others = [j for j, kind in enumerate(X.dtypes.tolist()) if kind.kind in "bOSU"]
        found = {j: _values_of(X.iloc[:, j], X.columns[j]) for j in others}
    elif (cells := _word_cells(X)) is None:
        return {}
    else:
        found = {j: _values_of(column, j) for j, column in enumerate(cells.T)}
    return {j: values for j, values in found.items() if values}


def with_codes(X: Data, categories: Categories) -> Data:
    """Return `X` with each category replaced by its position in `categories`."""
    if not categories:
        return X
    table: Data = X.copy(deep=False) if is_table(X) else np.array(X, dtype=object)
    if table.ndim != 2 or table.shape[1] <= max(categories):
        raise ValueError(
            f"X must be a table with all the training columns, but its shape is {table.shape}. "
            "Pass a DataFrame or a list of rows, even for a single row."
        )
    for j, values in categories.items():
        if is_table(X):
            table.isetitem(j, _codes(X.iloc[:, j], values, X.columns[j]))
        else:
            table[:, j] = _codes(table[:, j], values, j)
    return table


def _word_cells(X: Data) -> Data:
    """Return a list or an array as a table of objects, or None if it cannot hold words."""
    if isinstance(X, list | tuple) or (isinstance(X, np.ndarray) and X.dtype.kind in "OU"):
        cells = np.array(X, dtype=object)
        if cells.ndim == 1 and any(isinstance(cell, str | list | tuple) for cell in cells):
            raise ValueError(
                "The rows of X have different lengths, or are bare words. Pass a DataFrame, "
                'or a list of rows of equal length, as in [["red"], ["blue"]].'
            )
        return cells if cells.ndim == 2 else None
    return None


def _all_numbers(column: Data) -> bool:
    try:
        column.astype(float)
    except (TypeError, ValueError):
        return False
    return True


def _values_of(column: Data, name: object) -> tuple[Any, ...]:
    if column.dtype.name == "category":
        return tuple(column.cat.categories)
    cells = np.asarray(column, dtype=object)
    cells = cells[~pd.isna(cells)]
    is_word = {kind: issubclass(kind, str | bool | np.bool_) for kind in set(map(type, cells))}
    # Numbers often arrive as text: from a file, or from an array that also holds words.
    if not any(is_word.values()) or ({bool, np.bool_}.isdisjoint(is_word) and _all_numbers(cells)):
        return ()
    if not all(is_word.values()):
        examples = {is_word[type(cell)]: cell for cell in cells[::-1]}
        raise ValueError(
            f"Column {name!r} of X mixes words such as {examples[True]!r} with values such as "
            f"{examples[False]!r}. Correct it or, if they are all categories, mark it in a "
            'DataFrame: .astype("category").'
        )
    return tuple(sorted(set(cells), key=str))


def _codes(column: Data, values: tuple[Any, ...], name: object) -> Floats:
    positions, found = pd.factorize(column)
    known = {str(value): k for k, value in enumerate(values)} | {v: k for k, v in enumerate(values)}
    codes = []
    for value in found:
        codes.append(known.get(value, known.get(str(value), UNSEEN)))
        if codes[-1] == UNSEEN and isinstance(value, Number) and isinstance(values[0], str):
            raise ValueError(
                f"X has the number {value} in column {name!r}, which held words such as "
                f"{values[0]!r} in training. Pass the words themselves, in the same columns."
            )
    # A missing value has position -1. As NaN, it is refused later, with its row and column.
    return np.array([*codes, np.nan])[positions]
