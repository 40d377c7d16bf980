"""Read dates as numbers of years, so that a line can use them."""

import re

import pandas as pd

_NUMERIC = re.compile(r"^(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b")
_SPELT_OUT = re.compile(
    r"\d{4}[./-]\d\d?[./-]\d\d?(?!\d)|(\w+,? )?(\d\d?[ -][a-z]{3,9}|[a-z]{3,9}\.? \d\d?),?[ -]\d\d",
    re.IGNORECASE,
)


def years(cells: pd.Series, day_first: bool) -> pd.Series:
    """Return each date as a year with a fraction, and NaN for whatever is not a date.

    >>> years(pd.Series(["2020-07-02", "02/07/2020", "2 Jul 2020", "7"]), True).round(1).tolist()
    [2020.5, 2020.5, 2020.5, nan]
    """
    plain = cells.dropna().astype(object).map(lambda cell: _unambiguous(cell.strip(), day_first))
    dates = pd.to_datetime(plain, format="mixed", errors="coerce", utc=True)
    days = dates.dt.day_of_year - 1 + dates.dt.hour / 24 + dates.dt.minute / (24 * 60)
    return (dates.dt.year + days / (365 + dates.dt.is_leap_year)).reindex(cells.index)


def day_comes_first(cells: pd.Series) -> bool | None:
    """Say how to read 01/02/2024, or return None if the column does not show it."""
    found = [match for cell in cells.dropna().unique() if (match := _NUMERIC.match(cell.strip()))]
    days_first = any(int(match[1]) > 12 or match[2] == "." for match in found)
    months_first = any(int(match[3]) > 12 for match in found)
    return None if found and days_first == months_first else not months_first


def _unambiguous(cell: str, day_first: bool) -> str | None:
    """Put the year first. Left to itself, pandas would swap day and month from row to row."""
    if not (match := _NUMERIC.match(cell)):
        return cell if _SPELT_OUT.match(cell) else None
    day, month = (match[1], match[3]) if day_first else (match[3], match[1])
    year = int(match[4]) if len(match[4]) == 4 else 1950 + (int(match[4]) - 50) % 100
    return f"{year}-{month:0>2}-{day:0>2}{cell[match.end() :]}" if int(month) <= 12 else None
