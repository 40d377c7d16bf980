"""What happened in a run. Only each update's row and time are stored; the rest is derived."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, frozen
from pocketlib._support.option_checks import number_between, whole_number
from pocketlib._support.progress import Progress
from pocketlib.perceptron import algorithms
from pocketlib.perceptron.counting import MistakeCounter
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.rows import walkable

if TYPE_CHECKING:
    import pandas as pd

BATCH = 512  # vectors held at once
BATCH_WEIGHTS = 2**18  # or fewer, if they would hold more weights than this
MOST_WEIGHTS = 10**8  # in a table of every vector of a run on sparse rows


@dataclass(frozen=True, eq=False)
class StartingPoint:
    """The examples, the first vector and the rate, which the caller sees times `scale`.

    `margin` is in the walk's own units, those of `y` times a score. `row_weights` scale the
    updates of each row.
    """

    examples: Examples
    w: Floats
    rate: float
    scale: float
    margin: float = 0.0
    row_weights: Floats | None = None

    @classmethod
    def read(
        cls, examples: Examples, initial: Data = None, rate: float = 1.0, margin: float = 0.0
    ) -> "StartingPoint":
        """Check the caller's start, rate and margin."""
        margin = number_between("margin", margin, 0, 1e100)
        rate = number_between("rate", rate, 1e-30, 1e30)
        if initial is not None and (w := examples.read_weights("initial", initial)).any():
            return cls(examples, frozen(w), rate, scale=1.0, margin=margin * rate)
        # From zero, the rate only rescales the walk. Applying it at the end keeps its rounding
        # (0.1 + 0.2 - 0.3 is not 0) from breaking a tie and so changing the path.
        zero = frozen(np.zeros(examples.X.shape[1]))
        return cls(examples, zero, rate=1.0, scale=rate, margin=margin / rate)

    @cached_property
    def X(self) -> Data:
        """The rows, as the compiled walk takes them."""
        return walkable(self.examples.X, self.row_weights)

    @cached_property
    def y(self) -> Data:
        """The labels times the rate: the walk finds the same mistakes, and adds rate·y·x."""
        return self.examples.y if self.rate == 1 else frozen(self.rate * self.examples.y)

    def public(self, vectors: Floats) -> Floats:
        """Return vectors of the walk as the caller sees them."""
        return self.examples.public(vectors * self.scale)

    def walk(self, w: Floats, visits: Ints) -> Data:
        """Walk, changing w in place. Say which visits made an update."""
        return algorithms.walk(self.X, self.y, w, visits, self.margin)

    def counter(self, costs: Floats | None = None) -> Callable[[Floats], Data]:
        """Return a function that counts, or adds up the `costs` of, each vector's mistakes."""
        examples = self.examples
        if costs is None and self.w.ndim == 1 and not examples.sparse:
            return MistakeCounter(examples).count
        return lambda vectors: np.array([examples.count_mistakes(w, costs) for w in vectors])

    def retrace(self, rows: Ints, w: Floats | None = None) -> Iterator[tuple[int, Floats]]:
        """Yield `w` (the start by default) and the vector after each row's update, in batches.

        Each batch comes with the position of its first vector.
        """
        w = (self.w if w is None else w).copy()
        size = min(BATCH, 1 + BATCH_WEIGHTS // w.size)
        for first in range(0, len(rows) + 1, size):
            # A copy, because a read-only array would be compiled for separately.
            yield first, self._retrace(w, rows[first : first + size].copy())[:size]

    def _retrace(self, w: Floats, rows: Ints) -> Floats:
        return algorithms.retrace(self.X, self.y, w, rows, self.margin)


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """The record of T updates. Step 0 is the start, and step t follows update t.

    `rows` has the row of each update. For `pla`, which has no pocket, the pocket columns show
    what a fewest-errors pocket would have held.
    """

    start: StartingPoint
    rows: Ints
    _times: Ints  # the visit at which each step came, counted from 0: first -1, and last the end
    _swaps: Ints | None = None

    @property
    def n_visits(self) -> int:
        """How many visits the walk made."""
        return int(self._times[-1])

    @cached_property
    def survived(self) -> Ints:
        """The streak of each of the T + 1 vectors: the visits in a row that it got right."""
        return frozen(np.diff(self._times) - 1)

    @cached_property
    def weights(self) -> Floats:
        """The working vector at each step."""
        self._require_room()
        return self.start.public(np.concatenate([w for _, w in self.batches()]))

    @cached_property
    def errors(self) -> Ints:
        """The training mistakes of the working vector at each step."""
        count, counts = self.start.counter(), []
        with Progress("Counting mistakes", len(self.rows)) as progress:
            for first, vectors in self.batches():
                counts.append(count(vectors))
                progress.reach(first)
        return frozen(np.concatenate(counts))

    @cached_property
    def swaps(self) -> Ints:
        """The steps at which a vector entered the pocket, starting with step 0."""
        if self._swaps is not None:
            return self._swaps
        best = np.minimum.accumulate(self.errors)
        return frozen(np.flatnonzero(np.diff(best, prepend=best[0] + 1)))

    @cached_property
    def pocket_steps(self) -> Ints:
        """At each step, the step that the vector in the pocket came from."""
        return self._while_held(self.swaps)

    @cached_property
    def pocket_weights(self) -> Floats:
        """The vector in the pocket at each step."""
        self._require_room()
        return self._while_held(self.start.public(np.array(list(self._vectors_at(self.swaps)))))

    @cached_property
    def pocket_errors(self) -> Ints:
        """The training mistakes of the vector in the pocket at each step."""
        count = self.start.examples.count_mistakes
        return self._while_held([count(w) for w in self._vectors_at(self.swaps)])

    def test_errors(self, X: Data, y: Data) -> Floats:
        """Return the share of these new rows that the working vector mislabels, at each step."""
        test, counts = self.start.examples.like(X, y), []
        with Progress("Testing", len(self.rows)) as progress:
            for first, vectors in self.batches():
                counts += [test.mislabelled(w) for w in vectors]
                progress.reach(first)
        return frozen(np.array(counts) / len(test.y))

    def batches(self) -> Iterator[tuple[int, Floats]]:
        """Yield each `vector` in turn, a batch at a time, with the step of the batch's first."""
        return self.start.retrace(self.rows)

    def weights_at(self, step: int) -> Floats:
        """Return the working vector at one step, without holding all the others."""
        return self.start.public(self.vector(step))

    def vector(self, step: int) -> Floats:
        """As `weights_at`, but as the walk holds it: always with a bias, and not yet scaled."""
        if whole_number("step", step) > len(self.rows):
            raise ValueError(f"The steps are numbered 0 to {len(self.rows)}: there is no {step}.")
        return self._vector(int(step))

    def to_frame(self) -> "pd.DataFrame":
        """Return the table that a trace by hand would give, with one line for each step."""
        import pandas as pd

        examples = self.start.examples
        rows = np.append(-1, self.rows)  # -1 stands for no row
        table = {
            "row": pd.arrays.IntegerArray(rows, mask=rows < 0),
            "y": pd.arrays.IntegerArray(examples.y[rows].astype(np.int64), mask=rows < 0),
            **dict(
                zip(examples.weight_names(), self.weights.reshape(len(rows), -1).T, strict=True)
            ),
            "errors": self.errors,
            "pocket_errors": self.pocket_errors,
        }
        return pd.DataFrame(table).rename_axis("update")

    def __repr__(self) -> str:
        return f"History of {len(self.rows):,} updates; see to_frame()"

    def _vector(self, step: int) -> Floats:
        stage, further = divmod(step, self._stride)
        w = self._milestones[stage].copy()
        self.start.walk(w, self.rows[step - further : step].copy())
        return w

    @property
    def _stride(self) -> int:
        """The steps between milestones: so many that these take no more room than `rows` does."""
        return max(BATCH, self.start.w.size)

    @cached_property
    def _milestones(self) -> list[Floats]:
        """A few of the vectors, from which any other is a short walk."""
        return list(self._vectors_at(np.arange(0, len(self.rows) + 1, self._stride)))

    def _vectors_at(self, steps: Ints) -> Iterator[Floats]:
        """Yield the vector of each of these steps, which must be in order."""
        w = self.start.w.copy()
        for before, step in pairwise([0, *steps]):
            self.start.walk(w, self.rows[before:step].copy())
            yield w.copy()

    def _require_room(self) -> None:
        steps, size = len(self.rows) + 1, self.start.w.size
        if self.start.examples.sparse and steps * size > MOST_WEIGHTS:
            raise ValueError(
                f"{steps:,} vectors of {size:,} weights are too many to hold at once. "
                "Ask for one at a time, with history.weights_at(step)."
            )

    def _while_held(self, at_each_swap: Any) -> Any:
        durations = np.diff(self.swaps, append=len(self.rows) + 1)
        return frozen(np.repeat(at_each_swap, durations, axis=0))
