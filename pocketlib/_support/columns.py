"""Remember a training table's columns, so that later tables are read in the same way."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np

from pocketlib._support.arrays import Data
from pocketlib._support.frames import as_table, is_table

MAX_INDICATOR_CELLS = 50_000_000
MANY_VALUES = 1000  # a column with more is probably an id, and is refused sooner


@dataclass(frozen=True)
class Columns:
    """The names of the training columns (None for an array) and the values of each category."""

    names: tuple[Hashable, ...] | None = None
    categories: dict[int, tuple[Any, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, X: Data) -> "Columns":
        """Note the names and the `category` columns of `X`."""
        X = as_table(X)
        if not is_table(X):
            return cls()
        kinds = enumerate(X.dtypes.tolist())
        categories = {j: tuple(kind.categories) for j, kind in kinds if kind.name == "category"}
        return cls(tuple(X.columns.tolist()), categories)

    def feature_names(self, width: int) -> list[str]:
        """Name each of the `width` columns that `encode` returns."""
        if self.names is None:
            return [f"x{j + 1}" for j in range(width)]
        features: list[str] = []
        for j, name in enumerate(self.names):
            values = self.categories.get(j)
            features += [str(name)] if values is None else [f"{name} = {v}" for v in values]
        return features

    def from_categories(self, width: int) -> Data:
        """Say, for each column that `encode` makes from `width`, whether it is a category's."""
        marks = np.zeros(width + sum(len(values) - 1 for values in self.categories.values()), bool)
        for span in self.category_spans():
            marks[span] = True
        return marks

    def category_spans(self) -> list[slice]:
        """Say where `encode` puts the 0/1 columns of each category."""
        widths = [len(self.categories.get(j, [j])) for j in range(len(self.names or ()))]
        ends = list(accumulate(widths))
        return [slice(ends[j] - widths[j], ends[j]) for j in self.categories]

    def match(self, X: Data) -> Data:
        """Pick a table's columns by name, in the training order. Arrays pass through."""
        X = as_table(X)
        if self.names is None or not is_table(X) or tuple(X.columns.tolist()) == self.names:
            return X
        missing = [name for name in self.names if name not in X.columns]
        if missing:
            raise ValueError(
                f"X lacks the training columns {missing}; it has {X.columns.tolist()}. "
                "Columns are matched by name, so add or rename them."
            )
        matched = X.loc[:, list(self.names)]
        if matched.shape[1] != len(self.names):
            raise ValueError("Two columns share a name, so they cannot be matched. Rename one.")
        return matched

    def encode(self, X: Data) -> Data:
        """Match the columns, and turn each category into one 0/1 column for each of its values."""
        X = self.match(X)
        if not self.categories:
            return X
        if not is_table(X):
            raise ValueError(
                "The training data had category columns, so pass a DataFrame with the columns "
                f"{list(self.names or ())}."
            )
        import pandas as pd

        self._require_room(X)
        parts = [
            self._indicators(X.iloc[:, j], self.categories[j])
            if j in self.categories
            else X.iloc[:, [j]]
            for j in range(X.shape[1])
        ]
        return pd.concat(parts, axis=1).set_axis(self.feature_names(0), axis=1)

    def _require_room(self, X: Data) -> None:
        widths = {j: len(values) for j, values in self.categories.items()}
        widest, total = max(widths.values()), sum(widths.values())
        if len(X) * total > MAX_INDICATOR_CELLS // (5 if widest > MANY_VALUES else 1):
            wide = [
                f"{X.columns[j]!r} has {width:,} different values"
                for j, width in widths.items()
                if width >= widest / 10
            ]
            raise ValueError(
                f"Column {', '.join(wide[:20])}{', and so on' * (len(wide) > 20)}: too many to "
                f"give each value a column of {len(X):,} rows. Drop any that is an id (with "
                "ignore=, in load_table), merge rare values, or use TreeClassifier."
            )

    @staticmethod
    def _indicators(column: Data, values: tuple[Any, ...]) -> Data:
        import pandas as pd

        codes = pd.Index(values, tupleize_cols=False).get_indexer(column)
        if (codes < 0).any():
            row = int(np.argmax(codes < 0))
            raise ValueError(
                f"X has {column.tolist()[row]!r} at row {row}, column {column.name!r}, but the "
                f"training values of that column are {list(values[:10])}"
                f"{' and more' * (len(values) > 10)}. Correct it or drop that row."
            )
        return pd.DataFrame(codes[:, None] == np.arange(len(values)), column.index, dtype=np.uint8)
