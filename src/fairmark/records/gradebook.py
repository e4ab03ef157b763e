"""The gradebook: nbgrader's database, with our own tables beside nbgrader's."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Self

import msgspec
from sqlalchemy import Connection, Table, select

from fairmark.model.assignment import Assignment
from fairmark.model.attempt import Extension, Outline, StudentRecord, Update
from fairmark.model.course import Course
from fairmark.model.grade import Mark, Student, StudentGroup
from fairmark.model.marking import Regrade
from fairmark.model.wording import natural_order
from fairmark.records import database, groups, schema, student_records
from fairmark.records.nbgrader_tables import rows, submissions
from fairmark.records.nbgrader_tables.assignments import register
from fairmark.records.nbgrader_tables.manual_marks import write_marks
from fairmark.records.nbgrader_tables.students import add_students, save_students
from fairmark.records.regrades import Requests

PAGE = 250  # students held in memory at once


class Gradebook:
    """A course's database. Each method is one transaction.

    Opening it creates or migrates it, unless it is opened `read_only`.
    """

    def __init__(self, course: Course, *, read_only: bool = False) -> None:
        self._course_id = course.id or "default_course"
        self._read_only = read_only
        connect = database.open_for_reading if read_only else database.open_for_writing
        self.engine = connect(course.db_url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        return database.transaction(self.engine)

    def writing(self) -> AbstractContextManager[Connection]:
        if self._read_only:
            raise RuntimeError("This gradebook was opened only for reading.")
        return database.transaction(self.engine, writes=True)

    def students(self) -> list[Student]:
        with self.reading() as connection:
            found = [Student(*row) for row in connection.execute(select(schema.student))]
        return sorted(found, key=lambda student: natural_order(student.id))

    def enrolled(self) -> list[Student]:
        """Return the students who have not been withdrawn."""
        withdrawn = self.withdrawn()
        return [student for student in self.students() if student.id not in withdrawn]

    def withdrawn(self) -> set[str]:
        with self.reading() as connection:
            return set(connection.scalars(select(schema.withdrawn)))

    def set_withdrawn(self, student: str, is_withdrawn: bool) -> None:
        self._set_row(schema.withdrawn, is_withdrawn, student=student)

    def excused(self, assignment: str) -> set[str]:
        query = select(schema.excused.c.student).filter_by(assignment=assignment)
        with self.reading() as connection:
            return set(connection.scalars(query))

    def set_excused(self, assignment: str, student: str, is_excused: bool) -> None:
        self._set_row(schema.excused, is_excused, assignment=assignment, student=student)

    def _set_row(self, table: Table, is_there: bool, **row: str) -> None:
        with self.writing() as connection:
            connection.execute(table.delete().filter_by(**row))
            if is_there:
                connection.execute(table.insert().values(**row))

    def groups(self, assignment: str, only: str | None = None) -> dict[str, StudentGroup]:
        with self.reading() as connection:
            return groups.read_groups(connection, assignment, only)

    def fix_groups(self, assignment: str, students: Collection[str]) -> None:
        """Fix the members of these students' groups, so that a later roster moves no grade.

        A member who already has attempts holds the group's work, as they may have marks too.
        """
        only = next(iter(students)) if len(students) == 1 else None
        attempt = schema.attempt.c
        with self.writing() as connection:
            found = groups.read_groups(connection, assignment, only)
            loose = {group for s in students if (group := found.get(s)) and not group.holder}
            query = select(attempt.student).filter_by(assignment=assignment)
            recorded = set(connection.scalars(query)) if loose else set()
            fixed = (replace(g, holder=max(g.members, key=recorded.__contains__)) for g in loose)
            groups.write_fixed(connection, assignment, fixed)

    def extensions(self, assignment: str) -> dict[str, Extension]:
        """Return the extensions that `fairmark extend` gave, by student."""
        with self.reading() as connection:
            found = connection.execute(select(schema.extension).filter_by(assignment=assignment))
            return {row.student: Extension(row.length, row.until) for row in found}

    def nbgrader_extensions(self, assignment: str, only: str | None) -> dict[str, timedelta]:
        """Return the extensions that nbgrader gave: everyone's, or `only` one student's."""
        table = schema.submitted_assignment
        query = select(table).where(table.c.extension.is_not(None))
        query = query.filter_by(student_id=only) if only else query
        query = query.join(schema.assignment).filter_by(name=assignment)
        with self.reading() as connection:
            return {row.student_id: row.extension for row in connection.execute(query)}

    def set_extension(self, assignment: str, student: str, extension: Extension) -> None:
        row = {"assignment": assignment, "student": student}
        values = {"length": extension.by, "until": extension.until}
        with self.writing() as connection:
            database.replace_rows(connection, schema.extension, [row | values])

    def save_students(self, students: Iterable[Student]) -> None:
        """Add or update students. A field that is None keeps what the gradebook has."""
        with self.writing() as connection:
            save_students(connection, students)

    def roster(self) -> set[str]:
        """Return the students whom a person entered, and not those known only by their work."""
        with self.reading() as connection:
            unlisted = set(connection.scalars(select(schema.unlisted)))
        return {s.id for s in self.students() if s.id not in unlisted or s != Student(s.id)}

    def register(self, assignment: Assignment, due: datetime | None = None) -> None:
        """Make the tables match an assignment's source. Without `due`, the deadline stays."""
        with self.writing() as connection:
            _add_editions(connection, assignment)
            register(connection, self._course_id, assignment, due)

    def add_editions(self, assignment: Assignment) -> None:
        with self.writing() as connection:
            _add_editions(connection, assignment)

    def assignments(self) -> list[str]:
        with self.reading() as connection:
            return sorted(connection.scalars(select(schema.assignment.c.name)), key=natural_order)

    def outline(self, assignment: str) -> Outline | None:
        """Return an assignment's due date and points, or None if it was never registered."""
        with self.reading() as connection:
            layout = rows.read_layout(connection, assignment)
        return layout.outline if layout else None

    def submitters(self, assignment: str) -> set[str]:
        """Return the students who have an attempt, unless nbgrader has removed them."""
        attempt, student = schema.attempt.c, schema.student.c
        query = select(student.id).where(student.id == attempt.student)
        with self.reading() as connection:
            return set(connection.scalars(query.where(attempt.assignment == assignment)))

    def records(self, assignment: str, students: Sequence[str]) -> Iterator[StudentRecord]:
        """Yield each student's record, a page at a time, with no transaction open between."""
        for start in range(0, len(students), PAGE):
            with self.reading() as connection:
                page = student_records.read_records(
                    connection, assignment, students[start : start + PAGE]
                )
            yield from page

    def store(self, assignment: str, updates: Sequence[Update]) -> None:
        if updates:
            with self.writing() as connection:
                student_records.store(connection, assignment, updates)

    def set_refusals(self, assignment: str, reasons: Mapping[str, str], only: str | None) -> None:
        """Replace the reasons for refused work: everyone's, or `only` one student's."""
        whose = {"assignment": assignment} | ({"student": only} if only else {})
        new = [{"assignment": assignment, "student": s, "reason": r} for s, r in reasons.items()]
        with self.writing() as connection:
            add_students(connection, reasons)
            connection.execute(schema.refusal.delete().filter_by(**whose))
            database.execute_each(connection, schema.refusal.insert(), new)

    def store_penalties(self, assignment: str, penalties: Mapping[str, float]) -> None:
        """Store late penalties for nbgrader's export. We work them out afresh on each reading."""
        if penalties:
            with self.writing() as connection:
                submissions.store_penalties(connection, assignment, penalties)

    def set_marks(self, assignment: str, given: Iterable[Mark]) -> None:
        with self.writing() as connection:
            write_marks(connection, assignment, list(given))

    def note_feedback(self, assignment: str, when: datetime) -> None:
        """Record when feedback was first written."""
        first = schema.fingerprint.update().filter_by(assignment=assignment, feedback=None)
        with self.writing() as connection:
            connection.execute(first.values(feedback=when))

    def regrade_requests(self, assignment: str, **whose: str) -> list[Regrade]:
        with self.reading() as connection:
            return [request for _, request in Requests(connection, assignment).read(**whose)]


def _add_editions(connection: Connection, assignment: Assignment) -> None:
    """Store the new editions, after any that another release has stored. None ever changes."""
    table, name = schema.edition, assignment.name
    query = select(table.c.record).filter_by(assignment=name).order_by(table.c.number)
    stored = [msgspec.json.decode(text)["id"] for text in connection.scalars(query)]
    new = [e for place, e in enumerate(assignment.editions) if stored[place : place + 1] != [e.id]]
    for number, edition in enumerate(new, len(stored) + 1):
        record = msgspec.json.encode(edition).decode()
        connection.execute(table.insert().values(assignment=name, number=number, record=record))
