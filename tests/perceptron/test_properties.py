"""What holds of every run, checked on seeded random problems against plain Python."""

import _thread
import contextlib
import dataclasses
import pickle
import threading
import tracemalloc

import numpy as np
import pytest

import pocketlib as pl
from pocketlib._support import progress
from pocketlib.perceptron import counting, walker
from pocketlib.perceptron.counting import MistakeCounter
from pocketlib.perceptron.examples import Examples
from pocketlib.perceptron.scoring import count_mistakes

KEEPERS = ["fewest_errors", "longest_run", "ratchet"]


def problem(seed):
    """Small whole numbers: every sum is exact, and ties and duplicate rows are common."""
    rng = np.random.default_rng(seed)
    n, d = rng.choice([3, 10, 40, 700]), rng.choice([1, 2, 5, 12])
    X = rng.integers(-4, 5, (n, d))
    y = np.where(X @ rng.normal(size=d) + rng.normal(0, rng.choice([0, 2]), n) > 0, 1, -1)
    y[:2] = 1, -1
    return X, y, y[:, None] * np.c_[np.ones(n), X]


def visit_by_visit(signed, visits, keep, patience):
    """The pocket as Gallant states it, deciding at each visit."""
    w = held = np.zeros(signed.shape[1])
    run = record = waited = 0
    pockets = [held]

    def errors(v):
        return np.sum(signed @ v <= 0)

    for i in visits:
        if signed[i] @ w <= 0:
            if waited == patience:
                break
            w, run, waited = w + signed[i], 0, waited + 1
            pockets.append(held)
            swap = keep == "fewest_errors" and errors(w) < errors(held)
        else:
            run += 1
            better = keep == "longest_run" or keep == "ratchet" and errors(w) < errors(held)
            swap = run > record and better
        if swap or errors(w) == 0:
            held = pockets[-1] = w
            record, waited = run, 0
    return np.array(pockets)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("order", ["cyclic", "shuffled", "random"])
def test_each_step_adds_a_mistake_and_the_pocket_is_the_first_minimum(seed, order):
    X, y, signed = problem(seed)
    run = pl.pocket(X, y, order=order, max_updates=1300, seed=seed)
    history = run.history
    np.testing.assert_array_equal(np.diff(history.weights, axis=0), signed[history.rows])
    assert (np.sum(history.weights[:-1] * signed[history.rows], axis=1) <= 0).all()
    errors = np.sum(history.weights @ signed.T <= 0, axis=1)
    np.testing.assert_array_equal(history.errors, errors)
    np.testing.assert_array_equal(history.pocket_errors, np.minimum.accumulate(errors))
    np.testing.assert_array_equal(run.weights, history.weights[errors.argmin()])
    assert run.errors == errors.min()
    assert run.stop == ("converged" if errors[-1] == 0 else "max_updates")
    np.testing.assert_array_equal(history.rows, pl.pla(X, y, order, 1300, seed=seed).history.rows)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("keep", KEEPERS)
@pytest.mark.parametrize("patience", [None, 7])
def test_keepers_agree_with_a_pocket_that_decides_at_each_visit(seed, keep, patience):
    X, y, signed = problem(seed)
    visits = np.random.default_rng(seed).integers(len(y), size=1200)
    run = pl.pocket(X, y, order=visits, max_updates=1200, keep=keep, patience=patience)
    expected = visit_by_visit(signed, visits, keep, patience)
    np.testing.assert_array_equal(run.history.pocket_weights, expected)
    np.testing.assert_array_equal(run.weights, expected[-1])
    np.testing.assert_array_equal(run.history.pocket_errors, np.sum(expected @ signed.T <= 0, 1))


def test_patience_counts_from_the_last_swap_however_long_it_is():
    run = pl.pocket(*pl.datasets.noisy(seed=0), max_updates=10**9, patience=9000, seed=0)
    assert (run.stop, run.updates - run.history.swaps[-1]) == ("patience", 9000)
    assert run.errors == run.history.errors.min()


def test_random_order_picks_each_mistake_equally_often():
    X, y = np.arange(-9, 11), np.r_[-np.ones(16), np.ones(4)]
    first = [
        pl.pla(X, y, "random", 1, initial=[-3.5, 1], seed=s).history.rows[0] for s in range(900)
    ]
    rows, counts = np.unique(first, return_counts=True)
    assert rows.tolist() == [13, 14, 15]
    assert counts == pytest.approx([300] * 3, abs=50)


