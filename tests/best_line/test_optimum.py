import os
import subprocess
import sys
from fractions import Fraction
from itertools import count
from threading import Event, active_count

import numpy as np
import pandas as pd
import pytest

import pocketlib as pl
from pocketlib._support.progress import Progress
from pocketlib.best_line import conflicts, optimum, refine, sweep, whitening


def brute_force(X, y, bias=True):
    """Return the fewest mistakes, in exact arithmetic, by visiting every corner of weight space."""
    rows = [[1] * bias + list(x) for x in np.reshape(X, (len(y), -1)).tolist()]
    exact = [[v if isinstance(v, int) else Fraction(v) for v in row] for row in rows]
    signed = [[v * int(label) for v in row] for row, label in zip(exact, y, strict=True)]
    return sum(not any(z) for z in signed) + fewest([z for z in signed if any(z)])


def fewest(rows):
    """Every region has a wall z·w = 0. On it, the other rows pose a problem one size smaller."""
    results = []
    for z in {tuple(row) for row in rows}:
        j = next(j for j, v in enumerate(z) if v)
        sign = 1 if z[j] > 0 else -1
        reduced = [[sign * (a * z[j] - b * r[j]) for a, b in zip(r, z, strict=True)] for r in rows]
        agrees = [r[j] * z[j] > 0 for r, left in zip(rows, reduced, strict=True) if not any(left)]
        results.append(min(sum(agrees), agrees.count(False)) + fewest(list(filter(any, reduced))))
    return min(results, default=0)


def on_a_grid(seed, d, n=10, size=4):
    rng = np.random.default_rng(seed)
    return rng.integers(-1, size - 1, (n, d)), np.append([-1, 1], rng.choice([-1, 1], n - 2))


def solved(X, y, bias=True, **options):
    """Return the result, after checking that its weights really make its count."""
    result = pl.optimum(X, y, bias, **options)
    w, rows = result.weights, np.reshape(np.asarray(X, float), (len(y), -1))
    scores = sum(column * weight for column, weight in zip(rows.T, w[int(bias) :], strict=True))
    signs = np.where(np.asarray(y) == result.classes[1], 1, -1)
    assert result.errors == np.sum(signs * (scores + bias * w[0]) <= 0)
    assert result.lower_bound <= result.errors
    return result


def assert_proves(expected, X, y, bias=True):
    result = solved(X, y, bias, time_limit=np.inf)
    assert (result.errors, result.proven) == (expected, True)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("d", "sets"), [(1, 40), (2, 80), (3, 6)])
def test_agrees_with_brute_force_on_integer_grids(d, sets, bias):
    for seed in range(sets):
        X, y = on_a_grid(seed, d, n=4 + seed % 9 if d < 3 else 9, size=2 + seed % 4)
        assert_proves(brute_force(X, y, bias), X, y, bias)


@pytest.mark.parametrize("bias", [True, False])
def test_agrees_with_brute_force_in_general_position(bias):
    for seed in range(6):
        X, y = np.random.default_rng(seed).normal(size=(9, 2)), on_a_grid(seed, 2, n=9)[1]
        assert_proves(brute_force(X, y, bias), X, y, bias)


def test_a_best_line_too_fine_for_floats_is_not_called_proven():
    # Two of these points are in line with the origin, but for rounding.
    for seed in range(6):
        X, y = pl.datasets.noisy(9, noise=0.4, seed=seed)
        assert solved(X, y, bias=False).lower_bound == brute_force(X, y, bias=False)


