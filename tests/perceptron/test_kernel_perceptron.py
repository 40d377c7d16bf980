"""The kernel perceptron, against the primal walk, a plain dual walk and scikit-learn's kernels."""

import pickle
import tracemalloc

import numpy as np
import pytest
from sklearn.metrics import get_scorer
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import pocketlib as pl
from pocketlib.perceptron import dual, kernel_perceptron

LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def plain(kernel="linear", **options):
    settings = {"margin": 0, "keep": "last", "shuffle": False, "max_iter": 100} | options
    return pl.KernelPerceptron(kernel, **settings)


def by_the_book(K, codes, margin, passes):
    """Score each row afresh at each visit. Return the weights, averaged over the visits."""
    k = codes.max() + 1
    weights, seen = np.zeros((k, len(K))), []
    for i in list(range(len(K))) * passes:
        scores, own = weights @ K[i], codes[i]
        rival = max((c for c in range(k) if c != own), key=lambda c: scores[c])
        if (scores[own] - scores[rival] if k > 2 else scores[own]) <= margin:
            weights[own, i] += 1
            weights[rival, i] -= 1
        seen.append(weights.copy())
    return np.mean(seen, axis=0)[1 if k == 2 else slice(None)]


def test_passes_scikit_learns_checks():
    results = check_estimator(pl.KernelPerceptron(), on_skip=None, on_fail=None)
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []


def test_li_hang_s_example():
    model = plain().fit(*LI_HANG)
    assert model.alpha_.tolist() == [2, 0, 5] and model.n_iter_ == 6
    assert model.history_.rows.tolist() == [0, 2, 2, 2, 0, 2, 2]
    assert (model.dual_coef_ @ model.support_vectors_).tolist() == [[1, 1]]
    assert model.decision_function([[0, 0]]).tolist() == [-3]


@pytest.mark.parametrize("seed", range(6))
def test_the_linear_kernel_makes_the_primal_updates(seed):
    X, y = pl.datasets.noisy(70, d=1 + 3 * seed, seed=seed)
    X = np.round(4 * X) if seed % 2 else X  # whole numbers bring ties
    options = {"keep": "averaged", "max_iter": 9, "shuffle": seed > 2, "random_state": seed}
    model, primal = plain(**options).fit(X, y), pl.PerceptronClassifier(**options).fit(X, y)
    assert model.history_.rows.tolist() == primal.run_.history.rows.tolist()
    assert model.history_.errors.tolist() == primal.run_.history.errors.tolist()
    np.testing.assert_allclose(model.decision_function(X), primal.decision_function(X), atol=1e-9)


def test_the_linear_kernel_makes_the_primal_joint_updates():
    X, y = pl.datasets.blobs(80, 4, spread=0.9, seed=0)
    options = {"margin": 1, "keep": "averaged", "max_iter": 9, "shuffle": True, "random_state": 0}
    primal = pl.PerceptronClassifier(multi_class="joint", **options).fit(X, y)
    scores = plain(**options).fit(X, y).decision_function(X)
    np.testing.assert_allclose(scores, primal.decision_function(X), atol=1e-9)


@pytest.mark.parametrize("held", [2**24, 3000, 0])
@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_agrees_with_the_book_however_few_rows_are_held(kernel, classes, held, monkeypatch):
    monkeypatch.setattr(kernel_perceptron, "MOST_HELD", held)
    X, y = pl.datasets.blobs(300, classes, spread=1.0, seed=classes)
    table, gamma = {"rbf": rbf_kernel, "poly": polynomial_kernel}[kernel], 1 / (2 * X.var())
    weights = by_the_book(table(X, gamma=gamma), y, margin=0.7, passes=5)
    model = pl.KernelPerceptron(kernel, margin=0.7, shuffle=False).fit(X, y)
    expected = table(X + 0.1, X, gamma=gamma) @ weights.T
    np.testing.assert_allclose(model.decision_function(X + 0.1), expected, atol=1e-7)


def test_exp_has_twelve_digits():
    powers = np.concatenate([-np.geomspace(1e-20, 700, 5000), [0, 1, 700, -800, -np.inf]])
    np.testing.assert_allclose(dual.exp(powers), np.exp(powers), rtol=1e-12)


def test_a_distant_origin_changes_nothing():
    X, y = pl.datasets.rings(100, seed=0)
    near, far = (plain("rbf", gamma=2).fit(X + shift, y) for shift in (0, 1e8))
    assert near.alpha_.tolist() == far.alpha_.tolist()


def test_is_as_good_as_svc_on_digits():
    X, y = pl.datasets.digits()
    models = {"ours": pl.KernelPerceptron(), "SVC": SVC()}
    errors = pl.compare(X, y, models, repeats=1).set_index("model")["error"]
    assert errors["ours"] < errors["SVC"] + 0.01


