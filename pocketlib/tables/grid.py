"""Read all the rows with pandas, keeping each row's line number."""

import io
import re
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pocketlib.tables.layout import Layout
from pocketlib.tables.marks import SPACES, Row, columns_of, rows_of
from pocketlib.tables.source import require_cells
from pocketlib.tables.spelling import UNITS, folded, listed, mostly_numbers
from pocketlib.tables.values import holds_numbers

_CODE = re.compile(rf"0\d+$|.*[{UNITS}]")  # pandas would drop the 0, or stop at the sign
_SUMMARY = re.compile(
    r"(grand|sub)?total[es]?|totaal|sum(m?[ae])?|somme|gesamt|итого|[合总總][计計]"
    r"|mean|average|avg|median|mittelwert|moyenne|promedio|среднее|平均值?"
)


class Grid:
    """The cells of a table, by position. Rows and unnamed columns that are empty are gone."""

    def __init__(self, text: bytes, layout: Layout, known: set[str], notes: list[str]) -> None:
        self._text, self._layout, self._skip = text, layout, layout.body[0].line - 1
        self.rows = partial(rows_of, text, layout.sep, self._skip)
        self._start = sum(map(len, islice(io.BytesIO(text), self._skip)))
        n_lines = text.count(b"\n", self._start) + (not text.endswith(b"\n"))
        require_cells(n_lines, layout.width)
        self._cells = self._read_all()
        self._cells.index = self._line_numbers(n_lines, notes)
        empty: Any = np.column_stack([_empty(self._cells[j]) for j in self._cells])
        self._kept = ~empty.all(axis=1)
        self.positions = self._named(empty.all(axis=0), notes)
        self.empty = [name for name, j in self.positions.items() if empty[:, j].all()]
        if layout.sep == SPACES and empty[self._kept, -1].any():
            # Nothing marks an empty cell here, so the values after it have all moved left.
            k = int(np.argmax(self._kept & empty[:, -1]))
            raise self._ragged(self._cells.index[k], int((~empty[k]).sum()))
        if others := self._not_examples(known):
            lines = [f"line {self._cells.index[k]} ({why})" for k, why in others.items()]
            notes.append(f"Left out, as not an example: {listed(lines)}.")
            self._kept[list(others)] = False

    def column(self, name: str, as_text: bool = True) -> pd.Series:
        """Return a column by line number: as typed, or unless `as_text`, as numbers if all are."""
        column = self._cells[j := self.positions[name]]
        if as_text and holds_numbers(column):
            column = self._read(usecols=[j], dtype=object)[j].set_axis(column.index)
        return column[self._kept].rename(name)

    def _named(self, unfilled: Any, notes: list[str]) -> dict[str, int]:
        """Return each column's position by its name. One without a name is x1, x2, ..."""
        typed, positions = self._layout.names, {}
        present = [j for j, name in enumerate(typed) if name or not unfilled[j]]
        for count, j in enumerate(present, 1):
            name = " ".join(typed[j].splitlines()) or f"x{count}"
            if name in positions or (not typed[j] and name in typed):
                notes.append(f"Two columns are named {name!r}. The later is '{name} ({count})'.")
                name = f"{name} ({count})"
            positions[name] = j
        return positions

    def _not_examples(self, known: set[str]) -> dict[int, str]:
        """Find repeated headers, and totals at the foot. A `known` category is not a total."""
        named = {j: name for j, name in enumerate(self._layout.names) if name}
        again, found = np.arange(len(self._cells) * bool(named)), {}
        for j, name in named.items():
            cells = [] if holds_numbers(self._cells[j]) else self._cells[j].to_numpy()[again]
            again = again[[k for k, cell in enumerate(cells) if str(cell).strip("\ufeff ") == name]]
        for _, column in self._cells.select_dtypes(object).items():
            for k in np.flatnonzero(self._kept)[2:][-3:]:
                word = folded(cell := column.iloc[k]).strip(":")
                if _SUMMARY.fullmatch(word) and word not in known and (column == cell).sum() == 1:
                    found[k] = repr(cell)
        return dict.fromkeys(again.tolist(), "the header again") | found

    def _read_all(self) -> pd.DataFrame:
        body, width = self._layout.body, self._layout.width
        sampled = enumerate(columns_of(body)[:width])
        types = {j: object for j, c in sampled if not mostly_numbers(c) or any(map(_CODE.match, c))}
        self._refuse_long(body)
        if (longest := max(len(row.cells) for row in body)) < width:
            raise self._ragged(body[0].line, len(body[0].cells))
        try:
            cells = self._read(dtype=types) if longest == width else None
        except pd.errors.ParserError:
            cells = None
        if cells is None:  # some rows are too long, which is harmless if the extra cells are empty
            self._refuse_long(self.rows())
            cells = self._read(dtype=types, usecols=range(width))
        if odd := [j for j in cells if j not in types and not holds_numbers(cells[j])]:
            cells[odd] = self._read(usecols=odd, dtype=object)
        return cells

    def _read(self, **options: Any) -> pd.DataFrame:
        file, layout = io.BytesIO(self._text), self._layout
        file.seek(self._start)
        try:
            return pd.read_csv(
                file,
                sep=r"\s+" if layout.sep == SPACES else layout.sep,
                decimal=layout.decimal,
                names=range(layout.width),
                index_col=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[""],
                low_memory=False,  # or a column's type could change from one chunk to the next
                **options,
            )
        except pd.errors.ParserError as error:
            if "EOF inside string" not in str(error):
                raise
            line = max(row.line for row in self.rows())
            raise ValueError(f"Line {line} opens a quotation mark that is never closed.") from None

    def _refuse_long(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if any(row.cells[self._layout.width :]):
                raise self._ragged(row.line, len(row.cells))

    def _ragged(self, line: int, count: int) -> ValueError:
        layout = self._layout
        model = f"the header on line {layout.header.line} has" if layout.header else "most have"
        return ValueError(
            f"Line {line} has {count} value{'s' * int(count != 1)}, but {model} {layout.width}. "
            f"Values were split at {'spaces' if layout.sep == SPACES else repr(layout.sep)}: put "
            "quotation marks round any value that contains one, and NA for one that is missing. "
            "Or pass another separator as sep=, or the number of title lines as skip=."
        )

    def _line_numbers(self, n_lines: int, notes: list[str]) -> pd.Index:
        if len(self._cells) == n_lines:
            return pd.RangeIndex(self._skip + 1, self._skip + 1 + n_lines)
        lines = np.array([*(row.line for row in self.rows()), self._skip + n_lines + 1])
        spans = [f"{lines[k]}-{lines[k + 1] - 1}" for k in np.flatnonzero(np.diff(lines) > 1)]
        notes.append(
            f"Quotation marks join several lines into one row: lines {listed(spans)}. If they "
            "should be separate rows, remove the stray mark."
        )
        return pd.Index(lines[:-1])


def _empty(column: pd.Series) -> pd.Series:
    return column.isna() if holds_numbers(column) else column.fillna("").str.strip() == ""
