"""k-means as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np

from pocketlib._support.arrays import Data, Seed
from pocketlib._support.estimator_input import all_or_nothing, read_queries
from pocketlib._support.features import as_matrix, require_finite
from pocketlib._support.frames import as_table, is_table
from pocketlib._support.option_checks import one_of
from pocketlib.classics.kmeans.clusterer import Clusterer
from pocketlib.classics.kmeans.restarts import Search
from pocketlib.classics.kmeans.split_merge import MERGE_RULES, repair
from pocketlib.classics.kmeans.starts import STARTS


class KMeans(Clusterer):
    """Look for k centres with a low sum of squared errors (SSE), by Lloyd's algorithm.

    A cluster that loses all its rows is given the row that is farthest from its own centre.

    Args:
        n_clusters: k, the number of centres.
        init: "k-means++" (taking the best of a few draws for each centre), "random" for k rows
            picked at random, or the k starting centres themselves, which are run only once.
        n_init: The number of starts. The run with the lowest SSE is kept.
        max_iter: The most times that one run may move its centres.
        tol: With 0, a run goes on until no row changes cluster. Otherwise it also stops once the
            centres' squared moves add up to at most `tol` times the features' mean variance.
        repair: None, or how to choose the pair to merge after splitting the cluster with the
            largest SSE: "nearest" centres, or the "cheapest" rise in SSE. The kept run is
            repaired for as long as that lowers its SSE.
        random_state: The seed of the starts.

    Attributes:
        cluster_centers_: The centres, one in each row.
        labels_: The cluster of each training row.
        inertia_: The SSE.
        start_inertias_: The SSE that each start ended with, before any repair.
        n_iter_: The iterations of the kept run and of its repairs.
        converged_: False if `max_iter` cut the kept run short.
        history_: The steps of the kept run: `actions`, `centres`, `labels`, `sse`, `to_frame()`.
            It holds the training rows, so a pickle leaves it out.

    >>> model = KMeans(2, init=[[0], [1]]).fit([[0], [1], [10], [11]])
    >>> model.cluster_centers_.tolist(), model.inertia_
    ([[0.5], [10.5]], 1.0)
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Any = "k-means++",
        n_init: int = 10,
        max_iter: int = 300,
        tol: float = 0.0,
        repair: str | None = None,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.repair = repair
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: Data, y: Any = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        rule = None if self.repair is None else one_of("repair", self.repair, MERGE_RULES)
        matrix, k = self._read(X)
        search = self._search_from_init(k, matrix.shape[1])
        run, every_sse = search.best_descent(matrix, k)
        if rule is not None:
            splitter = self._search(STARTS["k-means++"])._replace(rng=search.rng)
            run = repair(matrix, run, MERGE_RULES[rule], splitter)
        self.start_inertias_, self.n_iter_ = np.array(every_sse), run.n_iter
        self._keep(matrix, run.steps, run.sse, run.converged)
        return self

    def _search_from_init(self, k: int, d: int) -> Search:
        if isinstance(self.init, str):
            return self._search(STARTS[one_of("init", self.init, STARTS)])
        try:
            init = as_table(self.init)
            given = read_queries(self, init) if is_table(init) else as_matrix(init)
            require_finite(init, given)
        except ValueError as problem:
            raise ValueError(f"init must be a table of centres, read as X is. {problem}") from None
        if given.shape != (k, d):
            raise ValueError(
                f"init must hold n_clusters = {k} centres of {d} features each, "
                f"but its shape is {given.shape}."
            )
        return self._search(lambda *_: given.copy())._replace(n_init=1)
