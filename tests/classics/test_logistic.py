import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

import pocketlib as pl
from pocketlib.classics.logistic import algorithms, climbing
from pocketlib.classics.logistic.hill import Hill

pytestmark = pytest.mark.filterwarnings("error")
Logistic = pl.LogisticClassifier


def clouds(n, d, k, seed=0, gap=0.7):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % k
    return rng.normal(size=(n, d)) + gap * rng.normal(size=(k, d))[y], y


def exact_peer(X, y, C=1, **options):
    # scikit-learn 1.10 replaces C by its inverse.
    options |= {"alpha": 1 / C} if "alpha" in LogisticRegression().get_params() else {"C": C}
    return LogisticRegression(solver="newton-cg", tol=1e-10, max_iter=500, **options).fit(X, y)


def test_it_is_a_scikit_learn_estimator():
    results = check_estimator(Logistic(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("shape", [(60, 3, 2), (90, 4, 3), (6000, 4, 2), (6000, 3, 4), (30, 50, 2)])
def test_weights_agree_with_scikit_learn(shape, C, fit_intercept):
    X, y = clouds(*shape)
    ours = Logistic(C, fit_intercept=fit_intercept).fit(X, y)
    peer = exact_peer(X, y, C=C, fit_intercept=fit_intercept)
    np.testing.assert_allclose(ours.coef_, peer.coef_, atol=2e-4)
    np.testing.assert_allclose(ours.intercept_, peer.intercept_, atol=2e-4)
    np.testing.assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-4)
    np.testing.assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("name", ["breast_cancer", "penguins", "spambase"])
def test_it_converges_on_real_unscaled_tables(name):
    X, y = getattr(pl.datasets, name)()
    centred = X - X.mean()  # which changes no probability, and which the peer needs
    peer = exact_peer(centred, y)
    ours = Logistic().fit(X, y)
    assert ours.stop_ == "converged"
    np.testing.assert_allclose(ours.predict_proba(X), peer.predict_proba(centred), atol=1e-4)


@pytest.mark.parametrize("shape", [(300, 784, 10), (40, 2500, 3)])
def test_wide_data_needs_no_matrix_over_all_the_weights(shape):
    X, y = clouds(*shape, gap=0.1)
    tracemalloc.start()
    ours = Logistic().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6
    np.testing.assert_allclose(ours.coef_, exact_peer(X, y).coef_, atol=2e-4)


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_units_offsets_and_useless_columns_change_no_probability(seed, k):
    X, y = clouds(150, 3, k, seed)
    moved = np.c_[X * [1e-8, 1, 1e12] + [0, 1e9, 0], X[:, 0], np.full(150, 0.1), np.zeros(150)]
    expected = Logistic(np.inf).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(
        Logistic(np.inf).fit(moved, y).predict_proba(moved), expected, 0, 1e-4
    )


@pytest.mark.parametrize("wild", [1e6, 1e9, 1e12, 1e38])
def test_one_wild_value_does_not_halt_the_climb(wild):
    X, y = clouds(200, 2, 2)
    without = Logistic().fit(X, y)
    certain = [wild * np.sign(without.coef_[0, 0]), 0]  # far on its own side, so it has no pull
    with_it = Logistic().fit(np.vstack([X, certain]), np.r_[y, 1])
    np.testing.assert_allclose(with_it.coef_, without.coef_, atol=1e-4)


def test_a_very_rare_class():
    X, _ = clouds(20_000, 2, 2)
    y = np.arange(len(X)) >= 2
    np.testing.assert_allclose(Logistic().fit(X, y).coef_, exact_peer(X, y).coef_, atol=1e-4)


@pytest.mark.parametrize("name", ["sonar", "breast_cancer", "penguins"])
def test_separable_data_without_a_penalty_is_separated_and_reported(name):
    X, y = getattr(pl.datasets, name)()
    model = Logistic(np.inf).fit(X, y)
    assert (model.stop_, model.score(X, y)) == ("separable", 1)


def test_a_score_of_three_tenths_is_class_one():
    model = Logistic().fit([[-1], [1]], [0, 1])
    query = [[0.3 / model.coef_[0, 0]]]
    assert model.predict(query).tolist() == [1]
    assert model.predict_proba(query)[0, 1] == pytest.approx(0.574, abs=5e-4)
    assert model.predict([[0]]).tolist() == [0]


@pytest.mark.parametrize("k", [2, 3])
def test_huge_scores_give_probabilities_and_finite_logarithms(k):
    model = Logistic().fit(*clouds(60, 1, k))
    queries = [[-1e100], [1e4], [1e100]]
    assert np.isfinite(model.predict_log_proba(queries)).all()
    np.testing.assert_allclose(model.predict_proba(queries).sum(axis=1), 1)


@pytest.mark.parametrize("k", [2, 4])
def test_the_gradient_and_the_curvature_are_the_derivatives_of_the_height(k):
    X, y = clouds(20, 3, k)
    hill = Hill.of(X, y, C=1.4, bias=True)
    w = np.random.default_rng(1).normal(size=hill.zeros().shape)

    def slopes(function):
        return approx_fprime(
            w.ravel(), lambda flat: np.ravel(function(hill, flat.reshape(w.shape)))
        )

    np.testing.assert_allclose(algorithms.gradient(hill, w).ravel(), slopes(Hill.height), atol=1e-4)
    np.testing.assert_allclose(
        algorithms.curvature(hill, w), -slopes(algorithms.gradient), atol=1e-4
    )


@pytest.mark.parametrize("shape", [(50, 2, 2), (20_000, 12, 2)])
def test_every_newton_step_is_the_textbook_one(shape):
    X, y = clouds(*shape, gap=0.3)
    model = Logistic(np.inf).fit(X + 3, y)
    rows, w = np.c_[np.ones(len(X)), X + 3], np.zeros(1 + X.shape[1])
    for recorded in model.history_.weights:
        np.testing.assert_allclose(recorded, w, atol=1e-8)
        p = 1 / (1 + np.exp(-rows @ w))
        w = w + np.linalg.solve(rows.T * (p * (1 - p)) @ rows, rows.T @ (y - p))
    assert model.solver_ == "newton" and model.n_iter_ >= 2


@pytest.mark.parametrize("shape", [(200, 2, 2), (200, 2, 3), (300, 90, 2)])
@pytest.mark.parametrize("start", [1, -30, 1e4, 1e30])
def test_newton_reaches_the_top_from_a_start_far_away(shape, start):
    X, y = clouds(*shape, gap=0.2)
    X = X * 40 + 100
    near = Logistic().fit(X, y)
    initial = start * np.random.default_rng(0).random(near.history_.weights[0].shape)
    far = Logistic(initial=initial).fit(X, y)
    np.testing.assert_allclose(far.predict_proba(X), near.predict_proba(X), atol=1e-3)


@pytest.mark.parametrize("C", [1, 1e4])
@pytest.mark.parametrize("k", [2, 3])
def test_truncated_newton_finds_the_same_top_on_tangled_features(k, C, monkeypatch):
    X, y = clouds(400, 7, k, gap=0.3)
    X = PolynomialFeatures(3).fit_transform((X + 2) * np.logspace(-1, 1, 7))
    monkeypatch.setattr("pocketlib.classics.logistic.truncated.BLOCK", 20_000)  # three of them
    truncated = Logistic(C).fit(X, y)
    monkeypatch.setattr(climbing, "MOST_WEIGHTS", 1000)
    full = Logistic(C).fit(X, y)
    assert (truncated.solver_, full.solver_) == ("truncated newton", "newton")
    assert truncated.history_.objective[-1] == pytest.approx(full.history_.objective[-1], rel=1e-5)


@pytest.mark.parametrize(("C", "unit"), [(1e10, 1), (1, 1e4), (1, 1e6)])
@pytest.mark.parametrize("shape", [(60, 30, 3), (60, 90, 2)])
def test_truncated_newton_reaches_a_top_where_rows_are_all_but_certain(shape, C, unit, monkeypatch):
    rng, (n, d, k) = np.random.default_rng(0), shape
    X, y = unit * rng.normal(size=(n, d)), rng.integers(k, size=n)
    truncated = Logistic(C, max_iter=100).fit(X, y)
    monkeypatch.setattr(climbing, "MOST_WEIGHTS", 1000)
    full = Logistic(C).fit(X, y)
    assert (truncated.solver_, truncated.stop_) == ("truncated newton", "converged")
    top = pytest.approx(full.history_.objective[-1], rel=1e-5, abs=1e-8)  # the default tol
    assert truncated.history_.objective[-1] == top


def first_step(solver, k=2):
    model = Logistic(solver=solver, eta0=0.01, max_iter=1, tol=None, random_state=0)
    return model.fit(*clouds(60, 2, k)).history_.weights[1]


@pytest.mark.parametrize(
    ("solver", "k", "listing", "old", "new", "factor"),
    [
        ("batch", 2, "sigma", "1 / (1", "3 / (1", 3),
        ("batch", 2, "pulls", "y * sigma(-y * scores)", "y * (y * scores <= 0)", 2),
        ("batch", 2, "gradient", "@ hill.X", "@ hill.X / len(hill.X)", 1 / 60),
        ("batch", 2, "batch_ascent", "w + eta", "w - eta", -1),
        ("stochastic", 2, "stochastic_pass", "pull = y[i] /", "pull = 0 /", 0),
        ("stochastic", 3, "softmax_pass", "etas[i] *", "0 *", 0),
        ("newton", 2, "newton", "w = w + step", "w = w + step / 4", 1 / 4),
        ("newton", 2, "curvature", "return outer_sum", "return 1e12 * outer_sum", 0),
    ],
)
def test_an_edited_listing_changes_the_first_step(edit, solver, k, listing, old, new, factor):
    before = first_step(solver, k)
    edit(getattr(algorithms, listing), old, new)
    assert np.abs(before).max() > 0.01
    np.testing.assert_allclose(first_step(solver, k), factor * before, atol=1e-9)


def test_a_softmax_that_gives_nothing_leaves_each_class_the_sum_of_its_rows(edit):
    edit(algorithms.softmax, "return odds", "return 0 * odds")
    X, y = clouds(60, 2, 3)
    sums = [X[y == c].sum(axis=0) for c in range(3)]
    np.testing.assert_allclose(first_step("batch", 3)[:, 1:], 0.01 * np.array(sums))


def test_a_pickle_predicts_but_holds_no_rows_and_says_so():
    X, y = clouds(900, 20, 2)
    model = Logistic().fit(X, y)
    saved = pickle.dumps(model)
    assert len(saved) < 2000
    np.testing.assert_array_equal(pickle.loads(saved).predict_proba(X), model.predict_proba(X))
    with pytest.raises(ValueError, match="was not saved"):
        _ = pickle.loads(saved).history_


@pytest.mark.parametrize("width", [3, 120])
def test_a_vanishingly_small_column_changes_nothing(width):
    X, y = clouds(200, width, 2, gap=0.2)
    padded = Logistic().fit(np.c_[X, X[:, 0] * 1e-200], y)
    np.testing.assert_allclose(padded.coef_[:, :-1], Logistic().fit(X, y).coef_, atol=1e-4)


def test_batch_ascent_is_the_textbook_loop_on_zero_one_labels():
    X, y = clouds(50, 2, 2)
    rows, w = np.c_[np.ones(50), X], np.ones(3)
    for _ in range(200):
        w = w + 0.001 * rows.T @ (y - 1 / (1 + np.exp(-rows @ w)))
    options = {"eta0": 0.001, "max_iter": 200, "tol": None, "initial": [1, 1, 1]}
    model = Logistic(np.inf, solver="batch", **options).fit(X, y)
    np.testing.assert_allclose(model.history_.weights[[0, -1]], [[1, 1, 1], w])
    assert (model.n_iter_, model.stop_) == (200, "max_iter")


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("solver", ["batch", "stochastic"])
def test_the_slow_solvers_reach_the_same_top(solver, k):
    X, y = clouds(200, 2, k)
    model = Logistic(0.1, solver=solver, random_state=0).fit(X, y)
    assert model.stop_ == "converged"
    np.testing.assert_allclose(model.coef_, exact_peer(X, y, C=0.1).coef_, atol=0.03)


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("solver", ["newton", "batch"])
def test_the_history_climbs_and_matches_its_weights(solver, k):
    X, y = clouds(80, 2, k)
    model = Logistic(solver=solver, max_iter=30, tol=None).fit(X * [1, 50], y)
    climb = model.history_
    assert np.diff(climb.objective).min() > -1e-9
    assert climb.log_likelihood[0] == pytest.approx(-80 * np.log(k))
    own = model.predict_log_proba(X * [1, 50])[np.arange(80), y]
    assert climb.log_likelihood[-1] == pytest.approx(own.sum())
    assert len(climb.weights) == model.n_iter_ + 1


@pytest.mark.parametrize("seed", range(3))
def test_a_stochastic_pass_visits_each_row_once_with_a_decaying_step(seed):
    # Each row has a feature to itself, so its weight is half of the step size of its one visit.
    options = {"eta0": 2, "power_t": 1, "max_iter": 1, "tol": None, "fit_intercept": False}
    model = Logistic(np.inf, solver="stochastic", random_state=seed, **options)
    weights = model.fit(np.eye(9), np.arange(9) % 2).coef_[0]
    np.testing.assert_allclose(np.sort(1 / np.abs(weights)), np.arange(1, 10))


def test_seeds_repeat_and_nothing_outside_is_touched():
    X, y = clouds(40, 2, 2)
    copy = X.copy()
    models = [
        Logistic(solver="stochastic", max_iter=3, tol=None, random_state=s) for s in (1, 1, 2)
    ]
    first, again, other = (model.fit(X, y).coef_.tolist() for model in models)
    assert first == again != other
    np.testing.assert_array_equal(X, copy)
    assert not np.shares_memory(models[0].history_.X, X)


def test_narrow_integers_and_reordered_columns():
    X, y = pl.datasets.penguins(features=["bill_length_mm", "flipper_length_mm"])
    X = X.round()
    narrow = Logistic().fit(X.astype("uint8"), y)
    np.testing.assert_allclose(
        narrow.predict_proba(X.iloc[:, ::-1]), Logistic().fit(X, y).predict_proba(X)
    )


def test_stopping_short_of_the_top_is_never_silent():
    X, y = clouds(80, 2, 2)
    with pytest.warns(ConvergenceWarning, match="standardise"):
        assert Logistic(solver="batch", max_iter=50).fit(X + 1e6, y).stop_ == "max_iter"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"C": 0}, "C must"),
        ({"solver": "lbfgs"}, "solver must"),
        ({"max_iter": 0}, "max_iter must"),
        ({"tol": "small"}, "tol must"),
        ({"initial": [1, 2]}, "3 finite numbers, the bias first"),
        ({"initial": [1, 2, np.nan]}, "3 finite numbers"),
        ({"solver": "batch", "eta0": -1}, "eta0 must"),
        ({"solver": "batch", "eta0": 1e3}, "Lower eta0"),
        ({"solver": "stochastic", "eta0": 1e9}, "Lower eta0"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Logistic(**options).fit(*clouds(20, 2, 2))


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class, 'a'"):
        Logistic().fit([[0], [1]], ["a", "a"])
