"""How people spell numbers, gaps and words."""

import math
import re
import unicodedata
from collections.abc import Sequence

FAILED_FORMULAS = {"#n/a", "#value!", "#div/0!", "#ref!", "#name?", "#num!", "#null!", "#spill!"}
GAPS = {"", "?", "na", "n/a", "nan", "null", "<na>", *FAILED_FORMULAS}
UNITS = "$€£¥%"
_LOOK_ALIKES = str.maketrans("−－＋．，\u00a0\u202f’", "--+.,  '")
_NUMBER = (
    r"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{1} ']\d{{3}})+|\d+)(?:[{0}]\d*)?|[{0}]\d+)(?:[eE][+-]?\d+)?"
)
_PATTERNS = {".": re.compile(_NUMBER.format(".", ",")), ",": re.compile(_NUMBER.format(",", "."))}
_PLAIN = re.compile(r"-?\d+[.,]?\d*")  # nearly every number, and quick to match
_OWED = re.compile(r"\((.+)\)|(.+)-")  # how accountants write a negative number
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def number(cell: str, decimal: str) -> float:
    """Return the number in a cell, less any currency or per cent sign; NaN if there is none.

    >>> number("1.234,5 €", ","), number("1.234,5", ".")
    (1234.5, nan)
    """
    bare = _bare(cell)
    fits = _PATTERNS[decimal].fullmatch(bare)
    return float(bare.translate(_TO_PYTHON[decimal])) if fits else math.nan


def is_number(cell: str) -> bool:
    """Say whether a cell is a number with either decimal mark."""
    return bool(_PLAIN.fullmatch(cell)) or any(p.fullmatch(_bare(cell)) for p in _PATTERNS.values())


def is_gap(cell: str) -> bool:
    """Say whether a cell is empty, or is one of the usual ways to write "not known"."""
    return cell.lower() in GAPS


def is_word(cell: str) -> bool:
    """Say whether a cell holds something other than a number or a gap."""
    return not (is_gap(cell) or is_number(cell))


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Say whether at least half of the cells that hold something are numbers."""
    return sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))


def folded(word: object) -> str:
    """Return what is left of a word without its letter case and its spaces.

    >>> folded("No  Lenses") == folded("no lenses")
    True
    """
    plain = unicodedata.normalize("NFKC", str(word)).casefold()
    return "".join(plain.replace("\u200b", "").split())


def listed(items: Sequence[object], most: int = 5, joint: str = ", ") -> str:
    """List the first few items, and count the rest."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return joint.join(map(str, items[:most])) + rest


def _bare(cell: str) -> str:
    cell = cell.translate(_LOOK_ALIKES)
    if cell[:1] == "-" and cell[1:2] in UNITS:
        cell = "-" + cell[2:]
    if owed := _OWED.fullmatch(cell):
        cell = "-" + (owed[1] or owed[2]).strip(UNITS + " ")
    return cell.strip(UNITS + " ")
