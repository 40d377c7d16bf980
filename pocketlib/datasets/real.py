"""Real data sets, as pandas features and labels. None needs the network."""

from collections.abc import Sequence
from importlib.resources import files
from typing import TypeAlias

import numpy as np
import pandas as pd

from pocketlib._support.option_checks import one_of, whole_number

Table: TypeAlias = tuple[pd.DataFrame, pd.Series]
DATA = files("pocketlib.datasets") / "data"
MEASUREMENTS = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")


def spambase() -> Table:
    """Return 4,601 e-mails, as 57 word, character and capital-letter statistics."""
    return _split(_read_shipped("spambase"))


def sonar() -> Table:
    """Return 208 sonar echoes in 60 frequency bands, from metal cylinders (M) and rocks (R)."""
    return _split(_read_shipped("sonar"))


def penguins(
    species: Sequence[str] = ("Adelie", "Chinstrap", "Gentoo"),
    features: Sequence[str] = MEASUREMENTS,
) -> Table:
    """Return the Palmer penguins of these `species` that have all these `features` recorded.

    Of the 344 birds, 2 were not measured and 11 have no `sex`. The other features are `island`
    and `year`.

    >>> X, y = penguins(["Adelie", "Gentoo"], ["bill_length_mm", "bill_depth_mm"])
    >>> X.shape, y.name
    ((274, 2), 'species')
    """
    table = _read_shipped("penguins")
    species = _chosen("species", species, sorted(set(table["species"])))
    features = _chosen("features", features, list(table.columns[:-1]))
    return _split(table.loc[table["species"].isin(species), [*features, "species"]].dropna())


def weather() -> Table:
    """Return Quinlan's 14 days of weather, all in categories, labelled by whether to play."""
    return _split(_read_shipped("weather"))


def iris() -> Table:
    """Return 150 irises of three species, with four measurements each."""
    return _from_scikit_learn("iris", "species")


def digits() -> Table:
    """Return 1,797 handwritten digits, as 8 × 8 pixels from 0 (blank) to 16."""
    return _from_scikit_learn("digits", "digit")


def breast_cancer() -> Table:
    """Return 569 tumours, benign or malignant, with 30 measurements of their cell nuclei."""
    return _from_scikit_learn("breast_cancer", "diagnosis")


def languages(words: int = 4) -> tuple[pd.Series, pd.Series]:
    """Return snippets of the Universal Declaration of Human Rights, and their languages.

    Each of 18 translations is cut into snippets of so many `words`, in lower case and without
    punctuation. They are listed by how far through their text they come, so the first rows and
    the last are different passages, and both hold every language. Count their letter groups with
    scikit-learn's `CountVectorizer(analyzer="char", ngram_range=(1, 3))`.

    >>> texts, y = languages()
    >>> y.nunique(), texts[y == "English"].iloc[0]
    (18, 'whereas recognition of the')
    """
    words, snippets = whole_number("words", words, least=1), []
    for language, text in _read_shipped("languages").itertuples(index=False):
        tokens = text.split()
        starts = np.arange(0, len(tokens) - words + 1, words)
        if len(starts) == 0:
            raise ValueError(f"words is {words}, but the {language} text has {len(tokens):,}.")
        snippets += [(i / len(tokens), language, " ".join(tokens[i : i + words])) for i in starts]
    table = pd.DataFrame(sorted(snippets), columns=["place", "language", "text"])
    return table["text"], table["language"]


def credit(name: str) -> str:
    """Return who made the data set of this `name`, its licence, and what was changed.

    >>> credit("weather")[:14]
    'Quinlan (1986)'
    """
    sections = (DATA / "CREDITS.md").read_text(encoding="utf-8").split("\n## ")[1:]
    credits = dict(section.split("\n", 1) for section in sections)
    return credits[one_of("name", name, credits)].strip()


def _read_shipped(name: str) -> pd.DataFrame:
    """Read one of the tables that come with the package."""
    with (DATA / f"{name}.csv.gz").open("rb") as file:
        return pd.read_csv(file, compression="gzip")


def _split(table: pd.DataFrame) -> Table:
    table = table.reset_index(drop=True)
    X = table.iloc[:, :-1]
    words = X.select_dtypes(exclude="number").columns
    return X.astype(dict.fromkeys(words, "category")), table.iloc[:, -1]


def _chosen(name: str, values: Sequence[str], choices: list[str]) -> list[str]:
    listed = [values] if isinstance(values, str) else values
    return [one_of(f"Each of {name}", value, choices) for value in listed]


def _from_scikit_learn(name: str, target: str) -> Table:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    return bunch.data, pd.Series(bunch.target_names[bunch.target], name=target)
