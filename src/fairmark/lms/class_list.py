"""Finds the header of a class list or gradebook, and the student on each row beneath it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from fairmark.lms.column_titles import Role, role_of
from fairmark.lms.compare_text import squashed, tidy
from fairmark.lms.sheets import Sheet, filled_rows, sheets_in
from fairmark.model.errors import FairmarkError
from fairmark.model.lms_ids import Kind, KnownId

# In the order in which one is chosen as a new student's id.
_KINDS: tuple[Kind, ...] = ("id", "login", "number", "email", "lms", "brightspace", "participant")
_MOST_ROWS_ABOVE = 50
_BLANK = re.compile(r"[-–—?]*|#?n/a|#(?:ref|value|name)[!?]", re.IGNORECASE)
_WRAPPED = re.compile(r'="(.*)"|\'([-=+@0].*)')  # so that a spreadsheet keeps it as text
_TOTAL = re.compile(r"(?:totals?|sum|summe|gesamt|average|mean|count):?", re.IGNORECASE)
_PARTICIPANT = re.compile(r"(?:partici|parteci|teilnehm|deelnem|deltag|участник)\D*(\d+)", re.I)
_NO_GROUP = re.compile(r"none|nan|null|na|no groups?|default group", re.IGNORECASE)
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class ListedPerson:
    row: int  # from 0
    cells: Sequence[str]
    keys: Sequence[KnownId]
    first_name: str = ""
    last_name: str = ""
    is_name_whole: bool = False  # in one cell, so that we had to divide it
    chosen: str = ""  # the id that the instructor says they have here
    group: str | None = None  # None if the list has no such column

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def value(self, kind: Kind) -> str:
        return next((key.value for key in self.keys if key.kind == kind), "")

    def __str__(self) -> str:
        return f"row {self.row + 1} ({self.name or next(filter(None, self.cells), '')})"


@dataclass(frozen=True)
class ClassList:
    sheet: Sheet
    header: Sequence[str]
    roles: Mapping[Role, int]
    people: Sequence[ListedPerson]
    maxima: Sequence[str]  # Canvas's row of points possible


def read_class_list(path: Path, encoding: str | None = None) -> ClassList:
    sheet, start = _find_header(sheets_in(path, encoding))
    rows = ((index, list(map(_text, row))) for index, row in filled_rows(sheet) if index >= start)
    (_, header), *below = rows
    body = [(i, _padded(i, row, header)) for i, row in below if row != header]
    maxima = next((row for _, row in body if "points possible" in map(str.lower, row)), [])
    body = [(index, row) for index, row in body if row is not maxima and not _is_posting(row)]
    roles = _roles(header, [row for _, row in body])
    people = (_person(index, row, roles) for index, row in body)
    return ClassList(sheet, header, roles, [p for p in people if not _is_test_student(p)], maxima)


def _find_header(sheets: Sequence[Sheet]) -> tuple[Sheet, int]:
    """Find the first row with the most known titles, which also settles the separator."""
    best, faults = (0, sheets[0] if sheets else None, 0), []
    for sheet in sheets:
        try:
            for index, row in islice(filled_rows(sheet), _MOST_ROWS_ABOVE):
                roles = {role_of(title) for title in row} - {None}
                if len(roles) > best[0] and roles & {*_KINDS, "student", "chosen"}:
                    best = len(roles), sheet, index
        except FairmarkError as fault:
            faults.append(fault)
    if best[0] and best[1]:
        return best[1], best[2]
    if faults:
        raise faults[0]
    raise FairmarkError(
        "No column's title says that it holds ids. Put a row of titles above the students, "
        "with one of: id, username, student id, email."
    )


def _text(cell: str) -> str:
    text = cell if cell.isascii() and cell.isalnum() else tidy(cell)
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[1] or wrapped[2] or "" if wrapped else text


def _padded(index: int, row: list[str], header: Sequence[str]) -> list[str]:
    if any(row[len(header) :]):
        raise FairmarkError(
            f"Row {index + 1} has more cells than there are titles, so its columns may have "
            'shifted. Put "quotes" around a name with a comma in it, or give each column a title.'
        )
    return row + [""] * (len(header) - len(row))


def _is_posting(row: Sequence[str]) -> bool:
    return all(not cell or cell.startswith(("Manual Posting", "Muted")) for cell in row)


def _roles(header: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[Role, int]:
    roles: dict[Role, int] = {}
    for column, title in enumerate(header):
        if role := role_of(title):
            roles.setdefault(role, column)
    if "id" in roles:
        column = roles.pop("id")
        roles[_kind_of_id(header, [row[column] for row in rows])] = column
    if "student" in roles:  # Canvas puts a name there, and our own export an id
        column = roles.pop("student")
        has_ids = bool(roles.keys() & {*_KINDS} - {"email"})
        spaced = sum(" " in row[column] for row in rows)
        roles.setdefault("name" if has_ids or 2 * spaced > len(rows) else "id", column)
    if "name" in roles and ("first" in roles) != ("last" in roles):  # Name and Vorname, or Nombre
        roles["last" if "first" in roles else "first"] = roles.pop("name")
    return roles


def _kind_of_id(header: Sequence[str], values: Sequence[str]) -> Kind:
    if "sisloginid" in map(squashed, header):
        return "lms"
    return "participant" if any(map(_PARTICIPANT.fullmatch, values)) else "id"


def _person(index: int, row: Sequence[str], roles: Mapping[Role, int]) -> ListedPerson:
    said = {role: row[at] for role, at in roles.items() if not _BLANK.fullmatch(row[at])}
    group = _group(said.pop("group", "")) if "group" in roles else None
    if _is_remark([said[role] for role in sorted(said, key=roles.__getitem__)]):
        return ListedPerson(index, row, ())
    values = ((kind, _key_value(kind, said.get(kind, ""))) for kind in _KINDS)
    keys = [KnownId(kind, value) for kind, value in values if value]
    first, last = said.get("first", ""), said.get("last", "")
    if is_whole := not (first or last):
        first, last = _split(said.get("name", ""))
    return ListedPerson(index, row, keys, first, last, is_whole, said.get("chosen", ""), group)


def _group(text: str) -> str:
    return "" if _NO_GROUP.fullmatch(text) else _key_value("id", text)


def _is_remark(texts: Sequence[str]) -> bool:
    """Return whether a row is a sentence or a total beneath the list."""
    if len(texts) == 1 and (" " in texts[0] or not squashed(texts[0])):
        return True
    return bool(texts and _TOTAL.fullmatch(texts[0])) and all(map(str.isdigit, texts[1:]))


def _key_value(kind: Kind, text: str) -> str:
    if kind == "email":
        return text if "@" in text else ""
    if kind == "participant":
        return re.sub(r"^\D*", "", text)
    # Brightspace marks ids with #, and pandas makes floats of a column that has a gap.
    return re.sub(r"^(\d+)\.0$", r"\1", text.removeprefix("#"))


def _split(name: str) -> tuple[str, str]:
    """Return the first and last name in `Doe, Jane` or `Jane Doe`."""
    before, comma, after = map(str.strip, name.partition(","))
    if comma and not _SUFFIX.fullmatch(after):
        return after, before
    first, _, last = before.rpartition(" ")
    return first, f"{last}, {after}" if comma else last


def is_anonymous(name: str) -> bool:
    """Return whether a name is the word that Moodle puts for one in anonymous marking."""
    return " " not in name.strip() and bool(_PARTICIPANT.fullmatch(f"{name}0"))


def _is_test_student(person: ListedPerson) -> bool:
    """Return whether a row is the account by which Canvas or Blackboard shows a student's view."""
    login = person.value("login")
    is_test = person.name == "Test Student" or re.fullmatch("[0-9a-f]{40}", login)
    is_canvas = person.value("lms") and not person.value("number")
    return bool(is_test and is_canvas) or login.endswith("_previewuser")
