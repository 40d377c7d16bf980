"""The orders in which the walk can visit the rows, each as a stream of arrays of row numbers."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import TypeAlias

import numpy as np

from pocketlib._support.arrays import Ints, Seed
from pocketlib._support.option_checks import generator

Order: TypeAlias = str | Sequence[int] | Ints
ORDERS = ("cyclic", "shuffled", "random")
FEWEST_VISITS = 4096  # in one array, to make each call to the compiled walk worth its cost


def read_order(order: Order, n_rows: int) -> str | Ints:
    """Check an order, and return its name or a copy of its rows."""
    if not isinstance(order, str):
        return _listed(order, n_rows)
    if order not in ORDERS:
        raise ValueError(_advice(order))
    return order


def visits_in(order: str | Ints, n_rows: int, seed: Seed) -> Iterator[Ints]:
    """Return the rows to visit. Only a list of rows ever runs out."""
    if not isinstance(order, str):
        return iter([order])
    if order == "cyclic":
        return _cycle(np.arange(n_rows))
    if order == "shuffled":
        return _cycle(generator(seed).permutation(n_rows))
    return _draws(generator(seed), n_rows)


def passes(n_rows: int, count: int, rng: np.random.Generator | None) -> Iterator[Ints]:
    """Visit every row `count` times: in file order or, given `rng`, in a new order each time."""
    laps = np.tile(np.arange(n_rows), (min(count, 1 + FEWEST_VISITS // n_rows), 1))
    for done in range(0, count, len(laps)):
        block = laps[: count - done]
        yield (block if rng is None else rng.permuted(block, axis=1)).ravel()


def _cycle(rows: Ints) -> Iterator[Ints]:
    return repeat(
        rows if len(rows) > FEWEST_VISITS else np.tile(rows, 1 + FEWEST_VISITS // len(rows))
    )


def _draws(rng: np.random.Generator, n_rows: int) -> Iterator[Ints]:
    """Draw from all the rows. The first mistake drawn is a uniformly random mistake."""
    size = 512
    while True:
        yield rng.integers(n_rows, size=size)
        size = min(2 * size, 2**15)


def _listed(order: Sequence[int] | Ints, n_rows: int) -> Ints:
    try:
        rows = np.asarray(order)
    except ValueError:
        raise ValueError(_advice(order)) from None
    if rows.ndim != 1 or rows.size == 0 or rows.dtype.kind not in "iu":
        raise ValueError(_advice(order))
    if rows.min() < 0 or rows.max() >= n_rows:
        stray = rows[(rows < 0) | (rows >= n_rows)][0]
        raise ValueError(f"order names row {stray}, but the rows are numbered 0 to {n_rows - 1}.")
    return rows.astype(np.int64)


def _advice(order: object) -> str:
    names = ", ".join(map(repr, ORDERS))
    return f"order must be {names} or a list of row numbers, but it is {order!r:.60}."
