import pickle
import sys
from collections import Counter
from itertools import product
from math import log2

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import pocketlib as pl
from pocketlib import TreeClassifier
from pocketlib.classics.tree import growing, pruning

CRITERIA = ["entropy", "gain_ratio", "gini"]


def smooth(seed, n=1500):
    """Three overlapping classes, in values that scikit-learn's float32 holds exactly."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 4)).astype(np.float32).astype(float)
    return X, (X[:, :3] + rng.normal(size=(n, 3))).argmax(axis=1)


def mixed(rng, n):
    X = pd.DataFrame({"a": rng.integers(5, size=n), "b": rng.choice(list("pqrs"), n)})
    return X.assign(c=rng.normal(size=n), d=rng.random(n) < 0.5), rng.integers(3, size=n)


def textbook(rows, labels, criterion, min_leaf):
    """Grow a tree by the definitions, and return its leaves as sets of row numbers."""

    def mess(items):
        shares = [count / len(items) for count in Counter(items).values()]
        return sum(p * (1 - p if criterion == "gini" else -log2(p)) for p in shares)

    def scored(groups):
        after = sum(len(group) * mess([labels[i] for i in group]) for group in groups) / len(rows)
        information = mess([k for k, group in enumerate(groups) for _ in group])
        return round(mess([labels[i] for i in rows]) - after, 13), information, groups

    options = []
    for j in range(4):
        values = sorted({row[j] for row in rows.values()})
        if isinstance(values[0], str | bool):
            ways = [[[i for i in rows if rows[i][j] == v] for v in values]]
        else:
            ways = [[[i for i in rows if (rows[i][j] > v) == s] for s in (0, 1)] for v in values]
        ways = [scored(w) for w in ways if len(w) > 1 and min(map(len, w)) >= min_leaf]
        options += [max(ways, key=lambda way: round(way[0], 10))] if ways else []
    if not options or len({labels[i] for i in rows}) == 1:
        return {frozenset(rows)}
    if criterion == "gain_ratio":
        average = np.mean([option[0] for option in options])
        options = [(g / s, s, groups) for g, s, groups in options if g >= average - 1e-10]
    groups = max(options, key=lambda option: round(option[0], 10))[2]
    parts = [textbook({i: rows[i] for i in group}, labels, criterion, min_leaf) for group in groups]
    return set().union(*parts)


def test_scikit_learn_accepts_it():
    check_estimator(TreeClassifier(), on_skip=None)


def test_weather_has_quinlans_numbers_and_tree():
    X, y = pl.datasets.weather()
    table = TreeClassifier().questions(X, y)
    assert growing.impurity(y.value_counts().to_numpy()) == pytest.approx(0.940, abs=1e-3)
    assert table["gain"].tolist() == pytest.approx([0.246, 0.029, 0.151, 0.048], abs=1e-3)
    ratios = table["gain ratio"][["outlook", "humidity"]]
    assert ratios.tolist() == pytest.approx([0.156, 0.151], abs=1e-3)
    assert TreeClassifier().fit(X, y).rules().splitlines() == [
        "outlook = overcast: yes (4 of 4)",
        "outlook = rainy",
        "|   windy = calm: yes (3 of 3)",
        "|   windy = windy: no (2 of 2)",
        "outlook = sunny",
        "|   humidity = high: no (3 of 3)",
        "|   humidity = normal: yes (2 of 2)",
    ]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_xor_is_solved_although_the_root_gains_nothing(criterion):
    X, y = pl.datasets.xor()
    model = TreeClassifier(criterion).fit(X, y)
    assert (model.get_depth(), model.score(X, y)) == (2, 1)
    assert TreeClassifier(criterion, min_impurity_decrease=1e-6).fit(X, y).get_depth() == 0


@pytest.mark.parametrize(("criterion", "min_leaf"), list(product(CRITERIA, [1, 3])))
def test_leaves_are_those_of_the_definition(criterion, min_leaf):
    rng = np.random.default_rng(0)
    for _ in range(12):
        X, y = mixed(rng, 40)
        stops = TreeClassifier(criterion, min_samples_leaf=min_leaf).fit(X, y).apply(X)
        leaves = {frozenset(np.flatnonzero(stops == node).tolist()) for node in stops}
        rows = dict(enumerate(X.astype(object).to_numpy().tolist()))
        assert leaves == textbook(rows, y, criterion, min_leaf)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize(
    "limit",
    [
        {"max_depth": 3},
        {"min_samples_leaf": 40},
        {"min_samples_split": 200},
        {"min_impurity_decrease": 0.01},
        {"ccp_alpha": 0.01},
    ],
)
def test_agrees_with_scikit_learn(criterion, limit):
    (X, y), (queries, _) = smooth(0), smooth(1)
    ours = TreeClassifier(criterion, **limit).fit(X, y)
    peer = DecisionTreeClassifier(criterion=criterion, random_state=0, **limit).fit(X, y)
    assert (ours.get_n_leaves(), ours.get_depth()) == (peer.get_n_leaves(), peer.get_depth())
    np.testing.assert_allclose(ours.predict_proba(queries), peer.predict_proba(queries))
    np.testing.assert_array_equal(ours.predict(queries), peer.predict(queries))
    np.testing.assert_allclose(ours.feature_importances_, peer.feature_importances_)


def test_pruning_path_agrees_with_scikit_learn():
    X, y = smooth(2)
    ours = TreeClassifier("gini", min_samples_leaf=40)
    path = ours.cost_complexity_pruning_path(X, y)
    peer = DecisionTreeClassifier(min_samples_leaf=40).cost_complexity_pruning_path(X, y)
    np.testing.assert_allclose(path.ccp_alphas, peer.ccp_alphas)
    np.testing.assert_allclose(path.impurities, peer.impurities)
    trees = [ours.set_params(ccp_alpha=alpha).fit(X, y).tree_ for alpha in path.ccp_alphas]
    left = [tree.weighted_impurity[tree.is_leaf].sum() for tree in trees]
    np.testing.assert_allclose(left, peer.impurities)


def test_reduced_error_finds_the_smallest_of_the_best_subtrees():
    rng = np.random.default_rng(3)
    for _ in range(25):
        X, y = mixed(rng, 14)
        held, labels = mixed(rng, 30)
        held.loc[:5, "b"] = "new"
        model = TreeClassifier().fit(X, y)
        tree, rows, outcomes = model.tree_, model._read_queries(held), []
        for choice in product([False, True], repeat=(~tree.is_leaf).sum()):
            at = tree.is_leaf
            at[~at] = choice
            cut = tree.cut(at)
            wrong = model.classes_[cut.majority[cut.apply(rows)]] != labels
            outcomes.append((wrong.sum(), cut.is_leaf.sum()))
        pruned = model.pruned(held, labels)
        assert ((pruned.predict(held) != labels).sum(), pruned.get_n_leaves()) == min(outcomes)
        assert model.score(X, y) == 1


@pytest.mark.parametrize("kind", [object, "string", "category", list, np.array])
def test_an_unseen_category_gets_the_nodes_majority(kind):
    def table(*words):
        rows = [[word] for word in words]
        return kind(rows) if kind in (list, np.array) else pd.DataFrame(rows).astype(kind)

    model = TreeClassifier().fit(table("red", "red", "blue"), ["yes", "yes", "no"])
    assert model.predict(table("green", "blue", "red")).tolist() == ["yes", "no", "yes"]
    np.testing.assert_allclose(model.predict_proba(table("green")), [[1 / 3, 2 / 3]])


def test_a_category_that_never_reached_a_node_stops_there():
    X = [["in", "a"], ["in", "c"], ["in", "c"], *[["out", v] for v in "aabbcc"]]
    model = TreeClassifier().fit(X, [0, 1, 1, *[2] * 6])
    assert model.predict([["in", "b"], ["in", "a"]]).tolist() == [1, 0]


def test_every_container_gives_the_same_tree_and_is_left_alone():
    X, y = mixed(np.random.default_rng(4), 60)
    before, model = X.copy(), TreeClassifier().fit(X, y)
    stops, rows = model.apply(X), X.astype(object).to_numpy()
    for other in (rows, rows.tolist(), rows.astype(str), X.convert_dtypes()):
        np.testing.assert_array_equal(TreeClassifier().fit(other, y).apply(other), stops)
        np.testing.assert_array_equal(model.apply(other), stops)
    shuffled = X[["d", "c", "b", "a"]].assign(extra=0, b=pd.Categorical(X["b"], list("srqp")))
    np.testing.assert_array_equal(model.apply(shuffled), stops)
    pd.testing.assert_frame_equal(X, before)


@pytest.mark.parametrize(
    "x",
    [
        np.array([100, 127], np.int8),
        [1e9, 1e9 + 1],
        [1e-300, 2e-300],
        [-1e100, 1e100],
        [1 + 2**-52, 1 + 2**-51],
    ],
)
def test_thresholds_separate_neighbours_in_print_too(x):
    X = np.reshape(x, (2, 1))
    model = TreeClassifier().fit(X, [0, 1])
    assert model.predict(X).tolist() == [0, 1]
    assert x[0] <= float(model.rules().split()[2].rstrip(":")) < x[1]


def test_rows_that_no_question_can_divide_make_a_leaf():
    model = TreeClassifier().fit([[1, "a"]] * 4, ["y", "n", "y", "n"])
    assert (model.rules(), model.predict([[5, "b"]]).tolist()) == ("always n (2 of 4)", ["n"])
    assert model.feature_importances_.tolist() == [0, 0]


def test_a_tree_deeper_than_the_recursion_limit():
    limit = sys.getrecursionlimit()
    n = limit + 500
    X, y = np.arange(n)[:, None], np.arange(n) % 2
    model = pickle.loads(pickle.dumps(TreeClassifier().fit(X, y)))
    assert (model.get_depth(), model.score(X, y)) == (n - 1, 1)
    assert sys.getrecursionlimit() == limit
    assert len(model.rules().splitlines()) == 2 * n - 2
    assert len(model.rules(max_depth=2).splitlines()) == 4
    assert model.pruned(X, y).get_n_leaves() == n
    assert TreeClassifier(ccp_alpha=0.1).fit(X, y).get_n_leaves() == 1
    assert model.cost_complexity_pruning_path(X, y).impurities[-1] == pytest.approx(1, abs=1e-3)


def test_the_order_of_rows_changes_nothing():
    X, y = smooth(5)
    whole = TreeClassifier().fit(X, y)
    stops = whole.apply(X)
    backwards = TreeClassifier().fit(X[::-1], y[::-1])
    assert backwards.rules() == whole.rules()
    np.testing.assert_array_equal(backwards.apply(X), stops)


@pytest.mark.parametrize(
    "setting",
    [
        {"criterion": "id3"},
        {"max_depth": -1},
        {"min_samples_split": 1},
        {"min_samples_leaf": 0.5},
        {"min_impurity_decrease": np.nan},
        {"ccp_alpha": -1},
    ],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        TreeClassifier(**setting).fit([[0], [1]], [0, 1])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (pd.DataFrame({"c": ["a", None]}), [0, 1], "missing value .* row 1, column 'c'"),
        (pd.DataFrame({"c": pd.array([True, None])}), [0, 1], "missing value .* row 1"),
        ([["a", 1], ["b", np.nan]], [0, 1], "missing value .* row 1, column 1"),
        ([[1.5], ["?"]], [0, 1], r"mixes words such as '\?'"),
        ([["a"], ["b"]], [0.2, 1.7], "continuous"),
        (["a", "b"], [0, 1], "list of rows"),
        ([["a"], ["b", "c"]], [0, 1], "equal length"),
        ([["a"], ["b"]], [0], "lengths differ"),
        (np.zeros((20_000, 1)), np.arange(20_000), "20,000 different values"),
    ],
)
def test_bad_data_is_refused_and_the_earlier_fit_survives(X, y, message):
    model = TreeClassifier().fit([[0], [1]], ["no", "yes"])
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)
    assert model.predict([[1]]).tolist() == ["yes"]


def test_bad_queries_are_refused():
    X, y = pl.datasets.weather()
    with pytest.raises(NotFittedError):
        TreeClassifier().rules()
    model = TreeClassifier().fit(X, y)
    for query, message in [
        (X.drop(columns="windy"), "lacks the training columns"),
        (["sunny", "hot", "high", "calm"], "list of rows"),
        ([[0, 1, 0, 1]], "held words"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.predict(query)
    with pytest.raises(ValueError, match="the tree's classes"):
        model.pruned(X, y == "yes")


def test_numbers_written_as_text_get_a_threshold_unless_marked_as_categories():
    rows, y = [["1.5"], ["2"], ["10"]], [0, 0, 1]
    for X in (rows, pd.DataFrame(rows)):
        assert TreeClassifier().fit(X, y).predict([[5.9], [6.1]]).tolist() == [0, 1]
    assert TreeClassifier().fit(pd.DataFrame(rows, dtype="category"), y).get_n_leaves() == 3


def test_a_pickle_predicts_and_draws_but_holds_no_rows():
    X, y = pl.datasets.blobs(200, 2, seed=0)
    model = TreeClassifier().fit(X, y)
    saved = pickle.dumps(model)
    assert not any(value.tobytes() in saved for value in X.ravel())
    loaded = pickle.loads(saved)
    np.testing.assert_array_equal(loaded.predict(X), y)
    assert loaded.rules() == model.rules() and pl.plot.tree(loaded).texts
    with pytest.raises(ValueError, match="not saved"):
        pl.animate(loaded)
    np.testing.assert_array_equal(model.pruned(X, y).sample_[0], X)


def test_labels_in_another_order_are_refused_everywhere():
    X, y = pl.datasets.weather()
    model = TreeClassifier().fit(X, y)
    for method in (model.fit, model.pruned, model.questions, model.cost_complexity_pruning_path):
        with pytest.raises(ValueError, match="different order"):
            method(X[::-1], y)


def test_polars_words_are_categories_matched_by_name():
    polars = pytest.importorskip("polars")
    X, y = pl.datasets.weather()
    frame = polars.DataFrame(X.astype(str).to_dict("list"))
    model = TreeClassifier().fit(frame, y)
    assert model.rules() == TreeClassifier().fit(X, y).rules()
    assert model.predict(frame[frame.columns[::-1]]).tolist() == y.tolist()
    assert model.questions(frame, y)["gain"].idxmax() == "outlook"


def test_editing_grow_changes_when_it_stops(edit):
    edit(growing.grow, "depth >= options.max_depth", "depth > options.max_depth")
    assert TreeClassifier(max_depth=2).fit(*smooth(0)).get_depth() == 3


def test_editing_best_question_changes_the_root(edit):
    edit(growing.best_question, "first_highest(scores)", "int(np.abs(scores).argmin())")
    assert TreeClassifier().fit(*pl.datasets.weather()).rules().startswith("temperature")


@pytest.fixture
def edit_compiled(edit, monkeypatch):
    """Edit a compiled listing, and let its callers run as Python so that they see the change."""
    for name, value in list(vars(growing).items()):
        if hasattr(value, "py_func"):
            monkeypatch.setattr(growing, name, value.py_func)

    def change(name, old, new):
        for decorator in ("compiled", "inlined"):
            monkeypatch.setattr(growing, decorator, lambda function: function)
        edit(getattr(growing, name), old, new)

    return change


def test_another_impurity_grows_another_tree(edit_compiled):
    X, y = smooth(0, n=60)
    entropy, gini = (TreeClassifier(name).fit(X, y).rules() for name in ("entropy", "gini"))
    edit_compiled("impurity", "-p * np.log2(p)", "p - p**2")
    assert TreeClassifier("entropy").fit(X, y).rules() == gini != entropy


def test_editing_impurity_after_changes_the_gain(edit_compiled):
    edit_compiled("impurity_after", "total / n", "total / n / 2")
    gains = TreeClassifier().questions(*pl.datasets.weather())["gain"]
    assert gains["outlook"] == pytest.approx(0.940 - 0.694 / 2, abs=1e-3)


def test_editing_best_threshold_changes_who_wins_a_tie(edit_compiled):
    X, y = [[0], [1], [2]], [0, 1, 0]
    assert TreeClassifier().fit(X, y).tree_.threshold[0] == 0.5
    edit_compiled("best_threshold", "after < lowest - TIE", "after <= lowest")
    assert TreeClassifier().fit(X, y).tree_.threshold[0] == 1.5


def test_editing_prune_keeps_branches_that_only_break_even(edit):
    model = TreeClassifier().fit([[0], [1]], [0, 1])
    assert model.pruned([[0]], [0]).get_n_leaves() == 1
    edit(pruning.prune, "<= branches + TIE", "< branches")
    assert model.pruned([[0]], [0]).get_n_leaves() == 2
