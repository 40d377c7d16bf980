"""PLA against scikit-learn, and the pocket against vectorised NumPy."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

import pocketlib as pl
from benchmarks.timing import Row, race

SIZES = [
    (200, 2),
    (1000, 10),
    (5000, 57),
    (8000, 200),
    (60_000, 15),
    (100_000, 2),
    (100_000, 20),
    (10_000, 784),
]
EPOCHS = 20


def drawn_sizes(count: int = 24) -> list[tuple[int, int]]:
    """Sizes that nobody chose: 100 to 200,000 rows, 2 to 1,000 features, and no more than rows."""
    drawn = np.exp(np.random.default_rng(0).uniform(*np.log([[100, 2], [2e5, 1e3]]), (999, 2)))
    return sorted([(n, d) for n, d in drawn.astype(int).tolist() if d <= n <= 1e7 / d][:count])


def noisy_line(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Normal features, labelled by a random line, with a tenth of the labels flipped."""
    rng = np.random.default_rng([n, d])
    X = rng.normal(size=(n, d))
    return X, np.sign(X @ rng.normal(size=d) + 0.2) * rng.choice([1, -1], n, p=[0.9, 0.1])


def numpy_pocket(X: np.ndarray, y: np.ndarray, updates: int, seed: int) -> np.ndarray:
    """The usual fast pocket: one matrix-vector product for each update."""
    rng = np.random.default_rng(seed)
    signed = y[:, None] * np.column_stack([np.ones(len(X)), X])
    w = best = np.zeros(signed.shape[1])
    wrong, fewest = np.arange(len(X)), len(X)
    for _ in range(updates):
        w = w + signed[wrong[rng.integers(len(wrong))]]
        wrong = np.flatnonzero(signed @ w <= 0)
        if len(wrong) < fewest:
            best, fewest = w, len(wrong)
        if fewest == 0:
            break
    return best


def pla_rows(task: str, sizes: list[tuple[int, int]]) -> Iterator[Row]:
    for n, d in sizes:
        X, y = noisy_line(n, d)
        peer = Perceptron(max_iter=EPOCHS, tol=None, shuffle=False).fit(X, y)
        updates = pl.pla(X, y, order=np.tile(np.arange(n), EPOCHS), max_updates=n * EPOCHS).updates
        ours = partial(pl.pla, X, y, max_updates=updates)
        np.testing.assert_array_equal(ours().weights, np.r_[peer.intercept_, peer.coef_[0]])
        yield Row(task, f"{n:,} × {d}", *race(ours, partial(peer.fit, X, y)), 2)


def pocket_rows(task: str, sizes: list[tuple[int, int]]) -> Iterator[Row]:
    for n, d in sizes:
        X, y = noisy_line(n, d)
        times = race(partial(pl.pocket, X, y, seed=0), partial(numpy_pocket, X, y, 1000, 0))
        yield Row(task, f"{n:,} × {d}", *times, 5)


def curve_times(X: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    weights = pl.pla(X, y, max_updates=500).history.weights
    signed = y[:, None] * np.column_stack([np.ones(len(X)), X])

    def ours() -> np.ndarray:
        return pl.pla(X, y, max_updates=500).history.errors

    def peer() -> list[int]:
        return [int(np.count_nonzero(signed @ w <= 0)) for w in weights]

    np.testing.assert_array_equal(ours(), peer())
    return race(ours, peer)


def homework_row() -> Row:
    X, y = noisy_line(500, 4)
    times = race(
        lambda: [pl.pocket(X, y, max_updates=100, seed=seed) for seed in range(2000)],
        lambda: [numpy_pocket(X, y, 100, seed) for seed in range(2000)],
    )
    return Row("2,000 pockets of 100 updates / NumPy", "500 × 4", *times, 10)


def rows() -> Iterator[Row]:
    for kind, sizes in ("", SIZES), (", drawn sizes", drawn_sizes()):
        yield from pla_rows(f"pla / Perceptron{kind}", sizes)
        yield from pocket_rows(f"pocket / NumPy{kind}", sizes)
    for n, d in SIZES:
        yield Row("error curve / NumPy", f"{n:,} × {d}", *curve_times(*noisy_line(n, d)), 3)
    yield homework_row()