@pytest.mark.parametrize("seed", range(8))
def test_greedy_never_gets_worse(seed):
    X, y, signed = problem(seed)
    run = pl.greedy(X, y, seed=seed)
    errors = np.sum(run.history.weights @ signed.T <= 0, axis=1)
    assert (np.diff(errors) <= 0).all()
    assert run.errors == errors[-1]
    np.testing.assert_array_equal(run.weights, run.history.weights[-1])


@pytest.mark.parametrize("scale", [1, 1e-30, 1e90, [1e-8, 1e8] * 6])
@pytest.mark.parametrize("offset", [0, 1e7])
@pytest.mark.parametrize("bias", [True, False])
def test_counts_agree_with_the_walk_even_where_rounding_decides(scale, offset, bias):
    rng = np.random.default_rng(0)
    X, y = (rng.integers(-2, 3, (600, 12)) / 10 + offset) * scale, rng.choice([-1, 1], 600)
    run = pl.pocket(X, y, max_updates=300, bias=bias, seed=0)
    direct = [pl.pla(X, y, "random", t, bias, seed=0).errors for t in range(0, 301, 10)]
    assert run.history.errors[::10].tolist() == direct
    assert run.errors == run.history.errors.min()


def test_a_start_and_a_rate_are_followed_exactly():
    X, y, signed = problem(3)
    start = np.linspace(-1, 1, signed.shape[1])
    history = pl.pocket(X, y, initial=start, rate=0.3, max_updates=50, seed=0).history
    assert history.weights[0].tolist() == start.tolist()
    np.testing.assert_allclose(
        np.diff(history.weights, axis=0), 0.3 * signed[history.rows], atol=1e-12
    )


@pytest.mark.parametrize(
    "train", [pl.pocket, pl.greedy, lambda *data, seed: pl.pla(*data, "shuffled", 50, seed=seed)]
)
def test_seeds_repeat_and_nothing_outside_is_touched(train):
    X, y = pl.datasets.noisy(seed=0)
    before = pickle.dumps((X, y, np.random.get_state()))  # noqa: NPY002
    first, again, other = (train(X, y, seed=seed).history.rows.tolist() for seed in (1, 1, 2))
    train(X, y, seed=None)
    assert first == again != other
    assert pickle.dumps((X, y, np.random.get_state())) == before  # noqa: NPY002
    assert X.flags.writeable and y.flags.writeable


def test_a_run_is_immutable_and_owns_its_data():
    X, y = pl.datasets.noisy(seed=0)
    expected, run = pl.pocket(X.copy(), y.copy(), seed=0), pl.pocket(X, y, seed=0)
    X[:], y[:] = 0, 1
    assert run.history.to_frame().equals(expected.history.to_frame())
    with pytest.raises(dataclasses.FrozenInstanceError):
        run.errors = 0
    names = ["rows", "survived", "weights", "errors", "pocket_weights", "pocket_errors", "swaps"]
    assert not any(getattr(run.history, name).flags.writeable for name in names)
    assert not run.weights.flags.writeable


def test_a_run_survives_pickling():
    X, y = pl.datasets.noisy(seed=0)
    run = pl.pocket(X, y, seed=0)
    copy = pickle.loads(pickle.dumps(run))
    assert copy.history.to_frame().equals(run.history.to_frame())
    assert copy.predict(X).tolist() == run.predict(X).tolist()


def test_one_step_can_be_had_without_the_others():
    history = pl.pla(*pl.datasets.noisy(seed=0), max_updates=1100, rate=0.5).history
    for step in (0, 1, 511, 512, 513, 1024, 1100):
        assert history.weights_at(step).tolist() == history.weights[step].tolist()


def test_the_table_is_the_trace_by_hand():
    table = pl.pla([1, 3], [0, 1]).history.to_frame()
    assert table.columns.tolist() == ["row", "y", "b", "w1", "errors", "pocket_errors"]
    assert table.loc[1:2].to_numpy().tolist() == [[0, -1, -1, -1, 1, 1], [1, 1, 0, 2, 1, 1]]


@pytest.mark.parametrize("train", [pl.pla, pl.pocket])
def test_memory_follows_neither_the_budget_nor_rows_times_updates(train):
    clean, noisy = pl.datasets.separable(seed=0), pl.datasets.noisy(5000, seed=0)
    train(*noisy, max_updates=200).history.errors  # noqa: B018 (compile before measuring)
    tracemalloc.start()
    assert train(*clean, max_updates=10**15).stop == "converged"
    assert len(train(*noisy, max_updates=20_000).history.errors) == 20_001
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 * 20_000 / 10


def test_a_thousand_short_runs_can_be_kept():
    pl.pla([1, 3], [0, 1])  # compile before measuring
    tracemalloc.start()
    runs = [pl.pla([1, 3], [0, 1]) for _ in range(1000)]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / len(runs) < 10_000


