import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import check_estimator

import pocketlib as pl
from pocketlib.classics.neighbors import algorithms, search

METRICS = {"euclidean": "euclidean", "manhattan": "cityblock"}
# Round a block's edge, and large enough for the tree.
SHAPES = [(7, 1), (127, 2), (128, 3), (129, 4), (300, 13), (3000, 1), (3000, 2)]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_it_is_a_scikit_learn_estimator():
    check_estimator(pl.KNNClassifier())


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(("n", "d"), SHAPES)
def test_it_agrees_with_scikit_learn(n, d, weights, metric):
    rng = np.random.default_rng([n, d])
    X, y = rng.normal(size=(n, d)), rng.integers(3, size=n)
    queries = np.vstack([rng.normal(size=(40, d)), X[:3]])
    ours = pl.KNNClassifier(6, weights=weights, metric=metric).fit(X, y)
    peer = KNeighborsClassifier(6, weights=weights, metric=metric, algorithm="kd_tree").fit(X, y)
    np.testing.assert_allclose(ours.kneighbors(queries), peer.kneighbors(queries), atol=1e-12)
    shares = ours.predict_proba(queries)
    np.testing.assert_allclose(shares, peer.predict_proba(queries), atol=1e-12)
    np.testing.assert_array_equal(ours.predict(queries), ours.classes_[shares.argmax(axis=1)])


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("offset", [0, 1e12])
@pytest.mark.parametrize(("n", "d"), SHAPES)
def test_equally_near_rows_come_in_row_order_however_far_from_zero(n, d, offset, metric):
    rng = np.random.default_rng([n, d])
    X, queries = rng.integers(40, size=(n, d)), rng.integers(40, size=(30, d))
    table = cdist(queries, X, METRICS[metric])
    model = pl.KNNClassifier(metric=metric).fit(X + offset, np.arange(n) % 2)
    for k in (1, 5, min(n, 200)):
        distances, rows = model.kneighbors(queries + offset, k)
        np.testing.assert_array_equal(rows, table.argsort(axis=1, kind="stable")[:, :k])
        np.testing.assert_allclose(distances, np.sort(table)[:, :k])


def test_repeated_queries_among_repeated_rows_each_get_the_earliest_copies():
    rng = np.random.default_rng(0)
    X, queries = rng.integers(3, size=(3000, 2)), rng.integers(6, size=(100, 2)) / 2
    rows = pl.KNNClassifier().fit(X, X[:, 0]).kneighbors(queries, return_distance=False)
    np.testing.assert_array_equal(rows, cdist(queries, X).argsort(kind="stable")[:, :5])


def test_every_row_can_be_a_neighbour_when_a_tree_is_used():
    X = np.random.default_rng(0).normal(size=(1100, 1))
    rows = pl.KNNClassifier(1100).fit(X, X[:, 0] > 0).kneighbors([[0]], return_distance=False)
    np.testing.assert_array_equal(rows[0], np.abs(X[:, 0]).argsort())


@pytest.mark.parametrize("labels", [["b", "a"], ["a", "b"], [True, False], [7, 3]])
def test_a_tied_vote_goes_to_the_nearest(labels):
    model = pl.KNNClassifier(2).fit([[0], [3]], labels)
    assert model.predict([[1], [2]]).tolist() == labels
    np.testing.assert_allclose(model.predict_proba([[1], [2]]), 0.5)


def test_a_tie_is_settled_among_the_tied_classes_only():
    model = pl.KNNClassifier(5).fit([[1], [2], [3], [4], [5]], list("acbbc"))
    assert model.predict([[0]]).tolist() == ["c"]


def test_exact_matches_alone_vote_when_weighted():
    model = pl.KNNClassifier(5, weights="distance").fit([[0], [0], [0], [1e-9], [1]], list("abbaa"))
    np.testing.assert_allclose(model.predict_proba([[0]]), [[1 / 3, 2 / 3]])


def test_narrow_integers_do_not_wrap_round():
    model = pl.KNNClassifier(1).fit(np.array([[0], [250]], np.uint8), ["low", "high"])
    assert model.predict(np.array([[100], [130]], np.uint8)).tolist() == ["low", "high"]


@pytest.mark.parametrize("n", [20, 2000])
def test_the_model_keeps_its_own_copy(n):
    X = np.arange(float(n))[:, None]
    model = pl.KNNClassifier(1).fit(X, np.arange(n) % 2)
    X[:] = 0
    assert pickle.loads(pickle.dumps(model)).predict([[3.1], [4.1]]).tolist() == [1, 0]


