import pickle
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.linear_model import Perceptron
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import pocketlib as pl
from pocketlib.perceptron import orders

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def each_estimator():
    perceptrons = [pl.PerceptronClassifier(keep) for keep in ("last", "averaged", "voted")]
    models = [*perceptrons, pl.PocketClassifier()]
    return pytest.mark.parametrize("model", [m.set_params(random_state=0) for m in models], ids=str)


def weights_of(model):
    return np.column_stack([np.broadcast_to(model.intercept_, len(model.coef_)), model.coef_])


@each_estimator()
def test_passes_scikit_learns_checks(model):
    results = check_estimator(model, on_skip=None, on_fail=None)
    failed = {r["check_name"] for r in results if r["status"] == "failed"}
    # These two shuffle the rows, and ask for the same line. No walk can promise that, and
    # scikit-learn excuses its own Perceptron. test_weights.py tests what weights do mean.
    assert failed <= {f"check_sample_weight_equivalence_on_{x}_data" for x in ("dense", "sparse")}
    assert len(results) > 40


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("options", [{}, {"fit_intercept": False}, {"eta0": 0.3}, {"max_iter": 1}])
def test_finds_scikit_learns_weights(classes, options):
    X, y = pl.datasets.blobs(120, classes, spread=0.9, seed=classes)
    options = {"max_iter": 7, "shuffle": False, **options}
    ours = pl.PerceptronClassifier(**options).fit(X, y)
    theirs = Perceptron(tol=None, **options).fit(X, y)
    np.testing.assert_allclose(weights_of(ours), weights_of(theirs), atol=1e-9)
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))
    assert ours.n_iter_ == theirs.n_iter_


def test_only_a_plain_run_that_is_cut_short_warns():
    X, y = pl.datasets.five_points()
    with pytest.warns(ConvergenceWarning, match="max_iter=100"):
        pl.PerceptronClassifier().fit(X, y)
    with warnings.catch_warnings(action="error"):
        pl.PerceptronClassifier("averaged").fit(X, y)
        pl.PerceptronClassifier("voted").fit(X, y)
        pl.PerceptronClassifier(max_iter=1, shuffle=False).fit([[1], [-2]], [1, 0])


def test_a_huge_budget_that_is_not_used_takes_bounded_memory():
    tracemalloc.start()
    model = pl.PerceptronClassifier(max_iter=10**12, shuffle=False).fit([[4], [5]], [0, 1])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert weights_of(model).tolist() == [[-9, 2]]
    assert peak < 100e6


@pytest.mark.parametrize("keep", ["averaged", "voted"])
@pytest.mark.parametrize("budget", [10**18, 10**30])
def test_with_an_endless_budget_the_perfect_vector_outweighs_the_rest(keep, budget):
    model = pl.PerceptronClassifier(keep, max_iter=budget, shuffle=False)
    scores = model.fit([[4], [5]] * 10, [0, 1] * 10).decision_function([[4], [5]])
    assert scores == pytest.approx([-1, 1])  # those of [-9, 2], and also all of the votes


@pytest.mark.parametrize("shuffle", [False, True])
def test_the_walk_does_not_depend_on_how_its_passes_are_batched(monkeypatch, shuffle):
    X, y = pl.datasets.noisy(30, seed=0)
    model = pl.PerceptronClassifier(max_iter=50, shuffle=shuffle, random_state=0)
    expected = model.fit(X, y).run_.history.rows
    monkeypatch.setattr(orders, "FEWEST_VISITS", 40)
    np.testing.assert_array_equal(model.fit(X, y).run_.history.rows, expected)


def test_each_shuffled_pass_visits_every_row_once():
    # Without a bias, rows of zeros are always mistakes, so the history lists every visit.
    model = pl.PerceptronClassifier(max_iter=3, fit_intercept=False, random_state=0)
    passes = model.fit(np.zeros((20, 1)), [0, 1] * 10).run_.history.rows.reshape(3, 20)
    assert (np.sort(passes) == np.arange(20)).all()
    assert len({tuple(rows) for rows in passes}) == 3


@pytest.mark.parametrize("keep", ["fewest_errors", "longest_run", "ratchet"])
def test_without_standardising_it_is_the_pocket_function(keep):
    X, y = pl.datasets.noisy(80, seed=1)
    options = {"keep": keep, "max_updates": 300, "patience": 90, "order": "shuffled"}
    model = pl.PocketClassifier(standardize=False, random_state=3, **options).fit(X, y)
    np.testing.assert_array_equal(weights_of(model)[0], pl.pocket(X, y, seed=3, **options).weights)


