"""Read a class list, with every id and name kept as the text that was typed."""

import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import openpyxl

from pocketlib.tables import source
from pocketlib.tables.marks import rows_of

# The headings of each column, in lower case and without spaces or marks.
HEADINGS = {
    "id": "id studentid studentnumber studentno idnumber sisuserid matrikelnummer 学号 學號",
    "last_name": "lastname surname familyname nachname nom apellidos",
    "first_name": "firstname givenname forename vorname prénom nombre",
    "name": "name fullname studentname student 姓名",
}
LOGINS = "username userid login email emailaddress"  # serve as the id where there is no other
# An id names a folder, which nbgrader finds with a glob.
UNFIT = re.compile(r'[\0-\x1f<>:"/\\|?*\[\]]|^\.|\.$')
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class Student(NamedTuple):
    """A name that the list does not split is all in `last_name`."""

    id: str
    last_name: str
    first_name: str


def read_class_list(path: Path, id_column: str | None, notes: list[str]) -> list[Student]:
    """Return the students of a CSV file or workbook. `notes` gains what the teacher should know."""
    ids = [_key(id_column)] if id_column else f"{HEADINGS['id']} {LOGINS}".split()
    start, rows = _find_heading(_readings(path, notes), ids)
    keys = [_key(cell) for cell in rows[start]]
    column = _id_position(keys, ids, rows[start])
    last = _position(keys, f"{HEADINGS['last_name']} {HEADINGS['name']}".split())
    first = _position(keys, HEADINGS["first_name"].split())
    students: dict[str, Student] = {}
    for line, row in enumerate(rows[start + 1 :], start + 2):
        if not any(row) or row == rows[start] or row[0] == "Points Possible":  # Canvas adds that
            continue
        if any(row[len(keys) :]):
            raise ValueError(f"Row {line} has more cells than headings. Quote a name with a comma.")
        cells = dict(enumerate(row))
        student = Student(*(cells.get(j, "") for j in (column, last, first)))
        _check_id(student.id, line)
        if "\n" in student.last_name + student.first_name:
            raise ValueError(
                f"A name in row {line} runs over lines. Look for a stray quotation mark."
            )
        if students.setdefault(student.id.casefold(), student) != student:
            raise ValueError(f"Row {line} gives the id {student.id!r} to a second student.")
    if not students:
        raise ValueError("The class list has headings, but no students.")
    notes.append(
        f"Read {len(students)} students, with ids from the column {rows[start][column]!r}."
    )
    return list(students.values())


def _readings(path: Path, notes: list[str]) -> list[list[list[str]]]:
    """Return the rows of a workbook, or those of a text file under each usual separator."""
    data = source.read_bytes(path)
    if data.startswith(source.WORKBOOK):
        rows, shown = source.from_workbook(data, None, notes), _whole_numbers(data)
        return [[[_tidy(shown.get(str(cell), cell)) for cell in row] for row in rows]]
    guesses: list[str] = []
    text, encoding = source.decode(data, None, "utf-8", guesses)
    if guesses:
        notes.append(f"The list was read as {encoding}. If names look wrong, save it as CSV UTF-8.")
    readers = (rows_of(text.encode(), sep) for sep in ",;\t")
    return [[list(map(_tidy, row.cells)) for row in reader] for reader in readers]


def _whole_numbers(workbook: bytes) -> dict[str, str]:
    """Say how each whole number is shown, since 007 may be stored as 7 or 7.0 with a format."""
    book = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True, data_only=True)
    shown: dict[str, str] = {}
    for cell in (cell for sheet in book.worksheets for row in sheet.rows for cell in row):
        if isinstance(cell.value, int | float) and cell.value % 1 == 0:
            width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 1
            spelt = f"{int(cell.value):0{width}}"
            shown[str(cell.value)] = max(spelt, shown.get(str(cell.value), ""), key=len)
    return shown


def _find_heading(readings: list[list[list[str]]], ids: list[str]) -> tuple[int, list[list[str]]]:
    """Return the number of the first row that names an id column, and the rows that it is among."""
    found = [
        (k, rows)
        for rows in readings
        for k, row in enumerate(rows)
        if set(ids) & set(map(_key, row))
    ]
    if not found:
        raise ValueError(
            "The class list has no column of ids. Head one 'id', or name it with --id HEADING."
        )
    return min(found, key=lambda place: (place[0], -len(place[1][place[0]])))


def _id_position(keys: list[str], ids: list[str], headings: list[str]) -> int:
    rivals = [j for j, key in enumerate(keys) if key in ids and key not in LOGINS.split()]
    if len(rivals) > 1:
        names = " or ".join(repr(headings[j]) for j in rivals)
        raise ValueError(f"Which column holds the ids, {names}? Name it with --id HEADING.")
    return _position(keys, ids)


def _position(keys: list[str], wanted: list[str]) -> int:
    return next((keys.index(key) for key in wanted if key in keys), -1)


def _check_id(student: str, line: int) -> None:
    if not student:
        raise ValueError(f"Row {line} has no id. Fill it in, or name another column with --id.")
    if ROUNDED.fullmatch(student):
        raise ValueError(
            f"A spreadsheet rounded the id in row {line} to {student}. Export it anew."
        )
    if UNFIT.search(student):
        raise ValueError(f"The id in row {line}, {student!r}, cannot be the name of a folder.")


def _tidy(cell: object) -> str:
    text = unicodedata.normalize("NFC", str(cell)).strip().removeprefix("\ufeff")
    guarded = re.fullmatch(r'="(.*)"', text)  # as exports, ours included, keep the zeros of 007
    return guarded[1].replace('""', '"') if guarded else text


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()
