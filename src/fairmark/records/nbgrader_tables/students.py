"""Writes nbgrader's table of students, and notes who is there only because of their work."""

from collections.abc import Collection, Iterable
from dataclasses import asdict

from sqlalchemy import Connection, bindparam, select

from fairmark.model.errors import FairmarkError
from fairmark.model.grade import LONGEST_FIELD, Student
from fairmark.records import schema
from fairmark.records.database import delete_rows, execute_each, replace_rows


def save_students(connection: Connection, students: Iterable[Student]) -> None:
    given = {student.id: _fields(student) for student in students}
    table = schema.student
    known = {row.id: row._asdict() for row in connection.execute(select(table))}
    blank = dict.fromkeys(table.c.keys())
    new = [blank | fields for id_, fields in given.items() if id_ not in known]
    old = [known[id_] | given[id_] | {"row": id_} for id_ in given.keys() & known.keys()]
    execute_each(connection, table.insert(), new)
    execute_each(connection, table.update().filter_by(id=bindparam("row")), old)
    delete_rows(connection, schema.unlisted, [{"student": id_} for id_ in given])


def add_students(connection: Connection, ids: Collection[str]) -> None:
    table = schema.student
    known = set(connection.scalars(select(table.c.id).where(table.c.id.in_(ids))))
    new = set(ids) - known
    execute_each(connection, table.insert(), [{"id": id_} for id_ in new])
    # nbgrader may have removed a student, and left our row.
    replace_rows(connection, schema.unlisted, [{"student": id_} for id_ in new])


def _fields(student: Student) -> dict[str, str]:
    fields = {name: value for name, value in asdict(student).items() if value is not None}
    for name, value in fields.items():
        if len(value) > LONGEST_FIELD or "\0" in value:
            raise FairmarkError(
                f"The {name.replace('_', ' ')} {value[:40]!r} doesn't fit the gradebook, which "
                f"takes up to {LONGEST_FIELD} characters of text. Correct it."
            )
    return fields
