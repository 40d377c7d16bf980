"""The fewest training mistakes that any line makes."""

from time import monotonic

import numpy as np

from pocketlib._support.arrays import Data, Floats, frozen
from pocketlib._support.option_checks import number_between
from pocketlib.best_line import conflicts, sweep
from pocketlib.best_line.best_so_far import BestSoFar
from pocketlib.best_line.distinct_rows import DistinctRows
from pocketlib.best_line.refine import SEARCHES, cooling, improve
from pocketlib.best_line.stopwatch import stopwatch
from pocketlib.best_line.whitening import combine
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.optimum import Optimum

PROOF_SHARE = 0.75  # of the time that is left; if the proof fails, the rest goes to refining

AS_WRITTEN = "The numbers are read as on paper: points in line to within rounding are in line."
SOLVER = "SciPy's milp solved its programme of zeros and ones correctly. No margin is assumed."


def optimum(X: Data, y: Data, bias: bool = True, time_limit: float = 10.0) -> Optimum:
    """Find the fewest training mistakes that any line makes, and weights that make that few.

    With one or two features every line is accounted for by sorting. With two and a bias that
    takes n² log n steps, and is tried on up to 50,000 distinct points. With more features the
    problem is NP-hard: `refine` finds a good line and `scipy.optimize.milp` bounds the best,
    on up to 20,000 distinct rows with rows × (features + 1)² up to 20 million. Expect a proof
    there only if the optimum is below about 20 mistakes.

    `errors` is always what `weights` really make on `X`. `proven` is false if the data are past
    those sizes, if time ran out, or if the best line needs more digits than a float has. The
    result is then the best that `refine`'s search could find in the time.

    A proof is about exact arithmetic, and assumes no margin. Decimals are read as on paper, so
    (0.1, 0.7), (0.2, 0.8) and (0.3, 0.9) are in line; `assumption` says what was relied on.

    Args:
        X: One row of features for each example. A flat list is one feature.
        y: Any two labels. The one that sorts last is +1.
        bias: Whether the line may miss the origin.
        time_limit: Seconds, or `np.inf`. Reading the rows and compiling on first use are not
            counted, and a first sort of the rows is never cut short.

    >>> optimum([[2, 3], [4, 5], [1, 8], [6, 2], [7, 3]], [1, 1, -1, -1, 1])
    Training mistakes: 1 of 5. Proven: no line makes fewer.
    """
    time_limit = number_between("time_limit", time_limit, 0, np.inf)
    examples = Examples.read(X, y, bias)
    best = BestSoFar(examples, _constant(examples))
    combine(np.ones((1, 1)), np.ones(1))  # now every compiled loop has run, so the clock may start
    deadline, rng = monotonic() + time_limit, np.random.default_rng(0)
    with stopwatch("Optimum", time_limit):
        bound, assumption = _prove(best, rng, deadline)
        if best.errors > bound:
            improve(best, cooling(10 * SEARCHES, deadline), rng, deadline)
    return Optimum(examples, frozen(best.w), best.errors, min(bound, best.errors), assumption)


def _prove(best: BestSoFar, rng: np.random.Generator, deadline: float) -> tuple[int, str]:
    """Improve `best`, and return a count that no line beats, with what that assumes."""
    X = best.examples.X
    varying = int(np.count_nonzero((X[0] * best.examples.bias != X)[:, 1:].any(axis=0)))
    if varying > 2:
        improve(best, cooling(SEARCHES, deadline), rng, deadline)
        if best.errors == 0 or monotonic() > deadline or len(X) * varying > conflicts.MOST_CELLS:
            return 0, ""
    points = DistinctRows(best.examples)
    pause = monotonic() + PROOF_SHARE * (deadline - monotonic())
    assumptions = [AS_WRITTEN] * points.rounded + [SOLVER] * (varying > 2)
    if varying > 2:
        return conflicts.bound_by_conflicts(points, best, rng, pause), " ".join(assumptions)
    return sweep.sweep(points, best, pause), " ".join(assumptions)


def _constant(examples: Examples) -> Floats:
    """Return the weights that always answer the commoner class, or zeros if there is no bias."""
    w = np.zeros(examples.X.shape[1])
    if examples.bias:
        w[0] = 1 if examples.y.sum() > 0 else -1
    return w
