"""Run the walk of algorithms.py in short slices, so that it can be stopped and recorded."""

from collections.abc import Iterator

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, frozen
from pocketlib._support.compiling import SLICE_WORK, compiled
from pocketlib.perceptron.history import History, StartingPoint
from pocketlib.perceptron.run import Stop

FOREVER = np.iinfo(np.int64).max


class Walker:
    """A walk in progress. It ends on convergence, at the budget, or when the visits run out."""

    def __init__(self, start: StartingPoint, visits: Iterator[Ints], max_updates: int) -> None:
        self.start, self.w, self.updates = start, start.w.copy(), 0
        self.stop: Stop | None = None
        self._max_updates = max_updates
        X = start.examples.X  # whose size, if it is sparse, counts only what is stored
        work = X.size // X.shape[0] * (self.w.size // X.shape[1])  # of one visit
        self._long = 1 + SLICE_WORK // (work + 128)  # visits in a slice
        self._short = 1 + self._long // 32  # the fewest that are worth a call
        self._visits, self._waiting = visits, next(visits)
        # The row and the time of each step, as in a History, with room for more.
        self._log = np.array([[-1, -1], [-1, 0]])

    def advance(self) -> None:
        """Walk one slice. Walking past the budget is harmless, since the record is then cut."""
        visits, done = self._next_slice(), self.updates
        if len(visits) == 0:
            self.stop = "converged" if self._is_settled() else "end_of_order"
            return
        before = self.w.copy() if done + len(visits) > self._max_updates else self.w
        rows, times = self._log_with_room(len(visits))
        self.updates += _note(visits, self.start.walk(self.w, visits), rows, times)
        if self.updates > self._max_updates:
            self.stop, self.w, self.updates = "max_updates", before, self._max_updates
            self.start.walk(self.w, rows[: self.updates - done])
            return
        # Checking costs a pass, so do it once for each streak, when it has become that long.
        made, now = self._log[1, self.updates : self.updates + 2].tolist()
        beyond_a_pass = now - made - 1 - len(self.start.y)
        if 0 <= beyond_a_pass < len(visits) and self._is_settled():
            self.stop = "converged"
            self._log[1, self.updates + 1] -= beyond_a_pass

    def batches(self) -> Iterator[tuple[int, Floats]]:
        """Walk to the end, yielding each vector once its streak is over, as a History would."""
        while not self.stop:
            before, done = self.w.copy(), self.updates
            self.advance()
            last = self.updates if self.stop else self.updates - 1
            if last >= done:
                for first, vectors in self.start.retrace(self._log[0, done + 1 : last + 1], before):
                    yield done + first, vectors

    def streaks(self, first: int, count: int) -> Ints:
        """Return the streaks of so many vectors, from step `first` on."""
        streaks = np.diff(self._log[1, first : first + count + 1]) - 1
        if self.stop == "converged" and first + count > self.updates:
            streaks[-1] = FOREVER  # a vector with no mistakes would survive for ever
        return streaks

    def history(self, updates: int, swaps: Ints | None = None) -> History:
        """Return the record of the first so many updates."""
        log = self._log[:, : updates + 2]
        # A part of an array keeps all of it alive, so a small part is copied out.
        rows, times = frozen(log.copy() if 2 * log.size < self._log.size else log)
        return History(self.start, rows[1:-1], times, swaps)

    def _next_slice(self) -> Ints:
        """Take the next visits, and fewer near the end of the budget, so as to waste little."""
        if len(self._waiting) == 0:
            self._waiting = next(self._visits, self._waiting)
        size = min(self._long, self._short + 3 * (self._max_updates - self.updates))
        visits, self._waiting = self._waiting[:size], self._waiting[size:]
        return visits

    def _log_with_room(self, more: int) -> Ints:
        """Return the part of the log after the last update, with room for `more` of them."""
        used = self.updates + 2
        if self._log.shape[1] < used + more:
            room = more + min(8 * (used + more), self._max_updates + self._long + 2)
            self._log, old = np.empty((2, room), np.int64), self._log
            self._log[:, :used] = old[:, :used]
        return self._log[:, used - 1 :]

    def _is_settled(self) -> bool:
        """Say whether a whole pass would make no update."""
        w, rows = self.w.copy(), np.arange(len(self.start.y))
        parts = (rows[at : at + self._short] for at in range(0, len(rows), self._short))
        return not any(self.start.walk(w, part).any() for part in parts)  # the first one may tell


@compiled
def _note(visits: Ints, wrong: Data, rows: Ints, times: Ints) -> int:
    """Write down the row and time of each mistake, and then the time now. Count the mistakes."""
    now, count = times[0], np.uint64(0)
    for visit in range(len(visits)):
        # Every visit is written, and a right one then written over: that is quicker than an `if`.
        rows[count], times[count] = visits[visit], now + visit
        count += np.uint64(wrong[visit])
    times[count] = now + len(visits)
    return int(count)