@pytest.mark.parametrize("train", [pl.pla, pl.pocket])
def test_an_endless_budget_can_be_interrupted(train):
    X, y = pl.datasets.noisy(d=50, n=2000, seed=0)
    train(X, y, max_updates=200)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        train(X, y, max_updates=10**12)


def test_only_long_work_shows_progress(monkeypatch, capsys):
    import tqdm

    X, y = pl.datasets.noisy(seed=0)
    real = tqdm.tqdm
    monkeypatch.setattr(tqdm, "tqdm", lambda **options: real(disable=False, **options))
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    pl.pla(X, y)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "monotonic", iter(range(10**6)).__next__)
    pl.pla(X, y)
    assert "PLA" in capsys.readouterr().err


@pytest.mark.parametrize(("interrupted", "total"), [(True, 100), (False, 7)])
def test_the_bar_is_full_only_if_the_work_was_finished(monkeypatch, interrupted, total):
    import tqdm

    bars, real = [], tqdm.tqdm
    monkeypatch.setattr(tqdm, "tqdm", lambda **o: bars.append(real(disable=False, **o)) or bars[0])
    monkeypatch.setattr(progress, "monotonic", iter(range(0, 100, 5)).__next__)
    with contextlib.suppress(KeyboardInterrupt), progress.Progress("Pocket", 100) as bar:
        for done in range(8):
            bar.reach(done)
        if interrupted:
            raise KeyboardInterrupt
    assert (bars[0].n, bars[0].total) == (7, total)


@pytest.mark.parametrize("d", [1, 2, 3, 30])
def test_the_count_of_many_vectors_is_the_count_of_each(d):
    rng = np.random.default_rng(d)
    examples = Examples.read(rng.integers(-3, 4, (1100, d)) / 10, rng.choice([-1, 1], 1100))
    vectors = np.vstack([rng.integers(-2, 3, (150, d + 1)) / 10, rng.normal(size=(150, d + 1))])
    each = [count_mistakes(examples.X, examples.y, w) for w in vectors]
    assert MistakeCounter(examples).count(vectors).tolist() == each


@pytest.mark.parametrize("n", [2, 63, 64, 65, 255, 256, 257, 513, 1000])
@pytest.mark.parametrize("unit", [1, 0.5, 2**20])
def test_counts_are_exact_however_the_rows_and_vectors_fill_their_blocks(monkeypatch, n, unit):
    monkeypatch.setattr(counting, "SLICE_WORK", 1000)
    rng = np.random.default_rng(n)
    for d in range(1, 8):  # few digits, so that NumPy is exact and many scores are 0 or nearly
        X, y = rng.integers(-3, 4, (n, d)) * unit, rng.choice([-1, 1], n)
        W = rng.integers(-2, 3, (rng.integers(1, 40), d + 1)).astype(float)
        expected = np.sum(y * (W[:, 1:] @ X.T + W[:, :1]) <= 0, axis=1)
        assert MistakeCounter(Examples.read(X, y)).count(W).tolist() == expected.tolist()


def test_a_score_too_small_for_single_precision_is_still_counted_by_its_sign():
    rng = np.random.default_rng(0)
    w, X = rng.normal(size=301), rng.normal(size=(400, 300))
    sides = rng.choice([-1, 1], 400)
    X += np.outer(sides * 1e-8 - X @ w[1:] - w[0], w[1:]) / (w[1:] @ w[1:])  # just off the line
    counts = MistakeCounter(Examples.read(X, np.ones(400))).count(np.array([w, -w]))
    assert counts.tolist() == [np.sum(sides < 0), np.sum(sides > 0)]


@pytest.mark.parametrize(("budget", "visits"), [(0, 0), (3, 4), (100, 15)])
def test_the_history_counts_the_visits_up_to_the_budget_or_a_clean_pass(budget, visits):
    history = pl.pla([1, 3], [0, 1], max_updates=budget).history
    assert history.n_visits == len(history.rows) + history.survived.sum() == visits


@pytest.mark.parametrize("keep", KEEPERS)
@pytest.mark.parametrize("noise", [0, 0.2])
def test_a_run_does_not_depend_on_how_it_is_sliced(monkeypatch, keep, noise):
    X, y = pl.datasets.noisy(60, noise, seed=0)
    whole = pl.pocket(X, y, max_updates=200, keep=keep, seed=0)
    monkeypatch.setattr(walker, "SLICE_WORK", 1000)
    sliced = pl.pocket(X, y, max_updates=200, keep=keep, seed=0)
    assert sliced.history.to_frame().equals(whole.history.to_frame())
    assert sliced.history.survived.tolist() == whole.history.survived.tolist()