@pytest.mark.parametrize(
    ("scale", "shift"), [([1, 1], [0, 0]), ([1e-9, 1e9], [0, 0]), ([1, 1e3], [1e9, -1e12])]
)
def test_coefficients_are_in_the_callers_units(scale, shift):
    X, y = pl.datasets.noisy(150, seed=2)
    run = pl.pocket(StandardScaler().fit_transform(X), y, seed=0)
    moved = X * scale + shift
    model = pl.PocketClassifier(random_state=0).fit(moved, y)
    np.testing.assert_allclose(model.coef_[0] * scale * X.std(axis=0), run.weights[1:], rtol=1e-4)
    assert np.sum(y * (moved @ model.coef_[0] + model.intercept_) <= 0) == run.errors


@pytest.mark.parametrize("constant", [0, 0.1, 1e15 / 3])
def test_a_constant_column_gets_no_weight(constant):
    X, y = pl.datasets.noisy(70, seed=3)
    plain = pl.PocketClassifier(random_state=0).fit(X, y)
    padded = pl.PocketClassifier(random_state=0).fit(np.insert(X, 2, constant, axis=1), y)
    assert padded.coef_[0, 2] == 0
    np.testing.assert_allclose(weights_of(padded)[:, :3], weights_of(plain))


def test_without_an_intercept_the_line_passes_through_the_callers_origin():
    X, y = pl.datasets.five_points()
    model = pl.PocketClassifier(fit_intercept=False, random_state=0).fit(X * [1, 1e6], y)
    assert model.intercept_.tolist() == [0]
    assert model.score(X * [1, 1e6], y) == 0.8


@pytest.mark.parametrize("fit_intercept", [True, False])
def test_refining_improves_on_the_pocket_in_the_callers_units(fit_intercept):
    X, y = pl.datasets.noisy(200, d=3, seed=4)
    X = np.insert(X * [1, 1e6, 1e-6], 3, 0, axis=1)
    options = {"max_updates": 10, "fit_intercept": fit_intercept, "random_state": 0}
    model = pl.PocketClassifier(refine=True, **options).fit(X, y)
    assert np.sum(model.predict(X) != y) < model.run_.errors
    assert model.coef_[0, 3] == 0
    assert (model.intercept_[0] != 0) == fit_intercept


def test_refining_keeps_the_length_of_each_vector():
    X, y = pl.datasets.blobs(60, 3, spread=0.8, seed=0)
    model = pl.PocketClassifier(20, standardize=False, refine=True, random_state=0).fit(X, y)
    pockets = np.array([run.weights for run in model.runs_])
    assert not np.allclose(weights_of(model), pockets)
    np.testing.assert_allclose(*np.linalg.norm([weights_of(model), pockets], axis=2))


@each_estimator()
def test_reads_tables_by_name_and_leaves_them_alone(model):
    X, y = pl.datasets.penguins(features=["bill_length_mm", "bill_depth_mm", "island"])
    X[X.columns[:2]] = StandardScaler().fit_transform(X.iloc[:, :2])
    before, state = X.copy(), np.random.get_state()[1].copy()  # noqa: NPY002
    predicted = model.fit(X, y).predict(X)
    assert np.mean(predicted == y) > 0.9
    pd.testing.assert_frame_equal(X, before)
    np.testing.assert_array_equal(np.random.get_state()[1], state)  # noqa: NPY002
    X.iloc[:, 0] = 0.0
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.predict(before[before.columns[::-1]]), predicted)
    assert model.runs_[0].examples.feature_names[2].startswith("island = Biscoe")


@each_estimator()
def test_narrow_integers_do_not_overflow(model):
    X = np.array([[120, -120], [100, -90], [-120, 120], [-100, 110]], np.int8)
    assert model.fit(X, list("aabb")).predict(X).tolist() == list("aabb")


@each_estimator()
def test_has_one_run_for_two_classes_and_otherwise_one_for_each(model):
    X, y = pl.datasets.blobs(60, 3, seed=0)
    assert model.fit(X, np.where(y, "b", "a")).run_.classes.tolist() == ["a", "b"]
    assert pl.plot.snapshot(model).axes
    assert not hasattr(model.fit(X, y), "run_")
    for k, run in enumerate(model.runs_):
        np.testing.assert_array_equal(run.examples.y > 0, y == k)
        assert run.examples.X is model.runs_[0].examples.X


def test_a_refit_forgets_the_line_of_another_keeper():
    X, y = pl.datasets.noisy(40, seed=0)
    model = pl.PerceptronClassifier("averaged").fit(X, y).set_params(keep="voted").fit(X, y)
    assert not hasattr(model, "coef_")


