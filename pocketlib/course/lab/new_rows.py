"""Read new rows as the training rows were read, and give each a label or a reason."""

from collections import defaultdict
from typing import Any

import pandas as pd

from pocketlib.course.lab import kinds, recipe
from pocketlib.course.lab.table import refuse_gaps, settings_in
from pocketlib.tables.gaps import fault
from pocketlib.tables.spelling import is_number
from pocketlib.tables.table_file import TableFile
from pocketlib.tables.values import holds_numbers


def as_typed(file: TableFile) -> pd.DataFrame:
    """Return every cell of a table as text, by line number."""
    lines, positions = file.grid.column(file.names[0], as_text=False).index, file.grid.positions
    rows = {row.line: row.cells + [""] * file.layout.width for row in file.grid.rows()}
    cells = [[rows[line][j] for j in positions.values()] for line in lines]
    return pd.DataFrame(cells, lines, file.names, dtype=object)


class NewRows:
    """By line number, `X` has the rows that can be labelled, and `remarks` what befell any row."""

    def __init__(self, data: bytes, like: pd.DataFrame, choices: dict[str, Any]) -> None:
        self._like, self._habits = like, like.attrs.get("pocketlib", {})
        self._kinds = self._source_columns()
        wanted = like.reindex(columns=list(self._kinds))
        self.file = TableFile(data, settings_in(choices), wanted)
        self._names = self.file.features(None, set(), set())
        self.notes, self.typed = self.file.notes, as_typed(self.file)
        self.remarks: dict[int, list[str]] = defaultdict(list)
        columns = pd.DataFrame({name: self._read(name) for name in self._kinds})
        usable = columns.drop(self._unusable(columns.isna(), choices.get("missing", "fill")))
        if usable.empty:
            line, [reason, *_] = min(self.remarks.items())
            raise ValueError(f"No row can be used. On line {line}, {reason}.")
        self.X = pd.concat([self._features(usable[name]) for name in usable], axis=1)[list(like)]

    def labelled(self, model: Any) -> pd.DataFrame:
        """Return every row as typed and in order, with its label and any remarks."""
        target = self._habits.get("target", "label")
        labels = pd.Series(model.predict(self.X).tolist(), self.X.index, dtype=object)
        remarks = {line: "; ".join(said) for line, said in self.remarks.items()}
        table = self.typed.copy()
        for name, values in (f"predicted {target}", dict(labels)), ("remarks", remarks):
            while name in table:
                name += " (new)"
            table[name] = pd.Series([values.get(n, "") for n in table.index], table.index, object)
        return table.reset_index(drop=True)

    def _source_columns(self) -> dict[Any, str]:
        """Return the kind of each column of the file that the features are made from."""
        texts = self._habits.get("words", {})
        sources = {recipe.word_name(text, word): text for text in texts for word in texts[text]}
        found = {}
        for name, dtype in self._like.dtypes.items():
            if name in sources:
                found[sources[name]] = kinds.WORDS
            elif dtype.kind in "iuf":
                found[name] = self._habits.get("dates", {}).get(name, kinds.NUMBER)
            else:
                exact = name in self._habits.get("exact", ())
                found[name] = kinds.AS_TYPED if exact else kinds.CATEGORIES
        return found

    def _read(self, name: Any) -> pd.Series:
        kind = self._kinds[name]
        listed = kind in (kinds.CATEGORIES, kinds.AS_TYPED)
        known = self._like[name].dropna().unique().tolist() if listed else []
        unit = self._habits["units"].get(name, "") if self._habits else None
        return kinds.read_column(self.file, self._names[name], kind, self.notes, known, unit)[0]

    def _unusable(self, bad: pd.DataFrame, rule: str) -> list[int]:
        if rule == "refuse":
            refuse_gaps(bad, self.file, self._names)
        for name in bad:
            for line in bad.index[bad[name]]:
                # A number on another scale is not a gap: the median would hide the mistake.
                if rule == "drop" or is_number(self.typed.at[line, self._names[name]]):
                    self.remarks[line].append(f"no label, since {self._fault(name, line)}")
        for line in bad.index[bad.all(axis=1)].difference(list(self.remarks)):
            self.remarks[line].append("no label, since no feature has a value")
        return list(self.remarks)

    def _fault(self, name: Any, line: int) -> str:
        said = f"{name!r} {fault(self.typed.at[line, self._names[name]])}"
        dated = self._kinds[name] in kinds.DATES
        return f"{said.split(', which is')[0]}, not a date" if dated and " has " in said else said

    def _features(self, column: pd.Series) -> pd.Series | pd.DataFrame:
        name = column.name
        if self._kinds[name] == kinds.WORDS:
            return recipe.word_columns(column, self._habits["words"][name])
        training, typed = self._like[name], self.typed[self._names[name]]
        feature = recipe.conformed(column, training)
        for line, value in feature[column.isna()].items():
            used = f"{value:g}" if holds_numbers(feature) else repr(value)
            self.remarks[line].append(f"{self._fault(name, line)}, so {used} was used")
        if holds_numbers(training):
            low, high = float(training.min()), float(training.max())
            room = 0 if self._kinds[name] in kinds.DATES else high - low
            odd = ~feature.between(low - room, high + room)
            what = "outside the training rows' range"
        else:
            odd = column.notna() & ~column.isin(training.astype("category").cat.categories)
            what = f"which the model does not know, so {recipe.stand_in(training)!r} was used"
        for line in column.index[odd]:
            self.remarks[line].append(f"{name!r} is {typed[line][:40]!r}, {what}")
        return feature