def test_columns_are_matched_by_name_and_categories_are_encoded():
    X = pd.DataFrame({"size": [0.0, 0.0, 9.0], "colour": pd.Categorical(["red", "blue", "red"])})
    model = pl.KNNClassifier(1).fit(X, list("abc"))
    assert model.predict(X[["colour", "size"]]).tolist() == list("abc")


def test_small_slices_give_the_same_neighbours(monkeypatch):
    X = np.random.default_rng(0).integers(9, size=(3000, 2))
    for rows in (X, X[:200]):
        model = pl.KNNClassifier().fit(rows, rows[:, 0])
        whole = model.kneighbors(X[:50])
        with monkeypatch.context() as patch:
            patch.setattr(search, "SLICE", 20_000)
            np.testing.assert_array_equal(model.kneighbors(X[:50]), whole)


def test_memory_does_not_grow_with_queries_times_neighbours():
    rng = np.random.default_rng(0)
    model = pl.KNNClassifier(50).fit(rng.normal(size=(60, 2)), np.arange(60) % 2)
    queries = rng.normal(size=(40_000, 2))
    model.predict(queries[:1])
    tracemalloc.start()
    model.predict(queries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40_000 * 50 * 8 / 2  # half of one table of distances


@pytest.mark.parametrize(
    ("options", "X", "message"),
    [
        ({"n_neighbors": 3}, [[0], [3]], "more than the number of training rows"),
        ({"n_neighbors": 0}, [[0], [3]], "whole number"),
        ({"n_neighbors": 1.5}, [[0], [3]], "whole number"),
        ({"weights": "near"}, [[0], [3]], "'uniform', 'distance'"),
        ({"metric": "cosine"}, [[0], [3]], "'euclidean', 'manhattan'"),
        ({}, [[0], [np.nan]], "row 1, column 0"),
        ({}, [[0], [1e-200]], "so small"),
    ],
)
def test_bad_input_is_refused(options, X, message):
    with pytest.raises(ValueError, match=message):
        pl.KNNClassifier(**{"n_neighbors": 1} | options).fit(X, ["a", "b"])


EDITED = {
    "chebyshev": ("manhattan", ".sum(", ".max("),
    "sqeuclidean": ("euclidean", "np.sqrt", ""),
    "canberra": ("manhattan", "np.abs(query - rows)", "(abs(query - rows) / (query + rows))"),
}


@pytest.mark.parametrize("scipy_name", EDITED)
@pytest.mark.parametrize(("n", "d"), [(20, 2), (300, 13), (3000, 2)])
def test_an_edited_distance_chooses_the_neighbours_at_any_size(edit, n, d, scipy_name):
    rng, (metric, old, new) = np.random.default_rng(n), EDITED[scipy_name]
    X, queries = rng.random((n, d)), rng.random((40, d))
    model = pl.KNNClassifier(metric=metric).fit(X, np.arange(n) % 2)
    edit(getattr(algorithms, metric), old, new)
    table = cdist(queries, X, scipy_name)
    distances, rows = model.kneighbors(queries)
    np.testing.assert_array_equal(rows, table.argsort()[:, :5])
    np.testing.assert_allclose(distances, np.sort(table)[:, :5])


@pytest.mark.parametrize("n", [12, 120, 3000])
def test_an_edited_tie_rule_prefers_the_later_of_equal_rows(edit, n):
    model = pl.KNNClassifier(1).fit(np.arange(n)[:, None] // 3, np.arange(n) % 3)
    assert model.predict([[1], [2]]).tolist() == [0, 0]
    later_first = "distances.shape[1] - 1 - np.argsort(distances[:, ::-1],"
    edit(algorithms.nearest, "np.argsort(distances,", later_first)
    assert model.predict([[1], [2]]).tolist() == [2, 2]


@pytest.mark.parametrize("n", [12, 120, 3000])
def test_an_edited_slice_takes_one_neighbour_fewer(edit, n):
    model = pl.KNNClassifier(3).fit(np.arange(n)[:, None] // 2, np.arange(n) % 2)
    edit(algorithms.nearest, "[:, :k]", "[:, : k - 1]")
    assert model.kneighbors([[1]], return_distance=False).tolist() == [[2, 3]]


def test_an_edited_vote_elects_the_minority(edit):
    model = pl.KNNClassifier(3).fit([[0], [1], [2]], list("aab"))
    edit(algorithms.vote, "support.argmax", "support.argmin")
    assert model.predict([[0]]).tolist() == ["b"]
