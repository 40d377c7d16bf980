"""Find the weighted average of some rows that is nearest to the origin.

For signed rows that one point settles separability. If it is the origin, no line separates
the classes. If not, it points along the widest separator, and its length is the margin.
"""

import numpy as np
from scipy.linalg import lstsq
from scipy.optimize import nnls

from pocketlib._support.arrays import Floats
from pocketlib._support.progress import Progress
from pocketlib.perceptron.scoring import ROUNDING

BATCH = 200  # rows that join the search at a time, on top of one for each feature


def nearest_average(Z: Floats) -> Floats:
    """Return each row's share in the average nearest the origin: none negative, 1 in all."""
    equations = np.vstack([Z.T, np.ones(len(Z))])  # each column's average, then the total share
    wanted = np.append(np.zeros(Z.shape[1]), 1.0)  # 0 for every average, and 1 for the total
    shares, _ = nnls(equations, wanted, maxiter=30 * len(Z))  # non-negative least squares
    return shares / shares.sum()


def nearest_in_batches(Z: Floats) -> tuple[Floats, Floats]:
    """Return the shares of `nearest_average`, and the shortest w with Z·w ≥ 1 if there is one.

    Only a few rows have a share. So start from a sample, and bring in the rows that score worst
    until no others score below 1.
    """
    batch = BATCH + Z.shape[1]
    rows = np.linspace(0, len(Z) - 1, min(len(Z), batch)).astype(int)
    large_first = np.argsort(-np.abs(Z[rows]).max(axis=0))  # so rounding spares small columns
    with Progress("Separability", len(Z), "rows") as progress:
        while True:
            shares = np.zeros(len(Z))
            shares[rows] = nearest_average(Z[np.ix_(rows, large_first)])
            support = np.flatnonzero(shares)
            # w points along the average, but that is a sum in which most digits may cancel.
            w = _scoring_one(Z[support])
            scores = Z @ w
            scores[rows] = 1
            low = np.flatnonzero(scores < 1 - 1e-9)
            if len(low) == 0 or np.abs(shares[support] @ Z[support]).max() <= 4 * ROUNDING:
                return shares, w
            rows = np.union1d(rows, low[np.argsort(scores[low])[:batch]])
            progress.reach(len(rows))


def polished(Z: Floats, shares: Floats) -> Floats:
    """Mend the last digits of shares that should average to 0, which long rows blur."""
    support, mended = np.flatnonzero(shares), shares.copy()
    equations = np.vstack([Z[support].T, np.ones(len(support))])
    mended[support] -= _least_squares(equations, np.append(shares[support] @ Z[support], 0))
    mended = mended.clip(min=0)
    return mended / mended.sum() if mended.sum() > 0.5 else shares


def _scoring_one(support: Floats) -> Floats:
    """Return the shortest w that gives each of these rows a score of 1."""
    sizes = np.abs(support).max(axis=1).clip(min=1e-100)
    w = np.zeros(support.shape[1])
    for _ in range(3):  # each round mends the rounding of the one before
        w += _least_squares(support / sizes[:, None], (1 - support @ w) / sizes)
    return w


def _least_squares(matrix: Floats, wanted: Floats) -> Floats:
    # Pivoted QR, unlike the default SVD, keeps the digits of small columns beside large ones.
    return lstsq(matrix, wanted, cond=ROUNDING, lapack_driver="gelsy")[0]
