"""Count the mistakes of many vectors at once, exactly as `count_mistakes` would for each.

We work out the cosine between each vector and each signed row, in single precision and for many
rows at a time. A cosine clearly above or below zero settles that row. The few that are too close
to call go to `score`, so the counts are exactly those that the walk itself would find.
"""

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, frozen
from pocketlib._support.compiling import SLICE_WORK, compiled_in_any_order
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.scoring import score

ROWS = 256  # in a tile: few enough to stay in the processor's cache while every vector passes
ROUNDING = 2.0**-24  # the most that one step in single precision can change a cosine


class MistakeCounter:
    """Counts training mistakes on one set of examples."""

    def __init__(self, examples: Examples) -> None:
        self._X, self._y = examples.X, examples.y
        self._tiles = _tiled_directions(examples.X, examples.y, ROWS)

    def count(self, vectors: Floats) -> Ints:
        """Return the number of training mistakes that each vector makes."""
        fours = _tiled_directions(frozen(vectors.view()), frozen(np.ones(len(vectors))), 4)
        counts = np.zeros(4 * len(fours), np.int64)
        at_once = 1 + 16 * SLICE_WORK // (fours.size * ROWS)
        for first in range(0, len(self._tiles), at_once):
            exact = self._X[first * ROWS :], self._y[first * ROWS :], vectors
            _tally(self._tiles[first : first + at_once], fours, exact, counts)
        return counts[: len(vectors)]


@compiled_in_any_order
def _tally(tiles: Floats, fours: Floats, exact: Data, counts: Ints) -> None:
    """Add each vector's mistakes on the rows of these tiles to its count."""
    X, y, vectors = exact
    doubt = np.float32((X.shape[1] + 4) * ROUNDING)
    cosines = _aligned(np.empty(4 * ROWS + 16, np.float32))
    for t in range(len(tiles)):
        first, tile = t * ROWS, tiles[t].ravel()
        n = min(ROWS, (len(X) - first + 63) // 64 * 64)  # the processor takes up to 64 at a time
        for f in range(len(fours)):
            _multiply(fours[f], tile, n, cosines)
            for k in range(4 * f, 4 * f + 4):
                own = cosines[k % 4 * ROWS :]
                wrong, close = _count_below(own, n, doubt)
                for i in range(n if close else 0):
                    if abs(own[i]) <= doubt:
                        wrong += y[first + i] * score(vectors[k], X[first + i]) <= 0
                counts[k] += wrong


@compiled_in_any_order
def _multiply(four: Floats, tile: Floats, n: int, cosines: Floats) -> None:
    """Set `cosines[k * ROWS + i]` to that of vector k of the four, and row i of the tile."""
    for j in range(0, len(four), 3):  # four vectors by three features fill the registers
        a, b, c, features = _held(four[j]), _held(four[j + 1]), _held(four[j + 2]), tile[j * ROWS :]
        for i in range(n):
            x, y, z = features[i], features[ROWS + i], features[2 * ROWS + i]
            for k in range(4):
                so_far = cosines[k * ROWS + i] if j else np.float32(0)
                cosines[k * ROWS + i] = so_far + a[k] * x + b[k] * y + c[k] * z


@compiled_in_any_order
def _held(weights: Floats) -> tuple[float, ...]:
    """Return four weights as a tuple, which the compiler need not read from memory again."""
    return weights[0], weights[1], weights[2], weights[3]


@compiled_in_any_order
def _count_below(cosines: Floats, n: int, doubt: Data) -> tuple[Data, Data]:
    """Count, of the first n cosines, those clearly below zero, and those too close to call."""
    wrong = not_right = np.int32(0)  # 32 bits, like the cosines, to count many at a time
    for i in range(n):
        wrong = np.int32(wrong + (cosines[i] < -doubt))
        not_right = np.int32(not_right + (cosines[i] <= doubt))
    return wrong, not_right - wrong


def _tiled_directions(rows: Floats, signs: Floats, size: int) -> Floats:
    """Return tiles of `size` rows as [tile, feature, row], each row with its sign and length 1."""
    n, d = rows.shape
    count, depth = (n + size - 1) // size, (d + 2) // 3 * 3
    # NumPy gets large blocks of fresh memory faster than compiled code does.
    tiles = _aligned(np.empty(count * depth * size + 16, np.float32)).reshape(count, depth, size)
    _fill(tiles, rows, signs)
    return tiles


@compiled_in_any_order
def _fill(tiles: Floats, rows: Floats, signs: Floats) -> None:
    size, d = tiles.shape[2], rows.shape[1]
    factors = np.empty(size)
    for t in range(len(tiles)):
        tile, some = tiles[t], rows[t * size : (t + 1) * size]
        for i in range(len(some)):
            squares = 0.0
            for j in range(d):
                squares += some[i, j] * some[i, j]
            # A row too short to measure gets no direction, which leaves it to `score`.
            factors[i] = signs[t * size + i] / np.sqrt(squares) if squares > 1e-200 else 0.0
        for j in range(d):
            for i in range(len(some)):
                tile[j, i] = factors[i] * some[i, j]
        tile[d:] = 0
    tile[:, len(some) :] = np.nan  # the last tile's spare rows are neither wrong nor close


@compiled_in_any_order
def _aligned(room: Floats) -> Floats:
    """Drop 16 numbers from the ends, so that the rest starts where a line of the cache does."""
    return room[16 - np.int64(room.ctypes.data) % 64 // 4 :][: len(room) - 16]
