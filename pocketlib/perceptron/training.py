"""`pla`, `pocket` and `greedy`: check the input, run algorithms.py, and decide when to stop."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Seed, frozen
from pocketlib._support.option_checks import generator, one_of, whole_number
from pocketlib._support.progress import Progress
from pocketlib.perceptron import algorithms
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.history import History, StartingPoint
from pocketlib.perceptron.orders import Order, read_order, visits_in
from pocketlib.perceptron.run import KEEPERS, Run, Stop, TrainingOptions
from pocketlib.perceptron.walker import FOREVER, Walker


def pla(
    X: Data,
    y: Data,
    order: Order = "cyclic",
    max_updates: int = 100_000,
    bias: bool = True,
    initial: Data = None,
    rate: float = 1.0,
    seed: Seed = None,
    margin: float = 0.0,
) -> Run:
    """Run the perceptron learning algorithm, and keep its last vector.

    Args:
        X: One row of features for each example. A flat list is one feature. It may be sparse.
        y: Any two labels. The one that sorts last is +1, but text such as "+1" keeps its sign.
            Labels that are all +1, or all -1, are taken as they are.
        order: "cyclic" (file order), "shuffled" (one fixed random cycle), "random" (a uniformly
            random mistake each time), or a list of rows to visit once.
        max_updates: The budget. `run.stop` says whether it ran out.
        bias: Whether the line may miss the origin.
        initial: The first vector, laid out as `run.weights` is. Zero by default.
        rate: Each update adds rate·y·x.
        seed: Makes a random order repeatable.
        margin: Update whenever y·score <= margin, so also on rows that are only just right.
            `run.errors` still counts mistakes.

    >>> pla([1, 3], ["no", "yes"])
    PLA made 10 updates and stopped because no mistakes are left ('converged').
    Weights, bias first: [-4, 2]
    Training mistakes: 0 of 2
    """
    max_updates = whole_number("max_updates", max_updates)
    start = StartingPoint.read(Examples.read(X, y, bias, sparse=True), initial, rate, margin)
    order = read_order(order, len(start.y))
    options = TrainingOptions(order, max_updates, "last", None, rate, seed, float(margin))
    return keep_last(start, visits_in(order, len(start.y), seed), options)


def keep_last(start: StartingPoint, visits: Iterator[Ints], options: TrainingOptions) -> Run:
    """Walk through the visits, as far as the budget allows, and keep the last vector."""
    walker = Walker(start, visits, options.budget)
    with Progress("PLA", options.budget) as progress:
        while not walker.stop:
            walker.advance()
            progress.reach(walker.updates)
    return Run(options, walker.stop, walker.history(walker.updates), walker.w)


def pocket(
    X: Data,
    y: Data,
    order: Order = "random",
    max_updates: int = 1000,
    keep: str = "fewest_errors",
    patience: int | None = None,
    bias: bool = True,
    seed: Seed = None,
    initial: Data = None,
    rate: float = 1.0,
    margin: float = 0.0,
) -> Run:
    """Walk exactly as `pla` does, and keep the best vector met on the way.

    Args:
        X: One row of features for each example. A flat list is one feature. It may be sparse.
        y: Any two labels, read as `pla` reads them.
        order: "random" (a uniformly random mistake each time), "cyclic" (file order), "shuffled"
            (one fixed random cycle), or a list of rows to visit once.
        max_updates: The budget. `run.stop` says whether it ran out.
        keep: What best means: "fewest_errors" (on the training rows), "longest_run" (the longest
            streak of correct visits) or "ratchet" (a longer streak and also fewer mistakes).
        patience: Stop after this many updates in a row without a swap.
        bias: Whether the line may miss the origin.
        seed: Makes a random order repeatable.
        initial: The first vector, laid out as `run.weights` is. Zero by default.
        rate: Each update adds rate·y·x.
        margin: Update whenever y·score <= margin. The pocket still counts mistakes, but a vector
            that clears the margin on every row ends the walk, and is the one kept.

    >>> X, y = [[2, 3], [4, 5], [1, 8], [6, 2], [7, 3]], [1, 1, -1, -1, 1]
    >>> run = pocket(X, y, order="cyclic", bias=False)
    >>> run.weights.tolist(), run.errors
    ([8.0, -2.0], 1)
    """
    max_updates, keep, patience = read_pocket_options(max_updates, keep, patience)
    start = StartingPoint.read(Examples.read(X, y, bias, sparse=True), initial, rate, margin)
    order = read_order(order, len(start.y))
    options = TrainingOptions(order, max_updates, keep, patience, rate, seed, float(margin))
    return keep_best(start, visits_in(order, len(start.y), seed), options)


def read_pocket_options(
    budget: int, keep: str, patience: int | None
) -> tuple[int, str, int | None]:
    """Check the options that only a pocket has."""
    patience = None if patience is None else whole_number("patience", patience, least=1)
    return whole_number("max_updates", budget), one_of("keep", keep, KEEPERS), patience


def keep_best(
    start: StartingPoint,
    visits: Iterator[Ints],
    options: TrainingOptions,
    costs: Floats | None = None,
) -> Run:
    """Show the walk to a keeper, and note its swaps, until the walk or the patience ends.

    `costs` says how much a mistake on each row counts, if not 1.
    """
    walker, patience = Walker(start, visits, options.budget), options.patience
    kept, swaps, give_up_at = start.w, [0], patience
    with Progress("Pocket", options.budget) as progress:
        for step, held in enumerate(_keeper(options.keep, walker, progress, costs)):
            if held is not kept and held is not None:
                kept, give_up_at = held, patience and step + patience
                swaps.append(step)
            elif step == give_up_at:
                break
    stop = walker.stop if walker.stop and step == walker.updates else "patience"
    if stop == "converged" and start.margin:  # as few mistakes as any, and room to spare
        kept = walker.w
        swaps.append(step)
    return Run(options, stop, walker.history(step, frozen(np.unique(swaps))), kept.copy())


def _keeper(
    keep: str, walker: Walker, progress: Progress, costs: Floats | None
) -> Iterator[Floats | None]:
    """Start the named keeper on the walk's vectors, each paired with its mistakes or its streak."""
    count = walker.start.counter(costs) if keep == "fewest_errors" else None

    def paired_batches() -> Iterator[Iterator[tuple[Floats, int]]]:
        for first, vectors in walker.batches():
            measures = count(vectors) if count else walker.streaks(first, len(vectors))
            yield zip(vectors, measures.tolist(), strict=True)
            progress.reach(first + len(vectors) - 1)

    pairs = chain.from_iterable(paired_batches())
    if keep == "ratchet":
        return algorithms.ratchet(pairs, partial(walker.start.examples.count_mistakes, costs=costs))
    return algorithms.pocket(pairs) if count else algorithms.longest_streak(pairs)