DISGUISES = {
    "tenths": lambda X: X / 10 + 4,
    "multiples of 0.1": lambda X: X * 0.1 + 0.7,
    "thirds": lambda X: X / 3,
    "standardised": lambda X: (X - X.mean(axis=0)) / (X.std(axis=0) + 0.1),
    "far from zero": lambda X: X / 10 + 1e9,
    "unlike scales": lambda X: X * np.resize([1e-30, 1e40], X.shape[1]),
    "narrow integers": lambda X: (X * 60).astype(np.int8),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_units_and_rounding_do_not_change_the_answer(disguise):
    for seed, d in enumerate([1, 1, 3] + [2] * 15):
        X, y = on_a_grid(seed, d, n=9)
        assert_proves(brute_force(X, y), DISGUISES[disguise](X), y)


def test_single_precision_decimals_are_taken_as_they_are():
    for seed in range(8):
        X, y = on_a_grid(seed, 2, n=9, size=5)
        X = (X / 10 + 0.2).astype(np.float32)
        assert solved(X, y).lower_bound == brute_force(X, y)


def test_ties_among_numbers_on_no_grid_are_settled_exactly():
    for seed in range(15):
        X, y = on_a_grid(seed, 2, size=6)
        # Both features take the same few random values, so the diagonal is exactly straight.
        X = np.random.default_rng(seed).normal(size=6)[X]
        X[:5, 1] = X[:5, 0]
        assert_proves(brute_force(X, y), X, y)


@pytest.mark.parametrize("slope", [1, 2, -0.3])
def test_points_on_one_line_are_one_feature(slope):
    x, y = pl.datasets.noisy(14, noise=0.4, d=1, seed=0)
    assert_proves(brute_force(x, y), np.hstack([x, slope * x + 1]), y)


@pytest.mark.parametrize("hair", [1e-6, 1e-9, 1e-12])
@pytest.mark.parametrize("d", [2, 3])
def test_a_tiny_margin_is_never_proved_away(hair, d):
    X = np.array([[0, 0, 0], [1, 1 + hair, 0], [2, 2, 0], [0, 3, 0], [3, 0, 0], [3, 0, 1]])
    result = solved(X[:, :d], [-1, 1, -1, 1, -1, -1])
    assert result.lower_bound == 0
    assert result.errors == 0 or (d == 3 and hair < 1e-6)


def test_values_one_digit_apart_are_not_taken_as_equal():
    assert solved([0.3, 0.1 + 0.2, 0.0], [-1, 1, -1]).lower_bound == 0


def test_the_assumption_is_stated_only_when_it_is_made():
    X, y = np.array([[1, 7], [2, 8], [3, 9]]), [1, -1, 1]
    assert pl.optimum(X, y).assumption == ""
    assert "as on paper" in pl.optimum(X / 10, y).assumption
    assert "milp" in pl.optimum(*pl.datasets.parity(3)).assumption


def test_iris_has_the_optimum_of_its_measurements_in_millimetres():
    X, species = pl.datasets.iris()
    X, y = X.iloc[50::4, :2], np.where(species[50::4] == "virginica", 1, -1)
    expected = brute_force((10 * X).round().astype(int).to_numpy(), y)
    assert_proves(expected, X, y)
    assert_proves(expected, (X - X.mean()) / X.std(), y)


@pytest.mark.parametrize(
    ("X", "y", "bias", "expected"),
    [
        (*pl.datasets.five_points(), True, 1),
        (*pl.datasets.five_points(), False, 1),
        (*pl.datasets.xor(), True, 1),
        (*pl.datasets.parity(5), True, 10),  # Gallant (1990), Table I
        ([[1, 1]] * 5, [1, 1, 1, -1, -1], True, 2),
        ([[0, 0]] * 3, [1, 1, -1], False, 3),
        ([[0, 0, 0]] * 2, [1, 1], False, 2),
        ([[1, 2], [-1, -2], [3, 1]], [-1, -1, -1], True, 0),
        ([[1, 2], [-1, -2], [3, 1]], [1, 1, 1], False, 1),
        ([[0, 0, 0], [1, 2, 3]] * 2, [1, 1, -1, -1], True, 2),
        ([[1, 0, 0], [0, 1, 2]] * 2, [1, 1, -1, -1], False, 2),
    ],
)
def test_known_answers(X, y, bias, expected):
    assert_proves(expected, X, y, bias)


def test_the_constant_classifier_can_be_the_best():
    X = [[0, 0], *[[-1, -1], [-1, 1], [1, -1], [1, 1]] * 2]
    result = solved(X, ["rare"] + ["usual"] * 8)
    assert (result.errors, result.proven) == (1, True)
    assert result.predict([[0, 0], [99, -99]]).tolist() == ["usual", "usual"]


def test_unscaled_breast_cancer_is_separable():
    assert_proves(0, *pl.datasets.breast_cancer())


def test_the_solver_finds_the_optimum_without_the_search(monkeypatch):
    monkeypatch.setattr(optimum, "SEARCHES", 0)
    for seed in range(5):
        X, y = on_a_grid(seed, 3, n=9, size=3)
        assert_proves(brute_force(X, y), X, y)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ([[1, 0], [0, 1], [-2, -3]], True),
        ([[0, -4], [0, 2]], True),
        ([[1, 0], [0, 1], [-2, 3]], False),
        ([[10**20, 1], [-(10**20) - 1, -1]], False),
    ],
)
def test_a_conflict_is_checked_exactly(columns, expected):
    assert conflicts.adds_to_zero(np.array(columns, dtype=object).T) == expected


