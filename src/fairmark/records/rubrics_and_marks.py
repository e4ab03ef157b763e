"""Reads and writes one question's rubric, marks and their history."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, select

from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Mark, Student
from fairmark.model.marking import MarkEvent, MarkRow, QuestionKey, Rubric, StoredMarking
from fairmark.records import schema
from fairmark.records.database import execute_each, replace_rows
from fairmark.records.gradebook import Gradebook
from fairmark.records.json_records import read_shown
from fairmark.records.nbgrader_tables import rows
from fairmark.records.nbgrader_tables.manual_marks import write_marks
from fairmark.records.nbgrader_tables.outdated_marks import (
    flag_outdated,
    is_outdated,
    read_marked_for,
    scores_of,
)
from fairmark.records.regrades import Requests

OUTSIDE = "in another tool"


def waiting_assignments(gradebook: Gradebook) -> set[str]:
    """Return the assignments with an answer or a regrade request that waits for a person."""
    tables = schema.grade.join(schema.base_cell).join(schema.notebook).join(schema.assignment)
    query = select(schema.assignment.c.name).select_from(tables).distinct()
    with gradebook.reading() as connection:
        unmarked = set(connection.scalars(query.where(schema.grade.c.needs_manual_grade)))
        asked = connection.scalars(select(schema.regrade.c.assignment).distinct()).all()
    return unmarked | {
        n for n in asked if any(not r.replied for r in gradebook.regrade_requests(n))
    }


def with_history(gradebook: Gradebook, assignment: str, student: str) -> set[tuple[str, str]]:
    """Return the notebook and exercise of each of a student's marks that has a recorded change."""
    table = schema.mark_history.c
    query = select(table.notebook, table.exercise).filter_by(assignment=assignment, student=student)
    with gradebook.reading() as connection:
        return {(row.notebook, row.exercise) for row in connection.execute(query)}


@contextmanager
def question_rows(
    gradebook: Gradebook, question: QuestionKey, *, writes: bool = False
) -> Iterator["QuestionRows"]:
    """Open one transaction on a question's rows."""
    with gradebook.writing() if writes else gradebook.reading() as connection:
        yield QuestionRows(connection, question, locks=writes)


