import numpy as np
import pandas as pd
import pytest

from pocketlib.course.lab import results


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results.results_of.cache_clear()


@pytest.fixture
def voyage():
    """Return 891 passengers, and 418 more without labels. A fifth of the labels defy the rule."""
    rng, n = np.random.default_rng(0), 891 + 418
    sex, deck = rng.choice(["female", "male"], n), rng.integers(1, 4, n)
    numbers = rng.integers(1000, 400_000, n)
    table = pd.DataFrame(
        {
            "PassengerId": np.arange(1, n + 1),
            "Survived": ((sex == "female") ^ (rng.random(n) < 0.2)).astype(int),
            "Pclass": deck,
            "Name": [f"Müller{k}, Mx. Kim" for k in rng.permutation(n)],
            "Sex": sex,
            "Age": np.where(rng.random(n) < 0.2, np.nan, rng.integers(1, 70, n)),
            "Ticket": [f"PC {k}" if k % 4 == 0 else str(k) for k in numbers],
            "Fare": (rng.random(n) * 90 / deck).round(2),
            "Cabin": [f"C{k % 150}" if k % 100 < 23 else "" for k in numbers],
            "Booked": pd.Timestamp("1912-01-01") + pd.to_timedelta(rng.integers(0, 90, n), "D"),
            "Embarked": rng.choice(["S", "C", "Q"], n),
        }
    )
    return table[:891], table[891:].drop(columns="Survived").reset_index(drop=True)