@pytest.mark.parametrize(("n", "d", "looks"), [(300, 2, 100), (200, 8, 5000)])
def test_when_time_runs_out_nothing_is_claimed(n, d, looks, monkeypatch):
    pl.optimum([0, 1], [0, 1])  # the first call compiles, off the clock
    clock = count()  # one second passes whenever anyone looks
    for module in (optimum, refine, sweep, conflicts, whitening):
        monkeypatch.setattr(module, "monotonic", lambda: next(clock))
    X, y = pl.datasets.noisy(n, noise=0.25, d=d, seed=0)
    result = solved(X, y, time_limit=looks)
    assert next(clock) < looks + 20
    assert not result.proven
    assert "Not proven" in repr(result)
    assert result.errors <= pl.pocket(X, y, seed=0).errors


@pytest.mark.parametrize(
    ("module", "limit", "d"), [(sweep, "MOST_POINTS", 2), (conflicts, "MOST_ROWS", 3)]
)
def test_past_the_size_limit_the_line_is_refined_but_not_proven(module, limit, d, monkeypatch):
    X, y = pl.datasets.noisy(30, d=d, seed=0)
    exact = solved(X, y)
    monkeypatch.setattr(module, limit, 29)
    monkeypatch.setattr(optimum, "SEARCHES", 300)
    result = solved(X, y)
    assert (result.errors, result.proven, exact.proven) == (exact.errors, False, True)


@pytest.mark.parametrize("time_limit", [60, np.inf])
def test_progress_is_reported_even_while_the_solver_is_busy(time_limit, monkeypatch):
    reported, threads = Event(), active_count()

    def slow_solver(*args, **options):
        reported.clear()
        assert reported.wait(30)
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "reach", lambda self, done: reported.set())
    monkeypatch.setattr(conflicts, "milp", slow_solver)
    with pytest.raises(KeyboardInterrupt):
        pl.optimum(*pl.datasets.parity(3), time_limit=time_limit)
    assert active_count() == threads


def test_predicts_by_column_name_and_keeps_its_own_data():
    X = pd.DataFrame({"a": [0.0, 1, 2, 3], "b": [5.0, 1, 4, 2]})
    result, queries = pl.optimum(X, ["no", "no", "yes", "yes"]), X[["b", "a"]].copy()
    X.iloc[:] = 0
    assert result.predict(queries).tolist() == ["no", "no", "yes", "yes"]
    assert not result.weights.flags.writeable


@pytest.mark.parametrize("time_limit", [-1, np.nan, "10", None])
def test_refuses_a_bad_time_limit(time_limit):
    with pytest.raises(ValueError, match="time_limit"):
        pl.optimum([0, 1], [0, 1], time_limit=time_limit)


def test_nothing_is_left_to_compile_once_the_clock_has_started(tmp_path):
    script = """
import sys, time, numba, pocketlib as pl
from numba.core.event import install_recorder
module, readings = sys.modules[pl.optimum.__module__], []
module.monotonic = lambda: readings.append(time.time()) or time.monotonic()
with install_recorder("numba:compile") as compiling:
    pl.optimum([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    pl.optimum(*pl.datasets.noisy(20, d=3, seed=0))
assert max(when for when, _ in compiling.buffer) <= readings[0]
"""
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=empty_cache, check=True)
