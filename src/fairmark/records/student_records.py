"""Reads and writes students' records, in a fixed number of queries for a page of students."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection

from fairmark.model.attempt import (
    Attempt,
    Extension,
    NbgraderSubmission,
    Scores,
    StudentRecord,
    SyncState,
    Update,
    in_order,
)
from fairmark.model.invalid_characters import needs_scrubbing, scrubbed
from fairmark.records import schema
from fairmark.records.database import own_rows, replace_rows
from fairmark.records.nbgrader_tables import rows
from fairmark.records.nbgrader_tables.outdated_marks import watching_marks
from fairmark.records.nbgrader_tables.students import add_students
from fairmark.records.nbgrader_tables.submissions import show_attempts

_Record = TypeVar("_Record", Attempt, SyncState)


def _to_json(record: Attempt | SyncState) -> str:
    # Unlike msgspec's, the standard encoder keeps NaN, which students produce.
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":"))


def _from_json(text: str, kind: type[_Record]) -> _Record:
    value = json.loads(text)
    return msgspec.convert(scrubbed(value) if needs_scrubbing(text) else value, kind)


def read_records(connection: Connection, name: str, students: Sequence[str]) -> list[StudentRecord]:
    attempts = defaultdict(list)
    for row in own_rows(connection, schema.attempt, name, students):
        attempts[row.student].append(_from_json(row.record, Attempt))
    shown = {
        row.student: _from_json(row.record, SyncState)
        for row in own_rows(connection, schema.shown, name, students)
    }
    extensions = {
        row.student: Extension(row.length, row.until)
        for row in own_rows(connection, schema.extension, name, students)
    }
    refusals = {
        row.student: row.reason for row in own_rows(connection, schema.refusal, name, students)
    }
    layout = rows.read_layout(connection, name)
    entries = _entries(connection, layout, students) if layout else {}
    return [
        StudentRecord(
            student,
            in_order(attempts[student]),
            shown.get(student) or SyncState(),
            extensions.get(student) or Extension(),
            entries.get(student),
            refusals.get(student, ""),
        )
        for student in students
    ]


def store(connection: Connection, name: str, updates: Sequence[Update]) -> None:
    """Writes our records, and gives nbgrader's tables the attempts that count."""
    add_students(connection, [update.student for update in updates])
    counted = {update.student: update.counted for update in updates if update.counted}
    with watching_marks(connection, name, counted):
        _write_records(connection, name, updates)
        show_attempts(connection, name, counted)


def _write_records(connection: Connection, name: str, updates: Sequence[Update]) -> None:
    attempts, shown = [], []
    for update in updates:
        key = {"assignment": name, "student": update.student}
        shown.append({**key, "record": _to_json(update.shown)})
        attempts += [
            {**key, "number": a.number, "submitted": a.submitted, "score": a.score}
            | {"record": _to_json(a)}
            for a in update.attempts
        ]
    replace_rows(connection, schema.attempt, attempts)
    replace_rows(connection, schema.shown, shown)


def _entries(
    connection: Connection, layout: rows.Layout, students: Sequence[str]
) -> dict[str, NbgraderSubmission]:
    submissions = rows.submissions(connection, layout, students)
    sheets = rows.sheets(connection, layout, [row.id for row in submissions])
    owners = {sheet.id: sheet.assignment_id for sheet in sheets}
    penalties: dict[str, float] = defaultdict(float)
    for sheet in sheets:
        penalties[sheet.assignment_id] += sheet.late_submission_penalty or 0
    scores, comments = _scores(connection, layout, owners), _comments(connection, layout, owners)
    return {
        row.student_id: NbgraderSubmission(
            row.timestamp, row.extension, penalties[row.id], scores[row.id], comments[row.id]
        )
        for row in submissions
    }


def _scores(connection: Connection, layout: rows.Layout, owners: dict[str, str]) -> dict[str, Any]:
    keys = {cell_id: key for key, cell_id in layout.graded.items()}
    found: dict[str, Any] = defaultdict(dict)
    for _, sheet, cell, *scores in rows.on_sheets(connection, schema.grade, keys, owners):
        found[owners[sheet]][keys[cell]] = Scores(*scores)
    return found


def _comments(
    connection: Connection, layout: rows.Layout, owners: dict[str, str]
) -> dict[str, Any]:
    keys = {cell_id: key for key, cell_id in layout.commented.items()}
    found: dict[str, Any] = defaultdict(dict)
    table = schema.comment
    written = rows.on_sheets(connection, table, keys, owners, table.c.manual_comment != "")
    for _, sheet, cell, _, comment in written:
        found[owners[sheet]][keys[cell]] = comment
    return found