def greedy(
    X: Data,
    y: Data,
    max_tries: int = 1000,
    patience: int | None = 10,
    bias: bool = True,
    seed: Seed = None,
) -> Run:
    """Hold one vector, and undo each update that adds mistakes. This is not a pocket.

    The history has only the updates that stood, and its `survived` counts the tries that each
    vector outlasted.

    Args:
        X: One row of features for each example. A flat list is one feature.
        y: Any two labels, read as `pla` reads them.
        max_tries: The budget, counting the updates that are undone.
        patience: Give up after this many undone updates in a row.
        bias: Whether the line may miss the origin.
        seed: Makes the choice of mistakes repeatable.
    """
    max_tries = whole_number("max_tries", max_tries)
    patience = None if patience is None else whole_number("patience", patience, least=1)
    start = StartingPoint.read(Examples.read(X, y, bias))
    w, rows, undone = start.w.copy(), [], [0]
    tries = algorithms.greedy(start.examples.X, start.y, w, generator(seed))
    with Progress("Greedy", max_tries, "tries") as progress:
        for done, (row, after) in enumerate(islice(tries, min(max_tries, FOREVER))):
            if after is w:
                undone[-1] += 1
            else:
                w = after
                rows.append(row)
                undone.append(0)
            if undone[-1] == patience:
                break
            progress.reach(done)
    stop: Stop = "patience" if undone[-1] == patience else "max_updates"
    times, swaps = np.r_[0, np.add(undone, 1)].cumsum() - 1, frozen(np.arange(len(undone)))
    history = History(start, frozen(np.array(rows, np.int64)), times, swaps)
    options = TrainingOptions("random", max_tries, "greedy", patience, 1.0, seed)
    return Run(options, stop if start.examples.count_mistakes(w) else "converged", history, w)