class QuestionRows:
    def __init__(self, connection: Connection, question: QuestionKey, *, locks: bool) -> None:
        self._connection, self._question, self._locks = connection, question, locks
        self._key = asdict(question)
        layout = rows.read_layout(connection, question.assignment)
        cell = question.notebook, question.exercise
        if layout is None or cell not in layout.graded:
            raise FairmarkError(
                f"The gradebook has no exercise {question.exercise} in {question.assignment}. "
                "Choose a question from the list."
            )
        self._graded, self._commented = layout.graded[cell], layout.commented.get(cell, "")
        self.points, self.takes_comments = layout.outline.points[cell], bool(self._commented)
        self.requests = Requests(connection, question.assignment)

    def rubric(self) -> Rubric:
        record = self._connection.scalar(select(schema.rubric.c.record).filter_by(**self._key))
        return msgspec.json.decode(record, type=Rubric) if record else Rubric()

    def save_rubric(self, rubric: Rubric) -> None:
        replace_rows(self._connection, schema.rubric, [self._key | {"record": _json(rubric)}])

    def student(self, id_: str) -> Student:
        return Student(*self._connection.execute(select(schema.student).filter_by(id=id_)).one())

    def has_applied_items(self) -> bool:
        records = self._connection.scalars(select(schema.marking.c.record).filter_by(**self._key))
        return any(msgspec.json.decode(text, type=StoredMarking).items for text in records.all())

    def read(
        self, handles: Collection[str] | None = None, *, student: str | None = None
    ) -> list[MarkRow]:
        """Return the rows in the order of their handles, which says nothing of who wrote them."""
        owners = self._owners(handles, student)
        grades = self._of_cell(schema.grade, self._graded, owners)
        comments = self._of_cell(schema.comment, self._commented, owners)
        students = [owner.student_id for owner in owners.values()]
        name, *place = self._key.values()
        kept, shown = self._kept(students), read_shown(self._connection, name, students)
        marked_for = read_marked_for(self._connection, name, students)
        found = []
        for handle, owner in sorted(owners.items()):
            who, grade = owner.student_id, grades[handle]
            answer = shown[who].answers.get("/".join(place)) or str(owner.timestamp)
            old = marked_for.get((who, *place))
            row = MarkRow(
                handle=handle,
                student=who,
                version=f"{answer} of {self.points}",
                attempt=shown[who].attempt,
                auto=grade.auto_score,
                score=grade.manual_score,
                comment=(comments[handle].manual_comment or "") if handle in comments else "",
                outdated=is_outdated(scores_of(grade), self.points),
                kept=kept.get(who) or StoredMarking(),
                marked_for=old if old and old.answer == answer else None,
                earlier_answer=old.answer if old and old.answer != answer else None,
                extra=grade.extra_credit,
            )
            found.append(row)
        return found

    def write(self, changed: Sequence[MarkRow], by: str, how: str) -> None:
        name, notebook, exercise = self._key.values()
        before = self.read([row.handle for row in changed])
        self.record(before, None, OUTSIDE)
        waited = {row.handle for row in before if row.outdated}
        self.record(changed, by, how, {r.handle for r in changed if not r.outdated} & waited)
        marks = [Mark(row.student, notebook, exercise, row.score, row.comment) for row in changed]
        write_marks(self._connection, name, marks)
        # Writing a mark settles it, but a new rubric is no new look at a changed answer.
        flag_outdated(self._connection, self._graded, [r.handle for r in changed if r.outdated])
        records = [self._key | {"student": r.student, "record": _json(r.kept)} for r in changed]
        replace_rows(self._connection, schema.marking, records)

    def record(
        self, found: Sequence[MarkRow], by: str | None, how: str, confirmed: Collection[str] = ()
    ) -> None:
        """Add to the history each mark that differs from its last entry, or is `confirmed`."""
        events, now = self._events([row.student for row in found]), datetime.now(UTC)
        new = [
            self._key
            | {"student": row.student, "number": len(events[row.student])}
            | {"record": _json(replace(_event(row), by=by, when=now, how=how))}
            for row in found
            if row.handle in confirmed or _is_news(row, events[row.student])
        ]
        execute_each(self._connection, schema.mark_history.insert(), new)

    def history(self, row: MarkRow) -> list[MarkEvent]:
        """Return a mark's changes, earliest first. One that is noticed only now has no time."""
        events = self._events([row.student])[row.student]
        return [*events, replace(_event(row), how=OUTSIDE)] if _is_news(row, events) else events

    def _events(self, students: Collection[str]) -> dict[str, list[MarkEvent]]:
        table, events = schema.mark_history, defaultdict(list)
        query = select(table).filter_by(**self._key).where(table.c.student.in_(students))
        for row in self._connection.execute(query.order_by(table.c.number)):
            events[row.student].append(msgspec.json.decode(row.record, type=MarkEvent))
        return events

    def _owners(self, handles: Collection[str] | None, student: str | None) -> dict[str, Any]:
        sheet, submission = schema.submitted_notebook, schema.submitted_assignment
        query = (
            select(sheet.c.id, submission.c.student_id, submission.c.timestamp)
            .select_from(schema.grade.join(sheet).join(submission))
            .where(schema.grade.c.cell_id == self._graded)
        )
        if student is not None:
            query = query.where(submission.c.student_id == student)
        if handles is not None:
            query = query.where(schema.grade.c.notebook_id.in_(handles))
        return {row.id: row for row in self._connection.execute(query)}

    def _of_cell(self, table: Table, cell: str, handles: Collection[str]) -> dict[str, Any]:
        query = select(table).where(table.c.cell_id == cell, table.c.notebook_id.in_(handles))
        if self._locks:  # the formgrader does not take turns with our writers
            query = query.with_for_update()
        return {row.notebook_id: row for row in self._connection.execute(query)}

    def _kept(self, students: Collection[str]) -> dict[str, StoredMarking]:
        table = schema.marking
        query = select(table).filter_by(**self._key).where(table.c.student.in_(students))
        found = self._connection.execute(query)
        return {row.student: msgspec.json.decode(row.record, type=StoredMarking) for row in found}


def _event(row: MarkRow) -> MarkEvent:
    return MarkEvent(row.score, row.extra, row.comment)


def _is_news(row: MarkRow, events: Sequence[MarkEvent]) -> bool:
    last = events[-1] if events else MarkEvent()
    return _event(row) != MarkEvent(last.score, last.extra, last.comment)


def _json(record: Rubric | StoredMarking | MarkEvent) -> str:
    return msgspec.json.encode(record).decode()
