"""Stores the ids by which other systems know each student."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from sqlalchemy import Connection, select

from fairmark.model.lms_ids import KnownId, Sender, WorksheetRow
from fairmark.records import schema
from fairmark.records.database import replace_rows


def read_keys(connection: Connection) -> dict[KnownId, str]:
    """Return each id's student, unless nbgrader has removed them from the course."""
    query = select(schema.key).where(schema.key.c.student == schema.student.c.id)
    return {KnownId(row.kind, row.value): row.student for row in connection.execute(query)}


def write_keys(connection: Connection, students: Mapping[KnownId, str]) -> None:
    rows = [{**asdict(key), "student": student} for key, student in students.items()]
    replace_rows(connection, schema.key, rows)


def read_senders(connection: Connection) -> list[Sender]:
    query = select(schema.sender).where(schema.sender.c.student == schema.student.c.id)
    return [Sender(*row) for row in connection.execute(query)]


def write_senders(connection: Connection, senders: Sequence[Sender]) -> None:
    replace_rows(connection, schema.sender, list(map(asdict, senders)))


def read_worksheet_rows(connection: Connection) -> dict[str, WorksheetRow]:
    """Return Moodle's worksheet rows by participant number, which no two assignments share."""
    rows = connection.execute(select(schema.worksheet_row))
    return {row.participant: WorksheetRow(*row) for row in rows}


def write_worksheet_rows(connection: Connection, rows: Iterable[WorksheetRow]) -> None:
    replace_rows(connection, schema.worksheet_row, list(map(asdict, rows)))