def test_works_in_a_parallel_search_over_a_pipeline():
    X, y = pl.datasets.iris()
    grid = [
        {"pocketclassifier__max_updates": [0, 300]},
        {"pocketclassifier": [pl.PerceptronClassifier("voted", max_iter=5, random_state=0)]},
    ]
    pipeline = make_pipeline(StandardScaler(), pl.PocketClassifier(random_state=0))
    search = GridSearchCV(pipeline, grid, n_jobs=2, cv=3, error_score="raise").fit(X, y)
    untrained, *trained = search.cv_results_["mean_test_score"]
    assert untrained < 0.4 and min(trained) > 0.8


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (pl.PerceptronClassifier, {"keep": "best"}),
        (pl.PerceptronClassifier, {"max_iter": 0}),
        (pl.PerceptronClassifier, {"shuffle": "False"}),
        (pl.PerceptronClassifier, {"eta0": 0}),
        (pl.PerceptronClassifier, {"fit_intercept": None}),
        (pl.PocketClassifier, {"keep": "voted"}),
        (pl.PocketClassifier, {"max_updates": 2.5}),
        (pl.PocketClassifier, {"standardize": "no"}),
        (pl.PocketClassifier, {"refine": 3}),
    ],
)
def test_a_bad_option_is_refused_by_name(kind, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        kind(**options).fit(*pl.datasets.five_points())


@each_estimator()
def test_one_class_is_refused(model):
    with pytest.raises(ValueError, match="only one class, 'a'"):
        model.fit([[1], [2]], ["a", "a"])


def test_an_unfitted_model_has_no_run():
    with pytest.raises(NotFittedError):
        _ = pl.PocketClassifier().run_


@pytest.mark.parametrize(
    ("prepare", "noise", "pocket_range", "pla_range"),
    [
        ("raw", 0, (0.23, 0.29), (0.35, 0.6)),
        ("standardised", 0, (0.07, 0.1), (0.1, 0.16)),
        ("log", 0, (0.06, 0.08), (0.075, 0.11)),
        ("log", 0.1, (0.075, 0.105), (0.17, 0.27)),
    ],
)
def test_spambase_error_after_2000_updates(prepare, noise, pocket_range, pla_range):
    X, y = (table.to_numpy() for table in pl.datasets.spambase())
    X, errors = np.log(X + 0.1) if prepare == "log" else X, []
    for seed in range(10):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
        model = pl.PocketClassifier(2000, standardize=prepare != "raw", random_state=seed)
        model.fit(X_train, pl.datasets.flip_labels(y_train, noise, seed))
        last = model.run_.history.weights_at(2000)
        seen = X_test if prepare == "raw" else StandardScaler().fit(X_train).transform(X_test)
        last_is_wrong = (seen @ last[1:] + last[0] > 0) != (y_test == "spam")
        errors.append([1 - model.score(X_test, y_test), last_is_wrong.mean()])
    pocket_error, pla_error = np.mean(errors, axis=0)
    assert pocket_range[0] < pocket_error < pocket_range[1]
    assert pla_range[0] < pla_error < pla_range[1]


@pytest.mark.parametrize("classes", [2, 3])
@each_estimator()
def test_a_pickle_predicts_alike_without_the_training_rows(model, classes):
    X, y = pl.datasets.blobs(3000, classes, spread=0.15, seed=0)
    saved = pickle.dumps(model.fit(X, y))
    copy = pickle.loads(saved)
    np.testing.assert_array_equal(copy.decision_function(X), model.decision_function(X))
    needed = (
        {i for run in model.runs_ for i in run.history.rows} if model.keep == "voted" else set()
    )
    assert {i for i, row in enumerate(X) if row.tobytes() in saved} == needed
    assert len(saved) < X.nbytes / 10
    with pytest.raises(ValueError, match="history .* was not saved"):
        _ = copy.run_


def test_standardising_does_not_blow_up_rare_words():
    rng = np.random.default_rng(0)
    y = rng.random(3000) < 0.15
    telling = rng.poisson(np.where(y, 0.25, 0.005)[:, None], (3000, 20))
    X = np.hstack([telling, rng.poisson(0.002, (3000, 600))])
    default, raw = (
        pl.PocketClassifier(standardize=on, random_state=0).fit(X[:2000], y[:2000])
        for on in (True, False)
    )
    assert default.score(X[2000:], y[2000:]) >= raw.score(X[2000:], y[2000:]) > 0.95
