"""What `KMeans` and `BisectingKMeans` share: their input, their history and their results."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.base import ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning

from pocketlib._support.arrays import Data, Floats, Ints, Seed, frozen
from pocketlib._support.estimator import Estimator, unsaved
from pocketlib._support.estimator_input import read_queries, read_training
from pocketlib._support.option_checks import generator, number_between, whole_number
from pocketlib.classics.distances import require_measurable
from pocketlib.classics.kmeans.lloyd import Step, cluster_sse, nearest_centres
from pocketlib.classics.kmeans.restarts import Search
from pocketlib.classics.kmeans.starts import Start


class ClusterHistory:
    """Every step that led to a clustering.

    Attributes:
        X: The rows that were clustered.
        actions: What each step did: "assign", "move", "split", "merge" or "start".
        centres: The centres after each step.
        labels: Each row's cluster after each step.
    """

    def __init__(self, X: Floats, steps: list[Step]) -> None:
        self.X = X
        self.actions = [step.action for step in steps]
        self.centres = [step.centres for step in steps]
        self.labels = [step.labels for step in steps]

    @cached_property
    def sse(self) -> Floats:
        """The sum of squared errors after each step."""
        states = zip(self.centres, self.labels, strict=True)
        return frozen(np.array([cluster_sse(self.X, *state).sum() for state in states]))

    def to_frame(self) -> pd.DataFrame:
        """Return a table with one row for each step."""
        changes = map(np.not_equal, self.labels, self.labels[:1] + self.labels)
        table = {
            "action": self.actions,
            "clusters": [len(centres) for centres in self.centres],
            "rows changed": [np.count_nonzero(changed) for changed in changes],
            "SSE": self.sse,
        }
        return pd.DataFrame(table).rename_axis("step")


class Clusterer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, Estimator):
    """A model that describes its rows by k centres."""

    n_clusters: int
    n_init: int
    max_iter: int
    tol: float
    random_state: Seed
    history_: ClusterHistory = unsaved()

    def predict(self, X: Data) -> Ints:
        """Return the cluster of each row."""
        return self._clusters_of(read_queries(self, X))

    def transform(self, X: Data) -> Floats:
        """Return the distance from each row to each centre."""
        return cdist(read_queries(self, X), self.cluster_centers_)

    def score(self, X: Data, y: Any = None) -> float:
        """Return minus the SSE of these rows, so that higher is better."""
        matrix = read_queries(self, X)
        return -float(cluster_sse(matrix, self.cluster_centers_, self._clusters_of(matrix)).sum())

    def _clusters_of(self, X: Floats) -> Ints:
        return nearest_centres(X, self.cluster_centers_)

    def _read(self, X: Data) -> tuple[Floats, int]:
        """Return a private copy of the rows, and k."""
        k = whole_number("n_clusters", self.n_clusters, least=1)
        matrix = read_training(self, X)
        require_measurable(matrix)
        if k > len(matrix):
            raise ValueError(
                f"n_clusters is {k}, more than the number of rows (n_samples = {len(matrix)}). "
                "Ask for fewer clusters."
            )
        return matrix.copy(), k

    def _search(self, start: Start) -> Search:
        return Search(
            start,
            whole_number("n_init", self.n_init, least=1),
            whole_number("max_iter", self.max_iter, least=1),
            number_between("tol", self.tol, 0, np.inf),
            generator(self.random_state),
        )

    def _keep(self, X: Floats, steps: list[Step], sse: float, converged: bool) -> None:
        self.history_, self.inertia_, self.converged_ = ClusterHistory(X, steps), sse, converged
        self.cluster_centers_ = steps[-1].centres.copy()
        self.labels_ = steps[-1].labels.astype(np.intp)
        k = self._n_features_out = len(self.cluster_centers_)
        used = np.count_nonzero(np.bincount(self.labels_))
        if not converged:
            _warn(f"Rows were still changing cluster at max_iter = {self.max_iter}. Raise it.")
        elif used < k:
            _warn(f"Only {used} of the {k} clusters have rows. Has X fewer than {k} distinct rows?")


def _warn(message: str) -> None:
    warnings.warn(message, ConvergenceWarning, stacklevel=5)