def test_memory_is_written_only_for_the_rows_that_cause_updates(monkeypatch):
    X, y = pl.datasets.blobs(1000, spread=0.2, seed=0)
    gram = kernel_perceptron._empty_gram(dual.Kernel(True, 0.5, 3), X)
    gram.held[:] = np.nan
    monkeypatch.setattr(kernel_perceptron, "_empty_gram", lambda *_: gram)
    updated = len(pl.KernelPerceptron(gamma=0.5, random_state=0).fit(X, y).support_)
    assert 0 < updated < 1000 / 5
    assert np.isfinite(gram.held[:updated]).all() and np.isnan(gram.held[updated:]).all()


def test_memory_stays_under_the_cap(monkeypatch):
    X, _ = pl.datasets.blobs(4000, spread=0.2, seed=0)
    pl.KernelPerceptron().fit(*LI_HANG)  # compile first
    monkeypatch.setattr(kernel_perceptron, "MOST_HELD", 2**18)
    tracemalloc.start()
    pl.KernelPerceptron(max_iter=1, random_state=0).fit(X, np.arange(4000) % 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 8 * 2**18


def test_a_pickle_holds_only_the_rows_that_caused_updates():
    X, y = pl.datasets.blobs(500, spread=0.2, seed=0)
    model = pl.KernelPerceptron(random_state=0).fit(X, y)
    saved = pickle.dumps(model)
    assert [row.tobytes() in saved for row in X] == (model.alpha_ > 0).tolist()
    assert np.array_equal(pickle.loads(saved).decision_function(X), model.decision_function(X))
    with pytest.raises(ValueError, match="not saved"):
        pl.animate(pickle.loads(saved))


def test_a_huge_budget_ends_when_the_updates_do():
    assert plain(max_iter=10**30, keep="averaged").fit(*LI_HANG).score(*LI_HANG) == 1


def test_signed_text_labels_are_scored_the_right_way_round():
    X, y = LI_HANG[0], ["+1", "+1", "-1"]
    model = plain().fit(X, y)
    assert get_scorer("roc_auc")(model, X, y) == 1
    assert model.predict([[0, 0]]).tolist() == ["-1"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("kernel", "sigmoid"), ("gamma", "auto"), ("gamma", 0), ("degree", 1.5), ("margin", -1)]
    + [("margin", np.nan), ("max_iter", 0), ("keep", "voted"), ("shuffle", "no")],
)
def test_bad_options_are_named(name, value):
    with pytest.raises(ValueError, match=f"^{name}"):
        pl.KernelPerceptron(**{name: value}).fit(*LI_HANG)


def test_values_out_of_the_kernel_s_range_are_refused():
    X, y = np.array(LI_HANG[0]), LI_HANG[1]
    with pytest.raises(ValueError, match="overflowed"):
        plain("poly", gamma=1).fit(X * 1e90, y)
    with pytest.raises(ValueError, match="overflowed"):
        plain("poly", degree=5).fit(X, y).predict(X * 1e90)
    with pytest.raises(ValueError, match="differ too little"):
        plain("rbf").fit(X * 1e-200, y)


def test_an_interrupted_fit_leaves_the_model_as_it_was(monkeypatch):
    def interrupt(self, done):
        if done > 0:
            raise KeyboardInterrupt

    model = plain(max_iter=10**9).fit(*LI_HANG)
    monkeypatch.setattr(kernel_perceptron.Progress, "reach", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.fit(*pl.datasets.xor())
    assert model.alpha_.tolist() == [2, 0, 5]


def test_a_strict_test_never_leaves_zero(edit):
    edit(dual.dual_walk, "<=", "<")
    model = plain().fit(*LI_HANG)
    assert model.alpha_.tolist() == [0, 0, 0]
    assert model.decision_function([[1, 2]]).tolist() == [0]


def test_a_joint_walk_that_ignores_the_margin_makes_the_plain_updates(edit):
    X, y = pl.datasets.blobs(60, 3, seed=0)
    without, wide = (plain(margin=margin).fit(X, y).alpha_.tolist() for margin in (0, 30))
    edit(dual.joint_dual_walk, "<= margin", "<= 0")
    assert plain(margin=30).fit(X, y).alpha_.tolist() == without != wide


@pytest.mark.parametrize(("name", "listing"), [("rbf", "rbf"), ("poly", "polynomial")])
def test_doubling_gamma_inside_a_kernel_is_doubling_it_outside(edit, name, listing):
    X, y = pl.datasets.rings(40, seed=0)
    expected = plain(name, gamma=2).fit(X, y).decision_function(X)
    edit(getattr(dual, listing), "gamma * ", "2 * gamma * ")
    for caller in (dual.fill, dual.gram_row, dual.dual_walk):  # as saving the file would do
        edit(caller, "def ", "def  ")
    np.testing.assert_allclose(plain(name, gamma=1).fit(X, y).decision_function(X), expected)


@pytest.mark.parametrize("gamma", ["scale", 1000])
@pytest.mark.parametrize("labels", ["ab", "ba", "abc", "cba"])
def test_far_from_every_bump_the_nearest_still_decides(labels, gamma):
    rows = np.arange(len(labels))[:, None]
    model = pl.KernelPerceptron(gamma=gamma, random_state=0).fit(rows, list(labels))
    assert model.predict([[-100], [100]] * 200).tolist() == [labels[0], labels[-1]] * 200
