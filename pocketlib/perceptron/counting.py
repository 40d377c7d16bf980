"""Count the mistakes of many vectors at once, exactly as `count_mistakes` would for each.

We work out the cosine between each vector and each signed row, in single precision and for many
rows at a time. A cosine clearly above or below zero settles that row. The few that are too close
to call go to `score`, so the counts are exactly those that the walk itself would find.
"""

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, frozen
from pocketlib._support.compiling import SLICE_WORK, aligned, compiled_in_any_order
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.scoring import score

# A tile of rows meets a group of vectors. Their cosines fit in the processor's nearest cache.
TILE, GROUP = 256, 16
ROUNDING = 2.0**-24  # the most that one step in single precision can change a cosine


class MistakeCounter:
    """Counts training mistakes on one set of examples."""

    def __init__(self, examples: Examples) -> None:
        self._X, self._y = examples.X, examples.y
        self._doubt = (examples.X.shape[1] + 4) * ROUNDING
        self._tiles, self._longest = _directions(examples.X, examples.y, TILE)

    def count(self, vectors: Floats) -> Ints:
        """Return the number of training mistakes that each vector makes."""
        groups, longest = _directions(frozen(vectors.view()), frozen(np.ones(len(vectors))), GROUP)
        # A whole score that is less than 1 from zero is a tie. Counts and 0/1 columns make many.
        close_is_tie = 2 * self._doubt * self._longest * longest < 1
        counts = np.zeros(len(vectors), np.int64)
        at_once = 1 + 16 * SLICE_WORK // (groups.size * TILE)
        for t in range(0, len(self._tiles), at_once):
            exact = self._X[t * TILE :], self._y[t * TILE :], vectors, close_is_tie
            _tally(self._tiles[t : t + at_once], groups, self._doubt, exact, counts)
        return counts


@compiled_in_any_order
def _tally(tiles: Floats, groups: Floats, doubt: Data, exact: Data, counts: Ints) -> None:
    """Add each vector's mistakes on the rows of these tiles to its count."""
    X, y, vectors, close_is_tie = exact
    doubt, cosines = np.float32(doubt), aligned(np.empty(GROUP * TILE + 16, np.float32))
    for t in range(len(tiles)):
        first, tile = t * TILE, tiles[t].ravel()
        n = min(TILE, (len(X) - first + 63) // 64 * 64)  # the processor takes up to 64 at a time
        for k in range(len(vectors)):
            if k % GROUP == 0:
                _multiply(groups[k // GROUP], min(GROUP, len(vectors) - k), tile, n, cosines)
            own = cosines[k % GROUP * TILE :]
            wrong, close = _count_below(own, n, doubt)
            counts[k] += wrong + close * close_is_tie
            if close and not close_is_tie:
                for i in range(n):
                    if abs(own[i]) <= doubt:
                        counts[k] += y[first + i] * score(vectors[k], X[first + i]) <= 0


@compiled_in_any_order
def _multiply(group: Floats, m: int, tile: Floats, n: int, cosines: Floats) -> None:
    """Set `cosines[k * TILE + i]` to that of vector k and row i, for m vectors and n rows."""
    for j in range(0, len(group), 3):  # three features of four vectors fill the registers
        features = tile[j * TILE :]
        for first in range(0, m, 4):
            a, b, c = _four(group[j], first), _four(group[j + 1], first), _four(group[j + 2], first)
            own = cosines[first * TILE :]
            for i in range(n):
                x, y, z = features[i], features[TILE + i], features[2 * TILE + i]
                for k in range(4):
                    so_far = own[k * TILE + i] if j else np.float32(0)
                    own[k * TILE + i] = so_far + a[k] * x + b[k] * y + c[k] * z


@compiled_in_any_order
def _four(weights: Floats, k: int) -> tuple[float, ...]:
    """Return four weights as a tuple, which the compiler need not read from memory again."""
    return weights[k], weights[k + 1], weights[k + 2], weights[k + 3]


@compiled_in_any_order
def _count_below(cosines: Floats, n: int, doubt: Data) -> tuple[Data, Data]:
    """Count, of the first n cosines, those clearly below zero, and those too close to call."""
    wrong = not_right = np.int32(0)  # 32 bits, like the cosines, to count many at a time
    for i in range(n):
        wrong = np.int32(wrong + (cosines[i] < -doubt))
        not_right = np.int32(not_right + (cosines[i] <= doubt))
    return wrong, not_right - wrong


def _directions(rows: Floats, signs: Floats, size: int) -> tuple[Floats, float]:
    """Give each row its sign and length 1, and lay them out as [block of `size`, feature, row].

    Also return the length of the longest row if all the numbers are whole, or else infinity.
    """
    n, d = rows.shape
    count, depth = (n + size - 1) // size, (d + 2) // 3 * 3
    # NumPy gets large stretches of fresh memory faster than compiled code does.
    blocks = aligned(np.empty(count * depth * size + 16, np.float32)).reshape(count, depth, size)
    return blocks, _fill(blocks, rows, signs)


@compiled_in_any_order
def _fill(blocks: Floats, rows: Floats, signs: Floats) -> float:
    size, d = blocks.shape[2], rows.shape[1]
    factors, longest, whole = np.empty(size), 0.0, True
    for b in range(len(blocks)):
        block, some = blocks[b], rows[b * size : (b + 1) * size]
        for i in range(len(some)):
            squares = 0.0
            for j in range(d):
                squares += some[i, j] * some[i, j]
                whole &= some[i, j] == np.rint(some[i, j])
            length = np.sqrt(squares)
            # A row too short to measure gets no direction, which leaves it to `score`.
            factors[i] = signs[b * size + i] / length if length > 1e-100 else 0.0
            longest = max(longest, length)
        for j in range(d):
            for i in range(len(some)):
                block[j, i] = factors[i] * some[i, j]
        block[d:] = 0
    block[:, len(some) :] = np.nan  # the last block's spare rows are neither wrong nor close
    return longest if whole else np.inf
