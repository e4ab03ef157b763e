"""Reads what Moodle's grading worksheet says of each submission."""

import re

from fairmark.lms.class_list import ClassList
from fairmark.model.lms_ids import WorksheetRow

_DRAFT = re.compile(
    "draft|entwurf|brouillon|borrador|rascunho|bozza|concept|utkast|kladde|wersja robocza|черновик",
    re.IGNORECASE,
)
_EXTENSION = re.compile("extension|verlänger|prolongation|prórroga|proroga", re.IGNORECASE)


def is_worksheet(table: ClassList) -> bool:
    """Return whether a table is Moodle's worksheet, which is for one unnamed assignment."""
    return {"participant", "maximum"} <= table.roles.keys()


def worksheet_rows(table: ClassList) -> dict[str, WorksheetRow]:
    """Return the rows by participant number. A plain list with those numbers gives only names."""
    rows = {}
    for person in table.people:
        said = {role: person.cells[column] for role, column in table.roles.items()}
        status, modified = said.get("status", ""), said.get("modified", "").strip("-")
        if (number := person.value("participant")) and (person.name or status or modified):
            rows[number] = WorksheetRow(number, person.name, status, modified)
    return rows


def is_draft(status: str) -> bool:
    return bool(_DRAFT.match(status))


def has_extension(status: str) -> bool:
    return bool(_EXTENSION.search(status))
