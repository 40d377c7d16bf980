"""Split lines into cells, and find which marks separate the cells and the decimals."""

import csv
import io
import math
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from pocketlib.tables.spelling import is_number, is_word, mostly_numbers, number

SEPARATORS = ("\t", ";", "|", ",")
SPACES = " "  # stands for any run of spaces and tabs
SAMPLE_ROWS, SAMPLE_CELLS = 200, 5000
ENOUGH_VOTES = 25  # for a decimal mark, from one column


class Row(NamedTuple):
    """The cells that start on one line of the file. Lines count from 1, as in an editor."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Split(NamedTuple):
    """What a separator makes of the rows that have its commonest number of cells."""

    sep: str
    share: float
    digits: int
    words: list[str]
    rows: int


def rows_of(text: bytes, sep: str, skip: int = 0) -> Iterator[Row]:
    """Yield every row after the first `skip` lines, empty ones too."""
    lines: Iterator[str] = islice(io.TextIOWrapper(io.BytesIO(text), "utf-8"), skip, None)
    if sep == SPACES:
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=sep, skipinitialspace=True), skip + 1
    try:
        for cells in reader:
            yield Row(line, [cell.strip() for cell in cells])
            line = skip + reader.line_num + 1
    except csv.Error:
        raise ValueError(f"Line {line} has an enormous cell. Is a quotation mark open?") from None


def columns_of(rows: list[Row]) -> list[tuple[str, ...]]:
    """Return the cells column by column."""
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def sample(text: bytes, sep: str, skip: int) -> list[Row]:
    """Return the first rows that are not empty: enough to judge the layout by."""
    rows: list[Row] = []
    for row in rows_of(text, sep, skip):
        if any(row.cells):
            rows.append(row)
            if len(rows) >= max(30, min(SAMPLE_ROWS, SAMPLE_CELLS / len(row.cells))):
                break
    return rows


def find_separator(text: bytes, skip: int) -> str:
    """Return the separator that gives rows of equal length, and leaves the most numbers whole."""
    *marks, spaces = (_split(text, sep, skip) for sep in (*SEPARATORS, SPACES))
    best = max(marks, key=lambda split: (split.share > 1 / 3, split.digits, split.share))
    if best.share <= 1 / 3:
        return SPACES if spaces.share > 1 / 3 else best.sep
    lists = ("." in cell and all(map(is_number, cell.split())) for cell in best.words)
    if best.sep == "\t" and 2 * sum(lists) >= best.rows:
        return SPACES  # spaces between the features, and a tab before the label
    # Spaces also occur inside words, so they win only by making a plainly better table.
    fewer_words = len(best.words) * spaces.rows - len(spaces.words) * best.rows
    no_worse = fewer_words >= 0 and spaces.share >= best.share
    better = no_worse and (fewer_words > 0 or spaces.share > best.share)
    return SPACES if better and not any(best.sep in word for word in spaces.words) else best.sep


def _split(text: bytes, sep: str, skip: int) -> Split:
    try:
        rows = sample(text, sep, skip)
    except ValueError:
        rows = []
    widths = Counter(len(row.cells) for row in reversed(rows) if len(row.cells) > 1)
    if not widths:
        return Split(sep, 0, 0, [], 0)
    width, count = widths.most_common(1)[0]
    cells = [cell for row in rows if len(row.cells) == width for cell in row.cells]
    digits = sum(len(cell) for cell in cells if is_number(cell))
    return Split(sep, count / len(rows), digits, list(filter(is_word, cells)), count)


def find_decimal(body: list[Row], sep: str, left_out: Collection[int], earlier: str | None) -> str:
    """Return the mark with which more of the numbers make sense, or refuse to guess.

    The columns that are `left_out` have no say. Where no number tells, the `earlier` mark holds.
    It is "" if the earlier file was saved in another way, so that its mark only raises a doubt.
    """
    columns = {j: c for j, c in enumerate(columns_of(body)) if j not in left_out}
    votes = {j: _votes(cells) for j, cells in columns.items() if mostly_numbers(cells)}
    total = sum(votes.values(), Counter())
    mark, other = (",", ".") if total[","] > total["."] else (".", ",")
    if earlier and all(sign == earlier for sign in total):
        return earlier
    usual = {";": ",", ",": "."}.get(sep, mark)  # semicolons go with decimal commas
    for j, own in votes.items():
        # 1.234 and 1,234 fit either mark. The doubted signs need evidence to be trusted.
        hundreds = any(len(cell) == 3 and cell.isdigit() for cell in columns[j])
        doubted = ",." if not total and (sep not in ", " or hundreds or earlier == "") else other
        cells = zip(body, columns[j], strict=True)
        unsure = [(row.line, cell) for row, cell in cells if _fits_both(cell, doubted)]
        # A column's own evidence must outweigh them. Other columns' counts only if it is usual.
        elsewhere = total[mark] > 0 and mark == usual
        if unsure and not (own[mark] >= min(len(unsure), ENOUGH_VOTES) if own[mark] else elsewhere):
            line, cell = unsure[0]
            raise ValueError(
                f"Line {line}, column {j + 1} has {cell!r}, which could be two numbers. Pass "
                f'decimal="." if it is {number(cell, "."):g}, or decimal="," if it is '
                f"{number(cell, ','):g}."
            )
    return mark


def _votes(cells: tuple[str, ...]) -> Counter[str]:
    """Count the cells that are numbers with only one of the marks."""
    fits = ([mark for mark in ".," if not math.isnan(number(cell, mark))] for cell in cells)
    return Counter(islice((marks[0] for marks in fits if len(marks) == 1), ENOUGH_VOTES))


def _fits_both(cell: str, signs: str) -> bool:
    has_sign = any(sign in cell for sign in signs)
    return has_sign and abs(number(cell, ".") - number(cell, ",")) > 0  # false if either is NaN
