"""Bisecting k-means: start with one cluster, and split one in two until there are k."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Self

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Seed
from pocketlib._support.estimator_input import all_or_nothing
from pocketlib._support.option_checks import one_of
from pocketlib._support.progress import Progress
from pocketlib.classics.kmeans.clusterer import Clusterer
from pocketlib.classics.kmeans.lloyd import Step, cluster_sse, means, nearest_centres
from pocketlib.classics.kmeans.restarts import Descent, Search
from pocketlib.classics.kmeans.split_merge import halve, split
from pocketlib.classics.kmeans.starts import STARTS

STRATEGIES = ("best_reduction", "biggest_inertia")


def bisect(
    X: Floats, step: Step, strategy: str, search: Search
) -> Iterator[tuple[int, Descent, Step]]:
    """Keep splitting. Yield the cluster that was split, its 2-means run, and the result."""
    sse = dict(enumerate(cluster_sse(X, step.centres, step.labels)))
    halves: dict[int, Descent] = {}  # trial splits, each good until its own cluster is split
    while candidates := [c for c in sse if sse[c] > 0]:
        if strategy == "biggest_inertia":
            candidates = [max(candidates, key=lambda c: sse[c])]
        for c in candidates:
            if c not in halves:
                halves[c] = halve(X, step.labels, c, search)
        chosen = max(candidates, key=lambda c: sse[c] - halves[c].sse)
        run = halves.pop(chosen)
        step = split(step, chosen, run)
        sizes = np.bincount(run.steps[-1].labels, minlength=2)
        sse[chosen], sse[len(sse)] = run.cluster_sse * (sizes > 1)  # one row cannot be split
        yield chosen, run, step


class BisectingKMeans(Clusterer):
    """Split one cluster at a time with 2-means, never undoing a split.

    `predict` sends a row through the same splits, so it agrees with `labels_`, but a row's own
    centre is not always the nearest of all. `KMeans(k, init=model.cluster_centers_)` mends that.

    Args:
        n_clusters: k, the number of clusters to end with.
        bisecting_strategy: Which cluster to split. "best_reduction" tries them all and takes the
            split that lowers the SSE most; "biggest_inertia" takes the one with the largest SSE.
        init: How each 2-means run starts: "k-means++" or "random".
        n_init: The number of starts for each split.
        max_iter: As for `KMeans`.
        tol: As for `KMeans`.
        random_state: The seed of the starts.

    Attributes:
        cluster_centers_: The centres, one in each row.
        labels_: The cluster of each training row.
        inertia_: The SSE.
        n_iter_: The iterations of all the runs whose splits were made, or 1 if there were none.
        converged_: False if `max_iter` cut one of those runs short.
        history_: The state after each split: `actions`, `centres`, `labels`, `sse`, `to_frame()`.
            It holds the training rows, so a pickle leaves it out.

    >>> BisectingKMeans(3, random_state=0).fit([[0], [4], [8], [12], [100], [112]]).inertia_
    80.0
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        bisecting_strategy: str = "best_reduction",
        init: str = "k-means++",
        n_init: int = 10,
        max_iter: int = 300,
        tol: float = 0.0,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.bisecting_strategy = bisecting_strategy
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: Data, y: Any = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        strategy = one_of("bisecting_strategy", self.bisecting_strategy, STRATEGIES)
        search = self._search(STARTS[one_of("init", self.init, STARTS)])
        matrix, k = self._read(X)
        together = np.zeros(len(matrix), np.intp)
        steps = [Step("start", means(matrix, together, matrix[:1]), together)]
        self._splits, n_iter, converged = [], 0, True
        with Progress("Bisecting", k, "clusters") as progress:
            for parent, run, step in islice(bisect(matrix, steps[0], strategy, search), k - 1):
                self._splits.append((parent, run.steps[-1].centres))
                steps.append(step)
                n_iter, converged = n_iter + run.n_iter, converged and run.converged
                progress.reach(len(steps))
        action, centres, labels = steps[-1]
        # With too few distinct rows, the centres left over repeat the others and stay empty.
        steps[-1] = Step(action, np.resize(centres, (k, matrix.shape[1])), labels)
        self.n_iter_ = max(n_iter, 1)
        self._keep(matrix, steps, float(cluster_sse(matrix, centres, labels).sum()), converged)
        return self

    def _clusters_of(self, X: Floats) -> Ints:
        labels = np.zeros(len(X), np.intp)
        for new, (parent, pair) in enumerate(self._splits, 1):
            rows = np.flatnonzero(labels == parent)
            labels[rows] = np.where(nearest_centres(X.take(rows, axis=0), pair), new, parent)
        return labels
